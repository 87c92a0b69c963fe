"""Every write, each in one transaction."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, NullPool, create_engine, delete, select, union, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from ..games import Game, Node
from .files import APPLICATION_ID, FORMAT_VERSION, WAIT_SECONDS, damaged, explain, explained, holds_tables
from .reader import Reader
from .schema import metadata, nodes, progress, strategies, word_lists
from .strategy import Strategy


class Writer:
    def __init__(self, path: Path) -> None:
        """Create the database if need be, and fail now if it is damaged or cannot be written."""
        self._path = path
        self._engine = create_engine(
            "sqlite://", creator=lambda: sqlite3.connect(path, WAIT_SECONDS, isolation_level=None), poolclass=NullPool
        )
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._transaction() as connection:
            if (verdict := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
                raise damaged(path, str(verdict).splitlines()[-1])
            metadata.create_all(connection)
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with explained(self._path):
            try:
                with self._engine.begin() as connection:
                    # Lock first, so that what is read here still holds when it is written.
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                    holds_tables(_driver(connection), self._path)
                    yield connection
            except DBAPIError as error:
                raise explain(error.orig or error, self._path) from None

    def store(self, game: Game, strategy: Strategy, root: Node) -> Strategy:
        """Keep this replayed tree unless one as good is there. Return what is now stored."""
        rows = _node_rows(root)
        with self._transaction() as connection:
            rival = Reader(self._path, _driver(connection)).strategy(strategy.key)
            if rival and rival.rank <= strategy.rank:
                kept = rival.with_proofs_of(strategy)
                connection.execute(update(strategies).where(strategies.c.key == kept.key).values(kept._asdict()))
            else:
                kept = strategy.with_proofs_of(rival) if rival else strategy
                _delete_tree(connection, kept.key)
                for list_id, words in (game.answers_id, game.answers), (game.guesses_id, game.guesses):
                    connection.execute(
                        insert(word_lists).on_conflict_do_nothing(), {"id": list_id, "words": "\n".join(words)}
                    )
                number = connection.execute(insert(strategies).returning(strategies.c.id), kept._asdict()).scalar_one()
                connection.execute(insert(nodes).values(strategy_id=number), rows)
            if kept.optimal:
                connection.execute(delete(progress).where(progress.c.key == kept.key))
        return kept

    def save_progress(self, key: str, records: Mapping[str, bytes]) -> None:
        rows = [{"key": key, "name": name, "record": record} for name, record in records.items()]
        with self._transaction() as connection:
            connection.execute(insert(progress).prefix_with("OR REPLACE"), rows)

    def remove(self, key: str) -> None:
        """Delete a strategy, its unfinished search, and any word list that no other uses."""
        with self._transaction() as connection:
            _delete_tree(connection, key)
            connection.execute(delete(progress).where(progress.c.key == key))
            in_use = union(select(strategies.c.answers_id), select(strategies.c.guesses_id))
            connection.execute(delete(word_lists).where(word_lists.c.id.not_in(in_use)))


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _delete_tree(connection: Connection, key: str) -> None:
    owner = select(strategies.c.id).where(strategies.c.key == key).scalar_subquery()
    connection.execute(delete(nodes).where(nodes.c.strategy_id == owner))
    connection.execute(delete(strategies).where(strategies.c.key == key))


def _node_rows(root: Node) -> list[dict[str, object]]:
    """Breadth first, which is the table's own order."""
    queue, rows = [(0, "", root)], []
    for number, (parent, feedback, node) in enumerate(queue, 1):
        place = {"parent": parent, "feedback": feedback, "id": number}
        rows.append(place | {"guess": node.guess, "answers": node.answers, "cost": node.cost})
        queue += ((number, *branch) for branch in sorted(node.children.items()))
    return rows
