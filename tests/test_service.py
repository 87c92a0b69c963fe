"""A real server on loopback, through its API and through its page in Chromium."""

import mimetypes
import re
import shutil
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from guesstree.builder import build, remove
from guesstree.db import key_of
from guesstree.games import Game, Rules, load_game
from guesstree.service import create_app, serve
from guesstree.service.searches import MOST_WAITING
from playwright.sync_api import expect, sync_playwright

CLASSIC = f"/api/strategies/{key_of(load_game())}"
NAME = "<img src=x>.txt"


@pytest.fixture(scope="module")
def served_db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    (folder / NAME).write_text("at ate eat tea tee teen neat ten net")
    build(load_game(folder / NAME, game="distle"), folder / "db.sqlite")
    return folder / "db.sqlite"


@pytest.fixture(scope="module")
def api(spawn, served_db):
    server = spawn("serve", "--port", 0, "--db", served_db)
    url = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
    with httpx.Client(base_url=url, timeout=90, trust_env=False) as client:
        yield client
    server.terminate()
    assert not re.search("Traceback|leaked", server.communicate(timeout=30)[1])


def test_lookups(api):
    listed = api.get("/api/strategies").json()
    assert [each["game"] for each in listed] == ["distle"] + ["wordle"] * 4
    assert api.get(f"{CLASSIC}/next").json()["guess"] == "salet"
    stored = api.get(f"{CLASSIC}/next?guess=SALET&feedback=-y---").json()
    assert (stored["source"], stored["remaining"], stored["optimal"]) == ("stored", 102, True)
    assert api.get(f"{CLASSIC}/next?guess=crane&feedback=bybbb").json()["source"] == "live"
    assert api.get(f"{CLASSIC}/next?guess=crane&feedback=22222").json()["solved"]
    node = api.get(f"{CLASSIC}/node").json()
    assert sum(child["answers"] for child in node["children"]) == 2315
    assert sum(int(guesses) * games for guesses, games in node["histogram"].items()) == 7920
    assert len(api.get("/openapi.json").json()["paths"]) == 3


@pytest.mark.parametrize(
    ("path", "options", "status", "cause"),
    [
        (f"{CLASSIC}/next?guess=salet", {}, 400, "needs one feedback"),
        (f"{CLASSIC}/next?guess=salet&feedback=bbq", {}, 400, "'q'"),
        (f"{CLASSIC}/next?guess=%ff%00&feedback=b", {}, 400, "not a word"),
        (f"{CLASSIC}/next?guess=rigor&feedback=ygggg", {}, 400, "turn 1"),
        (f"{CLASSIC}/next?words=words.txt", {}, 400, "no parameter 'words'"),
        (f"{CLASSIC}/next?" + "guess=salet&feedback=bbbbb&" * 101, {}, 400, "limit of 100"),
        (f"{CLASSIC}/next?guess=" + "a" * 20_000, {}, 414, "limit"),
        (f"{CLASSIC}/next", {"content": b"x" * 1000}, 413, "no body"),
        (f"{CLASSIC}/next", {"headers": {"X-Filler": "x" * 40_000}}, 431, "limit"),
        (f"{CLASSIC}/next", {"headers": {"Host": "example.com"}}, 400, "Host"),
        (f"{CLASSIC}/next", {"method": "DELETE"}, 405, "only reads"),
        (f"{CLASSIC}/node?guess=crane&feedback=bbbbb", {}, 404, "not in the stored tree"),
        ("/api/strategies/unknown/next", {}, 404, "No strategy"),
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


def test_live_searches_are_limited_and_do_not_hold_up_lookups(api):
    slow = f"{CLASSIC}/next?guess=qajaq&feedback=bbbbb"
    with ThreadPoolExecutor(MOST_WAITING + 2) as pool:
        replies = [pool.submit(api.get, slow) for _ in range(MOST_WAITING + 2)]
        assert all(api.get(f"{CLASSIC}/next").status_code == 200 for _ in range(20))
        assert not all(reply.done() for reply in replies)
    assert sorted(reply.result().status_code for reply in replies) == [200] * MOST_WAITING + [429] * 2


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


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, api):
    """A phone's screen. It fails the test if the page errs or asks anything of another host."""
    page, faults = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(str(api.base_url)) or faults.append(request.url))
    expect.set_options(timeout=60_000)
    page.goto(str(api.base_url))
    expect(page.get_by_role("status")).to_contain_text("Play")
    yield page
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not faults
    page.close()


def play_to_the_end(page, secret, rules, enter):
    history = page.get_by_label("Turns so far").get_by_role("listitem")
    while (word := page.get_by_label("Word played").input_value()) != secret:
        played = history.count()
        enter(rules.feedback(word, secret))
        expect(history).to_have_count(played + 1)
    page.get_by_role("button", name="That was it").click()
    expect(page.get_by_role("status")).to_contain_text("Solved in")


def test_a_wordle_game_on_the_page(page):
    def tap(feedback):
        for place, mark in enumerate(feedback, 1):
            tile = page.get_by_role("button", name=f"Letter {place},")
            for _ in range("byg".index(mark)):
                tile.click()
        page.get_by_role("button", name="Enter feedback").click()

    def press(feedback):
        page.get_by_role("button", name="Letter 1,").focus()
        page.keyboard.type(feedback)
        page.keyboard.press("Enter")

    page.get_by_label("Strategy").select_option(index=1)
    expect(page.get_by_role("status")).to_contain_text("salet")
    tap("ygggg")
    expect(page.get_by_role("alert")).to_contain_text("No word fits turn 1")
    press("bbbbb")
    expect(page.get_by_role("status")).to_contain_text("221 answers left")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("status")).to_contain_text("2,315 answers left")
    page.get_by_label("Word played").fill("Quick")
    tap("bybbb")
    expect(page.get_by_role("status")).to_contain_text("Live search")
    expect(page.get_by_role("img", name="Q absent, u elsewhere, i absent")).to_be_visible()
    play_to_the_end(page, "mourn", Rules(), press)


def test_a_distle_game_on_the_page(page):
    def enter(feedback):
        page.get_by_label("Edits").fill(feedback)
        page.keyboard.press("Enter")

    expect(page.get_by_label("Strategy")).to_contain_text(NAME)
    enter("R, X")
    expect(page.get_by_role("alert")).to_contain_text("must be edits")
    page.get_by_label("Word played").fill("zoo")
    enter("r r r")
    expect(page.get_by_role("status")).to_contain_text("Live search")
    play_to_the_end(page, "tee", Rules("distle"), enter)


def test_the_explorer(page):
    page.get_by_label("Strategy").select_option(index=1)
    explorer = page.get_by_role("region", name="Explore the tree")
    expect(explorer).to_contain_text("salet: 2,315 answers")
    explorer.get_by_role("button", name="221 answers").click()
    expect(explorer).to_contain_text(": 221 answers")
    assert sum(map(int, explorer.locator(".count").all_inner_texts())) == 221
    explorer.get_by_role("button", name="← salet").click()
    expect(explorer).to_contain_text("salet: 2,315 answers")
