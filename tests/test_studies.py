"""The researcher's questions: the best worst case, long openings, every opener, grids, and handling the results."""

import csv
import io
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import oracle
import pytest
from guesstree import InputError
from guesstree.builder import best_openers, build, import_tree, merge, verify
from guesstree.builder.actions.saving import SavedSearch
from guesstree.builder.scheduling.tuning import Room, Tuning, tuned
from guesstree.db import key_of, list_strategies, stored_tree
from guesstree.db.writer import Writer
from guesstree.games import Game, load_game
from guesstree.games.formats import read_tree
from guesstree.ledger.floors import GuessFloors
from guesstree.solver import advise, alternatives, play_games
from searching import KINDS, any_small_game, medium_game, new_search, question_of, rank_of, search

TRAP = "drill frill grill krill prill"
FOREVER = float("inf")


@pytest.fixture(params=[Tuning(), Tuning(whole_answers=0, least_work=1)], ids=["whole", "by openers"])
def route(request):
    with tuned(request.param):
        yield


@pytest.mark.parametrize(("name", "mode"), KINDS)
def test_the_best_worst_case_matches_brute_force(name, mode, route):
    past_the_limit = 0
    for seed in range(100, 120):
        game = any_small_game(seed, name, mode, "worst")
        best, cut = oracle.best_rank(game), build(game, f"cut{seed}.db", time_limit=0)
        assert cut.worst_bound <= best[0] <= cut.worst and cut.lower_bound <= best[1]
        assert not cut.optimal or rank_of(cut) == best
        strategy = build(game, f"cut{seed}.db")
        assert strategy.optimal and rank_of(strategy) == best and strategy.worst_bound == best[0]
        assert oracle.judge(stored_tree(game, f"cut{seed}.db").tree.paths(), game)[1] == best[1]
        live = advise(game, time_limit=FOREVER)
        assert live.optimal and live.lower_bound <= live.expected
        assert best[0] > game.rules.max_guesses or live.expected == pytest.approx(strategy.mean)
        past_the_limit += best[0] > game.rules.max_guesses + 1
    assert past_the_limit


def test_a_shorter_worst_case_can_cost_score():
    games = (medium_game(seed, "hard", "worst", answers=40, limit=9) for seed in range(12))
    pairs = [(build(game), build(replace(game, rules=replace(game.rules, objective="score")))) for game in games]
    assert all(worst.worst <= score.worst and worst.score >= score.score for worst, score in pairs)
    assert any(worst.worst < score.worst and worst.score > score.score for worst, score in pairs)


@pytest.mark.parametrize("objective", ["wins", "score", "worst"])
@pytest.mark.parametrize("trees", [100, 1])
def test_openers_are_ranked_as_by_brute_force(objective, trees):
    for seed, (name, mode) in enumerate(KINDS * 2):
        game = replace(any_small_game(seed, name, mode, objective), opener=None, follow_ups=())
        truth = {word: oracle.best_rank(replace(game, opener=word)) for word in game.guesses}
        for count in 3, len(game.guesses):
            with tuned(room=Room(trees=trees)):
                ranked, proved = best_openers(game, count)
            assert proved and [truth[each.opener] for each in ranked] == sorted(truth.values())[:count]
            assert all(each.optimal and each.score == truth[each.opener][1] for each in ranked)
        assert [truth[each.guess] for each in alternatives(game, (), 3, FOREVER)] == sorted(truth.values())[:3]


def test_every_opener_is_ranked_in_instalments(cli, word_file):
    ranking = "openers", "--words", word_file(load_game().answers[::16]), "--top"
    whole, first = cli.lines(*ranking, "all", "--db", "whole.db"), cli.lines(*ranking, 5000, "--time-limit", 0)
    assert len(first) < len(whole) and not first[0]["ranking_proved"]
    assert "unfinished openers" in cli("list").stdout
    cli("merge", Path("strategies.sqlite"), "--db", "copy.db")
    instalments = [first]
    while not instalments[-1][0]["ranking_proved"]:
        instalments.append(cli.lines(*ranking, "all", "--time-limit", 0.15, "--db", "copy.db"))
    proved = [sum(each["optimal"] for each in rows) for rows in instalments]
    assert proved == sorted(proved) and instalments[-1] == whole
    assert not cli("list", "--db", "copy.db").stdout
    assert cli.lines(*ranking, "all", "--time-limit", 0, "--db", "copy.db") == whole


@pytest.mark.parametrize("objective", ["wins", "score"])
def test_long_openings_match_brute_force(objective, route):
    for seed in range(25):
        game = any_small_game(seed, ["wordle", "distle"][seed % 2], "easy", objective)
        game = replace(game, opener=game.guesses[0], follow_ups=game.guesses[-1:0:-2][: 1 + seed % 2])
        strategy, paths = build(game), stored_tree(game).tree.paths()
        assert strategy.optimal and rank_of(verify(game)) == oracle.best_rank(game)
        assert all(tuple(path[: len(game.opening)]) == game.opening[: len(path)] for path in paths)


def test_a_long_opening_in_every_command(cli, word_file):
    assert cli.json("next", "salet", "bbbbb", "--opener", "salet,crony")["guess"] == "crony"
    game = load_game(opener="Salet Crony")
    assert {
        tuple(turn.guess for turn in match.history[:2]) for match in play_games(game, ["mourn", "fjord"], "random")
    } == {game.opening}
    built = cli.json("build", "--opener", "salet, crony")
    assert built["optimal"] and built["score"] > 7920 and built["long_opening"] == "salet crony"
    assert cli.json("next", "salet", "gggbb", "--strategy", built["key"])["guess"] == "crony"
    assert cli.json("show", "--opener", "salet")["score"] == 7920
    assert "illegal after salet" in cli.error("build", "--opener", "salet,crony", "--mode", "hard")
    assert "twice" in cli.error("next", "--opener", "salet,salet")
    assert "Did you mean" in cli.error("next", "--opener", "salet,cronyy")
    tree = word_file(["drill", "drill,frill", "drill,frill,grill"], "tree.txt")
    with pytest.raises(InputError, match="where the opening has grill"):
        import_tree(Game.of(TRAP.split()[:3], opener=["drill", "grill"]), tree)


def test_a_grid(cli, word_file):
    lists = "--words", word_file("at it cat cot cut", "short.txt"), "--words", word_file(TRAP, "=long.txt")
    grid = (
        "build",
        *lists,
        "--words",
        word_file("a i", "none.txt"),
        "--length",
        "2-3,5",
        "--mode",
        "easy",
        "--mode",
        "hard",
    )
    first, again = cli(*grid), cli(*grid)
    table = first.stdout.partition("\n\n")[2].splitlines()
    assert len(table) == 1 + 6 + 6 and sum("no words" in row for row in table) == 6
    assert "[6/6]" in first.stderr and "proved already" not in first.stderr
    assert again.stderr.count("proved already") == 6 and again.stdout == first.stdout
    assert len(cli.lines(*grid)) == 6
    assert "no words of length 9" in cli.error("build", *lists, "--length", 9)

    assert [each["length"] for each in cli.lines("list", "--mode", "hard", "--length", "3-5")] == [5, 3]
    assert len(cli.lines("list", "--name", "SHORT", "--proved")) == 4 and not cli.lines("list", "--unproved")
    rows = list(csv.DictReader(io.StringIO(cli("list", "--csv").stdout)))
    assert (rows[0]["name"], rows[0]["score"], rows[0]["gap"]) == ("'=long.txt", "15", "0.0")


def test_a_key_names_a_game_whose_files_are_gone(cli, word_file):
    words, weights = word_file(TRAP), word_file(["drill 9", "frill 2"], "weights.txt")
    built = cli.json("build", "--words", words, "--weights", weights, "--mode", "hard", "--opener", "krill")
    Path(words).unlink()
    key = built["key"][:6].upper()
    assert cli.json("verify", "--strategy", key)["score"] == built["score"]
    assert cli.json("next", "--strategy", key)["guess"] == "krill"
    assert load_game(strategy="nyt-hard") == load_game("nyt", mode="hard")
    assert "cannot go with --mode" in cli.error("show", "--strategy", key, "--mode", "easy")
    assert "No stored strategy" in cli.error("show", "--strategy", "zz")
    assert "give more of it" in cli.error("show", "--strategy", "8")
    cli("remove", "--strategy", key)
    assert not list_strategies()


def save_part_of_a_proof(game, path, share):
    """As a build that was killed leaves it: the best tree, and floors for some of the openers."""
    done, part = question_of(search(game)), question_of(new_search(game))
    openers = np.union1d(np.arange(len(game.guesses))[share], [done.leaders()[0].guess])
    part.ledger.take_plan(part.start, done.start.best_plan())
    part.ledger.take(
        part.start, GuessFloors(part.start.position.key, part.start.tariff, openers, done.fork.floors[openers])
    )
    SavedSearch(Path(path), game, "").save(part.ledger)


def test_two_halves_of_a_proof_merge_into_a_whole(cli):
    game = medium_game(2, "easy")
    for path, share in ("a.db", slice(0, None, 2)), ("b.db", slice(1, None, 2)):
        save_part_of_a_proof(game, path, share)
    assert "no tree yet; unfinished build" in cli("list", "--db", "a.db").stdout
    assert not cli.lines("list", "--db", "a.db") and cli.json("list", "--db", "a.db", "--unfinished")["answers"] == 70
    assert load_game(strategy=key_of(game)[:9], db="a.db") == game
    half = cli.json("merge", "a.db")
    assert not half["optimal"] and 0 < half["openers_left"] <= len(game.guesses) // 2 + 1
    assert f"{half['gap']:.2%}" in cli("list", "--unfinished").stdout
    assert cli.json("merge", "b.db")["optimal"] and not cli.lines("list", "--unfinished")


def test_merging_keeps_the_better_of_each_and_its_proof(cli, word_file, db):
    game, words = Game.of(TRAP.split(), ["fudgy"]), TRAP.split()
    import_tree(game, word_file([",".join(words[: n + 1]) for n in range(5)]))
    best, before = build(game, "other.db"), Path("other.db").read_bytes()
    assert "1 improved" in cli("merge", "other.db").stderr
    assert list_strategies() == [best] == [verify(game)] and Path("other.db").read_bytes() == before
    assert "1 as before" in cli("merge", "other.db", db).stderr
    assert "not a file" in cli.error("merge", "missing.db")
    assert "not a" in cli.error("merge", word_file(TRAP))


def test_nothing_is_merged_from_a_file_with_a_faulty_tree(cli, db):
    build(Game.of(["crane", "slate"]), "other.db")
    build(game := Game.of(TRAP.split()), "sound.db")
    stored = stored_tree(game, "sound.db")
    next(iter(stored.tree.children.values())).guess = "about"
    Writer(Path("other.db")).store(game, stored)  # with checksums to match
    assert "faulty tree" in cli.error("merge", "sound.db", "other.db")
    assert not db.exists()
    with closing(sqlite3.connect("sound.db")) as connection, connection:
        connection.execute("UPDATE strategies SET lower_bound = 1")
    assert "changed on disk" in cli("merge", "sound.db", status=2).stderr


@pytest.mark.parametrize("name", ["format-1", "format-1-searches"])
def test_merging_a_released_database(name):
    source = Path(__file__).with_name(f"{name}.sqlite")
    before, theirs = source.read_bytes(), list_strategies(source)
    ours = {each.key: each for each in merge([source])}
    assert all(ours[each.key].rank <= each.rank and ours[each.key].lower_bound >= each.lower_bound for each in theirs)
    assert theirs and source.read_bytes() == before


@pytest.mark.parametrize(("guess", "note"), [("salet", ""), ("crane", "searched")])
def test_export_from_a_position(cli, guess, note):
    classic = load_game()
    rest = Game.of([word for word in classic.answers if oracle.tiles(guess, word) == "bybbg"], classic.guesses)
    exported, advice = cli("export", guess, "-y--g", "--format", "selby"), advise(classic, [(guess, "bybbg")])
    assert read_tree(exported.stdout, rest)[1].mean == pytest.approx(advice.expected)
    assert note in exported.stderr and "is won" in cli.error("export", guess, "ggggg")


def test_cheat_sheets(cli, word_file):
    tree = stored_tree(load_game()).tree
    for depth in 2, 3:
        lines = cli("export", "--format", "sheet", "--depth", depth).stdout.partition("\n\n")[2].splitlines()
        assert len(lines) == sum(0 < len(turns) < depth for turns, _ in tree.walk())
    assert " S (A) L  E  T   brond (102)" in lines
    symbols = "--words", word_file("<b> <i> <u>", "<s>.txt"), "--tiles", "characters"
    cli("build", *symbols)
    page = cli("export", *symbols, "--format", "html").stdout
    assert "&lt;s&gt;.txt" in page and "&lt;i&gt;" in page and "<i>" not in page and "<s>" not in page
    assert "cheat sheet" in cli.error("export", "--depth", 3)
