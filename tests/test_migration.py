"""Databases of format 1. Its release wrote both files here, and they are never made again."""

import json
import shutil
import sqlite3
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from guesstree.builder import build, verify
from guesstree.builder.actions.saving import SavedSearch
from guesstree.db import DamagedStrategy, Reader, key_of, list_strategies, stored_tree
from guesstree.db.writer import Writer
from guesstree.games import Game, Rules, load_game
from guesstree.solver import advise
from searching import new_search, question_of

FILES = [Path(__file__).parent / name for name in ("format-1.sqlite", "format-1-searches.sqlite")]
# The second file has a search for each of these. The last was killed before it stored a strategy.
SWEPT = Game.of(load_game().answers[::3], load_game().guesses[::5], Rules(mode="hard"))
IN_ONE_PIECE = Game.of(load_game("english", length=3).answers[:450])
KILLED = Game.of(load_game().answers[1::4], load_game().guesses[::3])


def rows(db, query, *values):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(query, values).fetchall()


def contents(db):
    with Reader.open(db) as reader:
        return [
            (
                each,
                reader.game(each),
                [(turns, node.guess, node.cost, node.claim[:3]) for turns, node in reader.tree(each).walk()],
            )
            for each in reader.strategies()
        ]


@pytest.fixture(params=FILES, ids=lambda path: path.name)
def old(request, db):
    return Path(shutil.copy(request.param, db))


def test_lookups_leave_the_file_unchanged(old):
    before = old.read_bytes()
    for strategy, game, nodes in contents(old):
        assert verify(game) == strategy
        for turns, guess, cost, claim in nodes[:40]:
            advice = advise(game, turns)
            assert (advice.guess, round(advice.expected * advice.remaining), advice.optimal) == (
                guess,
                cost,
                claim[2],
            )
    assert old.read_bytes() == before


def test_the_first_write_keeps_every_tree_and_figure(old):
    figures = "SELECT key, name, opener, score, lost, worst, lower_bound, optimal FROM strategies ORDER BY id"
    before, stored = contents(old), rows(old, figures)
    build(Game.of(["crane", "slate"]))
    assert rows(old, "PRAGMA user_version") == [(4,)]
    assert (contents(old)[:-1], rows(old, figures)[:-1]) == (before, stored)


def test_the_first_format_opens_whole(db):
    shutil.copy(FILES[0], db)
    games = [game for _, game, _ in contents(db)]
    assert [(verify(game).game, verify(game).score) for game in games[:2]] == [("wordle", 45), ("distle", 18)]
    unfinished = verify(games[2])
    finished = build(games[2])
    assert not unfinished.optimal and finished.optimal
    assert finished.score == build(games[2], "fresh.sqlite").score <= unfinished.score


@pytest.mark.parametrize("game", [SWEPT, IN_ONE_PIECE, KILLED], ids=["swept", "in one piece", "killed"])
def test_an_unfinished_search_keeps_its_floors_and_trees(db, game):
    shutil.copy(FILES[1], db)
    saved = rows(db, "SELECT name, record FROM progress WHERE key = ?", key_of(game))
    saved = {name: json.loads(zlib.decompress(record)) for name, record in saved}
    floors = saved.pop("summary")[1]
    Writer(db)
    running = new_search(game)
    SavedSearch(db, game, "").restore(running.ledger)
    question = question_of(running)
    assert (question.fork.floors >= floors[:-1]).all() and question.start.floor >= floors[-1]
    assert question.cutoff == min(fields[0] for fields in saved.values())
    assert game.rules.tariff.pack(build(game, time_limit=0).rank) <= question.cutoff
    if game is not IN_ONE_PIECE:
        assert build(game).rank == build(game, "fresh.sqlite").rank


def test_a_tree_that_had_changed_gets_no_checksum(db):
    shutil.copy(FILES[0], db)
    game = contents(db)[0][1]
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE nodes SET guess = 'zebra' WHERE id = 2 AND strategy_id = 1")
    count = rows(db, "SELECT count(*) FROM nodes")
    Writer(db)
    assert rows(db, "SELECT count(*) FROM nodes") == count
    with pytest.raises(DamagedStrategy):
        stored_tree(game)
    assert build(game).score == 45 and len(list_strategies()) == 3


KILLED_MIGRATION = """
import os, pathlib, sys
import sqlalchemy
from guesstree.db.writer import Writer

@sqlalchemy.event.listens_for(sqlalchemy.Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    cursor.connection.execute("PRAGMA cache_size = 1")  # so that changed pages reach the file
    if statement.lstrip().startswith(sys.argv[2]):
        os.kill(os.getpid(), 9)

Writer(pathlib.Path(sys.argv[1]))
"""


@pytest.mark.parametrize(
    "statement", ["INSERT INTO nodes", "DROP TABLE", "INSERT INTO progress", "PRAGMA user_version"]
)
def test_a_kill_during_the_migration_loses_nothing(spawn, db, statement):
    shutil.copy(FILES[1], db)
    before, saved = contents(db), rows(db, "SELECT * FROM progress")
    assert spawn("-c", KILLED_MIGRATION, db, statement, command=sys.executable).wait() == -9
    assert db.read_bytes() != FILES[1].read_bytes()
    assert (contents(db), rows(db, "SELECT * FROM progress"), rows(db, "PRAGMA user_version")) == (
        before,
        saved,
        [(1,)],
    )
    Writer(db)
    assert contents(db) == before
