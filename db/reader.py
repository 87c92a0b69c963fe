"""The read path: a few fixed queries on `sqlite3`, which starts far quicker than SQLAlchemy."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from .. import InputError
from ..dictionaries import fingerprint
from ..games import Game, Node, Turn
from .files import WAIT_SECONDS, damaged, explained, holds_tables
from .strategy import Strategy

_STRATEGY_COLUMNS = ", ".join(f'"{name}"' for name in Strategy._fields)
_NODES = "FROM nodes WHERE strategy_id = (SELECT id FROM strategies WHERE key = ?)"


class Reader:
    """One consistent view of a database. Writers wait while it is open, so close it soon."""

    def __init__(self, path: Path, connection: sqlite3.Connection | None) -> None:
        self.path, self._connection = path, connection

    @classmethod
    @contextmanager
    def open(cls, path: Path, wait: float = WAIT_SECONDS) -> Iterator["Reader"]:
        """A missing file reads as empty, and is not created."""
        with explained(path):
            if not path.exists():
                yield cls(path, None)
                return
            # Not mode=ro, which could not roll back the write of a build that was killed.
            with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", wait, uri=True)) as connection:
                connection.execute("BEGIN")
                yield cls(path, connection if holds_tables(connection, path) else None)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._connection.execute(query, values).fetchall() if self._connection else []

    def _node(self, guess: object, answers: object, cost: object) -> Node:
        if not (isinstance(guess, str) and isinstance(answers, int) and isinstance(cost, int) and cost >= answers > 0):
            raise damaged(self.path, "a node makes no sense")
        return Node(guess, answers, cost)

    def strategies(self) -> list[Strategy]:
        rows = self._rows(f"SELECT {_STRATEGY_COLUMNS} FROM strategies ORDER BY id")
        return [self._strategy(Strategy._make(row)) for row in rows]

    def _strategy(self, row: Strategy) -> Strategy:
        """SQLite gives back whatever bytes it finds, so damage shows only here."""
        strategy = row._replace(fixed_opener=row.fixed_opener == 1, optimal=row.optimal == 1)
        with suppress(InputError):
            typed = all(map(isinstance, strategy, Strategy.__annotations__.values()))
            if typed and strategy.answers > 0 and strategy.rules:
                return strategy
        raise damaged(self.path, "a strategy makes no sense")

    def strategy(self, key: str) -> Strategy | None:
        return next((strategy for strategy in self.strategies() if strategy.key == key), None)

    def node(self, strategy: Strategy, history: Iterable[Turn]) -> Node | None:
        """The node that those turns lead to, without its children."""
        query = f"SELECT id, guess, answers, cost {_NODES} AND parent = ? AND feedback = ?"
        rows = self._rows(query, strategy.key, 0, "")
        for guess, feedback in history:
            rows = self._rows(query, strategy.key, rows[0][0], feedback) if rows and rows[0][1] == guess else []
        return self._node(*rows[0][1:]) if rows else None

    def tree(self, strategy: Strategy) -> Node:
        nodes = {0: Node("")}
        query = f"SELECT parent, feedback, id, guess, answers, cost {_NODES} ORDER BY parent, feedback"
        try:
            for parent, feedback, number, guess, answers, cost in self._rows(query, strategy.key):
                nodes[parent].children[str(feedback)] = nodes[number] = self._node(guess, answers, cost)
            return nodes[0].children[""]
        except KeyError:
            raise damaged(self.path, "a tree has nodes missing") from None

    def game(self, strategy: Strategy) -> Game:
        answers, guesses = (self._words(list_id) for list_id in (strategy.answers_id, strategy.guesses_id))
        return Game(strategy.rules, answers, guesses, strategy.opener if strategy.fixed_opener else None, strategy.name)

    def _words(self, list_id: str) -> tuple[str, ...]:
        rows = self._rows("SELECT words FROM word_lists WHERE id = ?", list_id)
        words = tuple(str(rows[0][0]).split("\n")) if rows else ()
        if fingerprint(words) != list_id:
            raise damaged(self.path, "a word list has changed")
        return words

    def progress(self, key: str) -> dict[str, bytes]:
        return dict(self._rows("SELECT name, record FROM progress WHERE key = ?", key))
