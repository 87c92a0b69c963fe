"""Every write, each in one transaction."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, NullPool, bindparam, create_engine, delete, insert, select, union
from sqlalchemy.exc import DBAPIError

from ..games import Game
from .files import APPLICATION_ID, FORMAT_VERSION, WAIT_SECONDS, damaged, explain, explained, format_of
from .merging import held_tree, merge
from .migration import add_long_tiles, migrate
from .rankings import StoredRanking, ranking_in
from .reader import Format1Reader, Reader
from .rows import delete_tree, insert_tree
from .schema import dates, metadata, names, progress, rankings, strategies, word_lists
from .searches import Records, stage_key
from .strategy import Stored, Strategy


class Writer:
    def __init__(self, path: Path) -> None:
        """Create or migrate the database if need be, and fail now if it is damaged or cannot be written."""
        self._path = path
        self._engine = create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None),
            poolclass=NullPool,
        )
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._transaction() as connection:
            if (verdict := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
                raise damaged(path, str(verdict).splitlines()[-1])
            version = format_of(_driver(connection), path)
            if version == 1:
                migrate(connection, Format1Reader(path, _driver(connection), 1))
            elif version in (2, 3):
                add_long_tiles(connection)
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
                    format_of(_driver(connection), self._path)
                    yield connection
            except DBAPIError as error:
                raise explain(error.orig or error, self._path) from None

    def store(self, game: Game, offered: Stored, built: str | None = None) -> Strategy:
        """Keep this replayed tree unless one as good is there. Return what is now stored.

        `built` is its date, if that is not now.
        """
        with self._transaction() as connection:
            held = held_tree(Reader(self._path, _driver(connection)), game)
            kept, agreed = merge(held, offered) if held else (offered, True)
            delete_tree(connection, kept.strategy.key)
            lists = {game.answers_id: game.answers, game.guesses_id: game.guesses}
            lists |= {game.weights_id: tuple(map(str, game.weights))} if game.weights else {}
            rows = [{"id": list_id, "words": "\n".join(words)} for list_id, words in lists.items()]
            connection.execute(insert(word_lists).prefix_with("OR REPLACE"), rows)
            insert_tree(connection, kept)
            if not held or held.strategy != kept.strategy:
                date = {"key": kept.strategy.key, "built": built or datetime.now(UTC).isoformat(timespec="seconds")}
                connection.execute(insert(dates).prefix_with("OR REPLACE"), date)
            if kept.strategy.optimal or not agreed:
                _delete_progress(connection, kept.strategy.key)
        return kept.strategy

    def give_name(self, name: str, key: str) -> None:
        """Any strategy that had the name loses it."""
        with self._transaction() as connection:
            connection.execute(insert(names).prefix_with("OR REPLACE"), {"name": name, "key": key})

    def store_ranking(self, key: str, offered: StoredRanking) -> None:
        """Unless one as good is there."""
        with self._transaction() as connection:
            held = ranking_in(Reader(self._path, _driver(connection)), key)
            if not held or offered.merit() >= held.merit():
                row = {"key": key, "record": offered.record(key)}
                connection.execute(insert(rankings).prefix_with("OR REPLACE"), row)

    def save_progress(self, key: str, stages: Records, gone: Iterable[tuple[str, str]] = ()) -> None:
        """Write some records, and delete those that are `gone`, by stage and name."""
        rows = [
            {"key": stage_key(key, stage), "name": name, "record": record}
            for stage, records in stages.items()
            for name, record in records.items()
        ]
        old_rows = [{"old_key": stage_key(key, stage), "old_name": name} for stage, name in gone]
        is_old = (progress.c.key == bindparam("old_key")) & (progress.c.name == bindparam("old_name"))
        with self._transaction() as connection:
            # SQLAlchemy takes an empty list for one row of defaults.
            if old_rows:
                connection.execute(delete(progress).where(is_old), old_rows)
            if rows:
                connection.execute(insert(progress).prefix_with("OR REPLACE"), rows)

    def drop_progress(self, key: str) -> None:
        with self._transaction() as connection:
            _delete_progress(connection, key)

    def remove(self, key: str) -> None:
        """Delete a strategy with all that is kept for it, and any word list that no other uses."""
        with self._transaction() as connection:
            delete_tree(connection, key)
            for table in progress, names, dates, rankings:
                connection.execute(delete(table).where(table.c.key.startswith(key)))
            in_use = union(*(select(strategies.c[name]) for name in ("answers_id", "guesses_id", "weights_id")))
            connection.execute(delete(word_lists).where(word_lists.c.id.not_in(in_use)))
        # Giving the space back needs room for a copy and no reader at work. Failing that, later builds reuse it.
        with suppress(DBAPIError), self._engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _delete_progress(connection: Connection, key: str) -> None:
    connection.execute(delete(progress).where((progress.c.key == key) | progress.c.key.startswith(f"{key} ")))
