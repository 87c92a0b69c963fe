"""From format 1 to format 2, inside the caller's transaction."""

import json
import zlib
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, select, update

from .. import InputError
from ..games import replay
from ..games.proofs import attach_claims
from ..ledger.seals import ROOT, SUMMARY, seal
from .files import DamagedStrategy
from .reader import LATER_COLUMNS, Format1Reader
from .rows import insert_tree
from .schema import nodes, progress, strategies
from .strategy import Stored, Strategy

_PROOF_VERSION = 1
_ANY_OPENER = "-1"


def migrate(connection: Connection, old: Format1Reader) -> None:
    """Trees are replayed, so that no checksum vouches for a node that had changed. Such a tree stays, as damaged."""
    keys = [key for (key,) in connection.exec_driver_sql("SELECT key FROM strategies ORDER BY id")]
    trees = {key: _replayed(old, key) for key in keys}
    for table in nodes, strategies:
        connection.exec_driver_sql(f"ALTER TABLE {table.name} RENAME TO old_{table.name}")
    for table in strategies, nodes:
        table.create(connection)
    for key, stored in trees.items():
        if stored:
            insert_tree(connection, stored, _PROOF_VERSION)
        else:
            _copy_unchecked(connection, key)
    for table in nodes, strategies:
        connection.exec_driver_sql(f"DROP TABLE old_{table.name}")
    for key, name, record in connection.execute(select(progress)).all():
        with suppress(zlib.error, ValueError, TypeError):  # it stays unsealed, which costs only work
            new_name, fields = _converted(name, json.loads(zlib.decompress(record)))
            this_one = update(progress).where(progress.c.key == key, progress.c.name == name)
            connection.execute(this_one.values(name=new_name, record=seal(key, new_name, fields, _PROOF_VERSION)))


def _replayed(old: Format1Reader, key: str) -> Stored | None:
    with suppress(DamagedStrategy, InputError):
        (strategy,) = old.strategies(key=key)
        game = old.game(strategy)
        root, figures = replay(old.tree(strategy).paths(), game)
        if Strategy.of(game, root.guess, figures) == strategy.without_proofs():
            attach_claims(root, game.rules, strategy.verdict)
            return Stored(strategy, root)
    return None


def _copy_unchecked(connection: Connection, key: str) -> None:
    row = connection.exec_driver_sql("SELECT * FROM old_strategies WHERE key = ?", (key,)).mappings().one()
    columns = ", ".join(f'"{name}"' for name in row if name != "id")
    later = ", ".join(LATER_COLUMNS.values())
    copy = f"INSERT INTO strategies SELECT NULL, {columns}, {later}, 0, -1 FROM old_strategies WHERE id = ?"
    number = connection.exec_driver_sql(copy, (row["id"],)).lastrowid
    copy = "INSERT INTO nodes SELECT ?, parent, feedback, id, guess, answers, cost, 0, 0, 0, 0, 0, 0, -1"
    connection.exec_driver_sql(f"{copy} FROM old_nodes WHERE strategy_id = ?", (number, row["id"]))


def _converted(name: str, fields: Any) -> tuple[str, Any]:
    """As `ledger.records` lays them out. Flags on guesses that a piece had ruled out named no cost, so they go."""
    if name == SUMMARY:
        level, floors = fields
        return name, [[level], floors[:-1], [0] * len(floors[:-1])]
    cost, cost_at_level, plan, pieces = fields
    parts = [[*piece[:3], None, piece[3:7], None] for piece in pieces]
    return (ROOT, parts[0]) if name == _ANY_OPENER else (name, [int(name), cost, plan, cost_at_level, parts])
