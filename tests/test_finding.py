"""Strategies that can be found: names, near matches, edited lists, and stored rankings."""

import logging
import math
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from guesstree.builder import best_openers, build, merge
from guesstree.db import SHIPPED, list_strategies, stored_tree
from guesstree.db.lending import playable_trees
from guesstree.games import Game, load_game
from guesstree.solver import WordleAgent, best_guesses

WORDS = load_game().answers[::25]


def test_a_name_follows_an_edited_list_and_the_earlier_strategy_stays(cli, word_file):
    first = cli.json("build", "--words", word_file(WORDS), "--name", "Mine")
    assert cli.json("next", "--strategy", "mine")["remaining"] == len(WORDS)
    again = cli("build", "--words", word_file(WORDS[1:]), "--name", "mine")
    assert first["key"][:8] in again.stderr
    assert cli.json("next", "--strategy", "MINE")["remaining"] == len(WORDS) - 1
    assert cli.json("next", "--strategy", first["key"][:8])["remaining"] == len(WORDS)
    assert {row["answers"]: row["names"] for row in cli.lines("list")} == {len(WORDS): "", len(WORDS) - 1: "mine"}
    assert "mine" in cli.error("next", "--strategy", "mien")
    cli("remove", "--strategy", "mine")
    assert "No stored strategy" in cli.error("next", "--strategy", "mine")


@pytest.mark.parametrize("name", ["", "a/b", "two words", "-x", "nyt", "deadbeef", "x" * 41, "\x1b[2J"])
def test_a_name_that_would_mislead_is_refused_before_the_search(cli, word_file, db, name):
    assert "name" in cli.error("build", "--words", word_file(WORDS), f"--name={name}")
    assert not db.exists()


def test_a_grid_cannot_have_one_name(cli):
    assert "one strategy" in cli.error("build", "--mode", "easy", "--mode", "hard", "--name", "both")


def test_the_list_is_sorted_as_a_person_would_and_has_dates(cli, word_file):
    for count, name in enumerate(["list10", "Zebra", "list6", "école"], 2):
        cli("build", "--words", word_file(WORDS[:count], f"{name}.txt"))
    rows = cli.lines("list")
    assert [Path(row["name"]).stem for row in rows] == ["école", "list6", "list10", "Zebra"]
    built = [datetime.fromisoformat(row["built"]).astimezone() for row in rows]
    assert all(f"{each:%Y-%m-%d %H:%M}" in cli("list").stdout for each in built) and max(built) == built[0]


def test_merge_brings_names_dates_and_rankings_but_takes_no_name_over(cli):
    ours, theirs = Game.of(WORDS[:9]), Game.of(WORDS[9:20])
    build(ours, name="shared")
    for name in "shared", "theirs":
        build(theirs, "theirs.db", name=name)
    best_openers(theirs, 3, db="theirs.db")
    merge(["theirs.db"])
    assert (load_game(strategy="shared"), load_game(strategy="theirs")) == (ours, theirs)
    assert cli.json("list", "--name", "theirs")["built"] == cli.json("list", "--db", "theirs.db")["built"]
    assert {each.source for each in best_guesses(theirs, [], 3).guesses} == {"stored"}


def test_a_database_of_format_2_takes_names_and_keeps_its_trees(db):
    shutil.copy(Path(__file__).with_name("format-2.sqlite"), db)
    before = list_strategies()
    games = [load_game(strategy=each.key) for each in before]
    trees = [stored_tree(game).tree.paths() for game in games]
    build(Game.of(WORDS[:5]), name="new")
    assert list_strategies()[:-1] == before and [stored_tree(game).tree.paths() for game in games] == trees
    assert load_game(strategy="new").answers == WORDS[:5]


@pytest.mark.parametrize(
    ("words", "options", "difference"),
    [
        (WORDS, ["--mode", "strict"], "--mode easy, not strict"),
        (WORDS, ["--max-guesses", 5], "--max-guesses 6, not 5"),
        (WORDS[2:], [], "2 more answers"),
        ((*WORDS, "zzzzz"), [], "1 fewer answer"),
    ],
)
def test_next_names_the_near_match_and_what_differs(cli, word_file, words, options, difference):
    cli("build", "--words", word_file(WORDS), "--name", "mine")
    notes = cli("next", "--words", word_file(words), *options).stderr
    assert "The nearest strategy is mine" in notes and difference in notes


def test_leaving_a_stored_tree_or_having_none_near_needs_no_note(cli, word_file, monkeypatch):
    monkeypatch.delenv("GUESSTREE_DB")
    assert not cli("next", "crane", "bybbb").stderr
    assert not cli("next", "--words", word_file(WORDS)).stderr


def test_a_mistyped_database_is_named_by_next_and_by_an_agent(cli, word_file, db, monkeypatch, caplog):
    cli("build", "--words", word_file(WORDS[1:]))
    monkeypatch.setenv("GUESSTREE_DB", str(db.with_name("stratgies.sqlite")))
    notes = cli("next", "--words", word_file(WORDS[1:])).stderr
    assert "stratgies.sqlite does not exist" in notes and "strategies.sqlite" in notes
    monkeypatch.setattr(logging.getLogger("guesstree"), "handlers", [caplog.handler])
    first_guess(WORDS[1:], "easy")
    assert "stratgies.sqlite does not exist" in caplog.text


def first_guess(words, mode):
    return WordleAgent(list(words), sorted(set("".join(words))), 5, 6, mode).AgentFunction((0, [-1] * 5, [0] * 5))


def test_an_agent_names_the_near_match_once(monkeypatch, caplog):
    build(Game.of(WORDS[3:]), name="mine")
    monkeypatch.setattr(logging.getLogger("guesstree"), "handlers", [caplog.handler])
    for _ in range(2):
        first_guess(WORDS[3:], "hard")
    (warning,) = set(caplog.records)
    assert "mine, which differs: it has --mode easy, not hard" in warning.getMessage()


@pytest.mark.parametrize("mode", ["easy", "hard"])
def test_a_build_starts_from_the_tree_of_the_list_before_an_edit(mode):
    classic = load_game(mode=mode)
    old = stored_tree(classic).strategy
    answers = {*classic.answers[5:], "gofer", "kefir", "qwxyz"}
    edited = Game.of(answers, classic.guesses, classic.rules)
    trees = playable_trees(edited, (), edited.answers, None)
    assert all(sorted(path[-1] for path in paths) == sorted(answers) for paths in trees)
    mended = build(edited, time_limit=0)
    assert trees and mended.opener == old.opener and mended.score <= old.score + 5


def test_openers_answers_for_the_start_of_the_game(cli, word_file):
    game = "--words", word_file(WORDS)
    ranked = [row["opener"] for row in cli.lines("openers", *game, "--top", 4)]
    advice = cli.json("next", *game, "--top", 4, "--time-limit", 0)
    assert [advice["guess"], *(each["guess"] for each in advice["alternatives"])] == ranked
    assert advice["ranking_proved"] and advice["source"] == "stored"


def test_a_damaged_ranking_is_not_believed(db):
    game = Game.of(WORDS)
    best_openers(game, 3)
    with closing(sqlite3.connect(db)) as connection, connection:
        assert connection.execute("UPDATE rankings SET record = substr(record, 2)").rowcount == 1
    assert {each.source for each in best_guesses(game, [], 3, time_limit=math.inf).guesses} == {"live"}


@pytest.mark.parametrize("name", ["wordle", "wordle-hard", "nyt", "nyt-hard"])
def test_the_shipped_games_have_their_best_twenty_openers_proved(name):
    game = load_game(strategy=name)
    guesses, proved = best_guesses(game, [], 20, time_limit=0)
    means = [each.expected for each in guesses]
    assert proved and len(guesses) == 20 and means == sorted(means) and all(each.optimal for each in guesses)
    assert means[0] == stored_tree(game, SHIPPED).strategy.mean


def test_the_shipped_ranking_is_the_published_one():
    published = {"salet": 7920, "reast": 7923, "crate": 7926, "trace": 7926, "slate": 7928, "crane": 7930}
    assert {each.guess: round(each.expected * 2315) for each in best_guesses(load_game(), [], 6).guesses} == published


def test_a_long_ranking_that_there_is_no_time_for_is_cut_short(cli):
    result = cli("next", "--game", "distle", "--max-guesses", 9, "--top", 30, "--time-limit", 0)
    assert len(result.stdout.splitlines()) < 30 and "There was no time for more" in result.stderr
