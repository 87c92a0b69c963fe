"""From earlier formats, inside the caller's transaction. The caller creates the tables that they lack."""

from contextlib import suppress

from sqlalchemy import Connection, delete, insert

from .. import InputError
from ..games import replay
from ..games.proofs import attach_claims
from .files import DamagedStrategy
from .reader import LATER_COLUMNS, Format1Reader
from .rows import insert_tree
from .schema import nodes, progress, strategies
from .strategy import Stored, Strategy


def add_long_tiles(connection: Connection) -> None:
    """Formats 2 and 3 have none: each character of their games is a tile, and stays so."""
    connection.exec_driver_sql("ALTER TABLE strategies ADD COLUMN long_tiles TEXT NOT NULL DEFAULT ''")


def migrate(connection: Connection, old: Format1Reader) -> None:
    """From format 1.

    Trees are replayed, so that no checksum vouches for a node that had changed. Such a tree stays, as damaged.
    """
    trees = {key: _replayed(old, key) for key in old.stored_keys()}
    for table in nodes, strategies:
        connection.exec_driver_sql(f"ALTER TABLE {table.name} RENAME TO old_{table.name}")
    for table in strategies, nodes:
        table.create(connection)
    for key, stored in trees.items():
        if stored:
            insert_tree(connection, stored)
        else:
            _copy_unchecked(connection, key)
    for table in nodes, strategies:
        connection.exec_driver_sql(f"DROP TABLE old_{table.name}")
    searches = {key: old.progress(key) for key in old.progress_keys()}
    connection.execute(delete(progress))
    for key, records in searches.items():
        connection.execute(
            insert(progress), [{"key": key, "name": name, "record": each} for name, each in records.items()]
        )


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
    copy = f"INSERT INTO strategies SELECT NULL, {columns}, {later}, -1 FROM old_strategies WHERE id = ?"
    number = connection.exec_driver_sql(copy, (row["id"],)).lastrowid
    copy = "INSERT INTO nodes SELECT ?, parent, feedback, id, guess, answers, cost, 0, 0, 0, 0, 0, 0, -1"
    connection.exec_driver_sql(f"{copy} FROM old_nodes WHERE strategy_id = ?", (number, row["id"]))
