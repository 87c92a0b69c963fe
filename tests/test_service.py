"""The HTTP API of a real server."""

import asyncio
import json
import mimetypes
import re
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import oracle
import pytest
from guesstree import InputError
from guesstree.builder import build, remove
from guesstree.db import key_of
from guesstree.db.writer import Writer
from guesstree.games import Game, Rules, load_game
from guesstree.service import create_app, serve
from guesstree.service.catalogue import Catalogue
from guesstree.solver import words_left
from serving import served

QUEUE = 8
CLASSIC = f"/api/strategies/{key_of(load_game())}"


@pytest.fixture(scope="module")
def served_db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    (folder / "short.txt").write_text("at ate eat tea tee teen neat ten net")
    build(load_game(folder / "short.txt", game="distle"), folder / "db.sqlite")
    return folder / "db.sqlite"


@pytest.fixture(scope="module")
def api(spawn, served_db):
    with served(spawn, "--db", served_db, "--queue", QUEUE, "--cors", "HTTP://bot.test:3000/") as client:
        yield client


def test_lookups(api):
    listed = api.get("/api/strategies").json()
    assert [each["game"] for each in listed] == ["distle", *["wordle"] * 4, "distle"]
    assert api.get(f"{CLASSIC}/next").json()["guess"] == "salet"
    stored = api.get(f"{CLASSIC}/next?guess=SALET&feedback=-y---").json()
    assert (stored["source"], stored["remaining"], stored["optimal"]) == ("stored", 102, True)
    assert api.get(f"{CLASSIC}/next?guess=crane&feedback=bybbb").json()["source"] == "live"
    assert api.get(f"{CLASSIC}/next?guess=crane&feedback=22222").json()["solved"]
    node = api.get(f"{CLASSIC}/node").json()
    assert sum(child["answers"] for child in node["children"]) == 2315
    assert sum(int(guesses) * games for guesses, games in node["histogram"].items()) == 7920


@pytest.mark.parametrize(
    ("path", "options", "status", "cause"),
    [
        (f"{CLASSIC}/next?guess=salet", {}, 400, "needs one feedback"),
        (f"{CLASSIC}/next?guess=salet&feedback=bbq", {}, 400, "'q'"),
        (f"{CLASSIC}/next?guess=%ff%00&feedback=b", {}, 400, "not a word"),
        (f"{CLASSIC}/next?guess=rigor&feedback=ygggg", {}, 400, "turn 1"),
        (f"{CLASSIC}/next?words=words.txt", {}, 400, "no parameter 'words'"),
        (f"{CLASSIC}/next?" + "guess=salet&feedback=bbbbb&" * 101, {}, 400, "at most 100"),
        (f"{CLASSIC}/next?guess=" + "a" * 20_000, {}, 414, "limit"),
        (f"{CLASSIC}/next", {"content": b"x" * 1000}, 413, "no body"),
        (f"{CLASSIC}/next", {"headers": {"X-Filler": "x" * 40_000}}, 431, "limit"),
        (f"{CLASSIC}/next", {"headers": {"Host": "example.com"}}, 400, "Host"),
        (f"{CLASSIC}/next", {"method": "DELETE"}, 405, "only reads"),
        (f"{CLASSIC}/node?guess=crane&feedback=bbbbb", {}, 404, "not in the stored tree"),
        (f"{CLASSIC}/top?count=101", {}, 400, "`count`: Input should be less than or equal to 100"),
        (f"{CLASSIC}/top?cuont=2", {}, 400, "Did you mean count?"),
        (f"{CLASSIC}/left?offset=-1", {}, 400, "`offset`"),
        (f"{CLASSIC}/path", {}, 400, "`word`: Field required"),
        (f"{CLASSIC}/path?word=salet", {}, 404, "allowed guess, but not"),
        (f"{CLASSIC}/review", {}, 400, "needs the guesses"),
        ("/api/strategies/unknown/next", {}, 404, "No stored strategy"),
        ("/api/strategies/nyt-hrad", {}, 404, "Did you mean nyt-hard?"),
        (f"{CLASSIC}/review?guess=salet&feedback=bbbbb&guess=sandy", {}, 400, "does not fit turn 1"),
        (f"{CLASSIC}/review?guess=salet&feedback=bbbbb", {}, 400, "before the secret"),
        (f"{CLASSIC}/next?past=cigar", {}, 400, "not a code"),
        (f"{CLASSIC}/past", {"method": "POST", "content": b"qwert"}, 400, "none of"),
        (f"{CLASSIC}/past", {"method": "POST", "content": b"caf\xe9s"}, 400, "UTF-8"),
        (f"{CLASSIC}/past", {"method": "POST", "content": b"cigar " * 200_000}, 413, "limit"),
        ("/%2e%2e/app.py", {}, 404, "Not Found"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_bad_requests_name_their_cause(api, path, options, status, cause):
    reply = api.request(**{"method": "GET", "url": path} | options)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


def test_feedback_from_a_host_with_another_tie_break(api, served_db):
    game = Game.of(["quiz", "fizz", "buzz", "at"], rules=Rules("distle"))
    build(game, served_db)
    assert api.get(f"/api/strategies/{key_of(game)}/next?guess=quiz&feedback=IRD").json()["guess"] == "fizz"
    remove(game, served_db)


def test_scripts_are_served_as_scripts_whatever_the_system_says():
    mimetypes.add_type("text/plain", ".js")
    create_app()
    assert mimetypes.guess_type("main.js")[0] == "text/javascript"


def test_the_socket_sends_without_delay(monkeypatch):
    def run(_server, sockets):
        with socket.create_connection(sockets[0].getsockname()), sockets[0].accept()[0] as connection:
            settings.append(connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))

    settings = []
    monkeypatch.setattr("uvicorn.Server.run", run)
    serve(port=0)
    assert settings and all(settings)


def test_eight_clients_get_live_advice_at_once_and_a_ninth_is_told_when_to_retry(api):
    slow = [
        f"{CLASSIC}/next?guess={word}&feedback=bbbbb"
        for word in ["qajaq", "jujus", "xviii", "immix", "fuzzy", "mamma", "zoppo", "gyppy", "cocco"]
    ]
    with ThreadPoolExecutor(len(slow) + 2) as pool:
        replies = [pool.submit(api.get, path) for path in slow]
        assert all(api.get(f"{CLASSIC}/next").status_code == 200 for _ in range(20))
        assert not all(reply.done() for reply in replies)
    *answered, refused = sorted((reply.result() for reply in replies), key=lambda reply: reply.status_code)
    assert [reply.json()["source"] for reply in answered] == ["live"] * QUEUE
    assert refused.status_code == 429 and int(refused.headers["Retry-After"]) > 0


def test_the_service_follows_builds_and_outlasts_a_locked_database(api, served_db):
    game = Game.of(["crane", "slate", "trace"])
    path = f"/api/strategies/{key_of(game)}/next"
    opener = build(game, served_db).opener
    assert api.get(path).json()["guess"] == opener
    with closing(sqlite3.connect(served_db)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert api.get(path).json()["guess"] == opener
    remove(game, served_db)
    assert api.get(path).status_code == 404


def test_requests_that_come_together_all_see_a_new_build(db):
    games = [Game.of(["crane", "slate", last]) for last in ("trace", "crate")]

    async def build_and_ask():
        catalogue = Catalogue(db)
        for game in games:
            build(game, db)
            snapshots = await asyncio.gather(catalogue.snapshot(), catalogue.snapshot())
            assert all(key_of(game) in snapshot.by_key for snapshot in snapshots)

    with ThreadPoolExecutor(1) as pool:  # the browser tests keep an event loop on this thread
        pool.submit(asyncio.run, build_and_ask()).result()


def test_shipped_strategies_have_names_and_all_have_labels(api, served_db):
    twins = [Game.of(["crane", "slate", last]) for last in ("trace", "crate")]
    for game in twins:
        build(game, served_db)
    listed = api.get("/api/strategies").json()
    assert len({each["label"] for each in listed}) == len(listed) > len({each["title"] for each in listed})
    names = {each["alias"]: each["opener"] for each in listed if each["alias"]}
    assert list(names) == ["wordle", "wordle-hard", "nyt", "nyt-hard", "distle"]
    for name, opener in names.items():
        advice = api.get(f"/api/strategies/{name}/next").json()
        assert (advice["guess"], advice["source"]) == (opener, "stored")
    for game in twins:
        remove(game, served_db)


def test_the_words_left_come_in_pages(api, cli):
    words, offset = [], 0
    while offset is not None:
        page = api.get(
            "/api/strategies/nyt/left", params={"guess": "qajaq", "feedback": "bbbbb", "offset": offset}
        ).json()
        words, offset = words + page["left"], page["next_offset"]
        assert len(page["left"]) <= 500
    assert words == words_left(load_game("nyt"), [("qajaq", "bbbbb")])[: page["remaining"]] and len(words) > 1000
    few, printed = (
        api.get(f"{CLASSIC}/left?guess=salet&feedback=gggbb").json(),
        cli.json("next", "salet", "gggbb", "--left"),
    )
    assert (few["left"], few["unlisted_left"], few["next_offset"]) == (printed["left"], printed["unlisted_left"], None)


def test_top_path_and_review_agree_with_the_commands(api, cli):
    turn = "guess=salet&feedback=ggbbb"
    top, printed = api.get(f"{CLASSIC}/top?count=3&{turn}").json(), cli.json("next", "salet", "ggbbb", "--top", 3)
    assert top[0] == api.get(f"{CLASSIC}/next?{turn}").json() | {"ranking_proved": True}
    assert [each["expected"] for each in top] == [each["expected"] for each in [printed, *printed["alternatives"]]]
    (line,) = (line for line in cli("export").stdout.splitlines() if line.endswith(",mourn"))
    path = api.get(f"{CLASSIC}/path?word=MOURN").json()["path"]
    assert [(step["guess"], step["feedback"]) for step in path] == [
        (word, oracle.tiles(word, "mourn")) for word in line.split(",")
    ]
    reviewed, printed = (
        api.get(f"{CLASSIC}/review?guess=salet&guess=sandy&guess=sappy").json(),
        cli.json("review", "salet", "sandy", "sappy"),
    )
    assert reviewed.keys() == printed.keys() and reviewed["moves"][1].keys() == printed["moves"][1].keys()
    assert [reviewed[name] for name in ("par", "choice", "luck")] == [
        printed[name] for name in ("par", "choice", "luck")
    ]
    hardest = api.get(f"{CLASSIC}/hardest?count=100").json()
    assert [each["guesses"] for each in hardest].count(5) == cli.json("show")["histogram"]["5"]


@pytest.mark.parametrize(
    ("turns", "warning", "is_fatal"),
    [
        ("crane bybbb crnae bbbbb", "not in this game's word list", True),
        ("salet bybbb brond bgbbb", "", False),
        ("salet gggbb crane ggggg", "No word fits", True),
        ("salet ggggy", "No word fits", True),
        ("salet ggggb", "No listed answer fits", False),
        ("salet bybbb brand", "has 0 tiles", True),
        ("salet ggggg brond bbbbb", "won the game", True),
    ],
)
def test_a_slip_is_named_at_its_turn(api, turns, warning, is_fatal):
    items = [*turns.split(), ""]
    *earlier, last = api.get(f"{CLASSIC}/turns", params={"guess": items[:-1:2], "feedback": items[1::2]}).json()
    assert warning in last["warning"] and last["is_fatal"] == is_fatal
    assert not any(each["warning"] for each in earlier)


def test_only_named_origins_may_read_replies(api):
    for origin, allowed in ("http://bot.test:3000", "http://bot.test:3000"), ("http://other.test", None):
        reply = api.get(f"{CLASSIC}/next", headers={"Origin": origin})
        assert reply.headers.get("access-control-allow-origin") == allowed
    asking = {"Origin": "http://bot.test:3000", "Access-Control-Request-Method": "GET"}
    assert api.options(f"{CLASSIC}/next", headers=asking).status_code == 200
    assert not any("CORS" in each.cls.__name__ for each in create_app().user_middleware)
    with pytest.raises(InputError, match="not an origin"):
        create_app(cors=["localhost:3000"])


def test_a_key_may_be_a_name_or_a_start_and_a_name_follows_its_list(api, served_db):
    games = [Game.of(["crane", "slate", "trace"]), Game.of(["crane", "slate", "trace", "crate"])]
    for game in games:
        build(game, served_db)
        Writer(served_db).give_name("café", key_of(game))
        for key in "café", "CAFÉ", key_of(game)[:8], key_of(game):
            assert api.get(f"/api/strategies/{key}/next").json()["remaining"] == len(game.answers)
            found = api.get(f"/api/strategies/{key}").json()
            assert (found["key"], found["aliases"], found["label"]) == (key_of(game), ["café"], "café")
    for game in games:
        remove(game, served_db)


def test_every_route_describes_its_key_with_an_example_that_works(api):
    for path, methods in api.get("/openapi.json").json()["paths"].items():
        if "{key}" in path:
            (method,) = methods.values()
            (key,) = (each for each in method["parameters"] if each["name"] == "key")
            (example,) = key["examples"].values()
            assert "start of its key" in key["description"]
            assert api.get(f"/api/strategies/{example['value']}").json()["answers"] == 3315


@pytest.mark.parametrize("path", ["/", "/api/strategies", f"{CLASSIC}/next", f"{CLASSIC}/path?word=salet"])
def test_head_gives_what_get_does_without_the_body(api, path):
    head, get = api.head(path), api.get(path)
    assert (head.status_code, head.content) == (get.status_code, b"")
    assert int(head.headers["Content-Length"]) == len(get.content)


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [("POST", f"{CLASSIC}/next", "GET, HEAD"), ("PUT", "/", "GET, HEAD"), ("GET", f"{CLASSIC}/past", "POST")],
)
def test_a_wrong_method_is_told_the_right_ones(api, method, path, allowed):
    reply = api.request(method, path)
    assert (reply.status_code, reply.headers["Allow"]) == (405, allowed)


def test_a_browser_must_check_each_of_the_pages_files_and_holds_none_from_a_release(api):
    page = api.get("/")
    files = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', page.text)
    assert files and all(name.startswith("page/") for name in files)  # releases served theirs from the root
    for reply in page, *(api.get(f"/{name}") for name in files):
        again = api.get(reply.url, headers={"If-None-Match": reply.headers["ETag"]})
        assert again.status_code == 304
        assert reply.headers["Cache-Control"] == again.headers["Cache-Control"] == "no-cache"


def test_top_follows_a_build(api, served_db):
    game = Game.of(["crane", "slate", "trace", "brace", "grace"])
    fixed = Game.of(game.answers, opener="slate")
    top = f"/api/strategies/{key_of(game)}/top?count=2&guess=slate&feedback=bbgbg"
    build(game, served_db)
    assert api.get(top).json()[0]["source"] == "live"
    build(fixed, served_db)
    assert api.get(top).json()[0]["source"] == "stored"
    for each in game, fixed:
        remove(each, served_db)


def test_past_answers_give_the_advice_that_the_command_gives(api, cli, word_file):
    record = ["2024-01-01 #926 SALAD", "2024-01-02 #927 SALLY", "2024-01-03 #928 SALSA"]
    past = api.post(f"{CLASSIC}/past", content="\r\n".join(record)).json()
    assert past["words"] == ["salad", "sally", "salsa"]
    turn = {"guess": "salet", "feedback": "gggbb", "past": past["code"]}
    printed = cli.json("next", "salet", "gggbb", "--left", "--past", word_file(record))
    assert api.get(f"{CLASSIC}/left", params=turn).json()["left"] == printed["left"]
    assert printed["left"][-3:] == past["words"]
    assert api.get(f"{CLASSIC}/next", params=turn).json()["expected"] == printed["expected"]
    assert api.get("/api/strategies/nyt/next", params=turn).status_code == 400


def test_the_manuals_requests_get_the_replies_that_it_shows(api):
    manual = (Path(__file__).parent.parent / "docs/service.md").read_text("utf-8")
    examples = re.findall(r"^\$ curl 'http://127.0.0.1:8000(.*?)'(?: --data '(.*)')?\n(.*)", manual, re.MULTILINE)
    assert len(examples) == manual.count("curl") > 0
    for path, body, shown in examples:
        reply = (api.post(path, content=body) if body else api.get(path)).json()
        for field, value in json.loads(shown).items():
            assert reply[field] if value == "…" else reply[field] == value
