"""The read path: a few fixed queries on `sqlite3`, which starts far quicker than SQLAlchemy."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from .. import InputError
from ..dictionaries import Alphabet, fingerprint
from ..games.game import Game
from ..games.proofs import attach_claims, cost_of, unsearched_claim
from ..games.tree import Node, count_losses
from ..games.variant import Turn
from ..ledger import Claim, Contradiction, Tariff, Verdict
from .checksums import checksum, row_checksum
from .files import FORMAT_VERSION, WAIT_SECONDS, DamagedStrategy, damaged, explained, format_of, uri_of
from .strategy import Strategy

_FIELDS = [f'"{name}"' for name in Strategy._fields]
_NODES = "FROM nodes WHERE strategy_id = (SELECT id FROM strategies WHERE key = ?)"
_NODE_FIELDS = "parent, feedback, id, guess, answers, cost"
_CHECKED_FIELDS = f"{_NODE_FIELDS}, lost, late, weight, lost_weight, lower_bound, optimal, checksum"

# The columns that format 1 lacks, in order, and what stands in for each.
LATER_COLUMNS = {
    "opener_bound": "lower_bound",
    "opener_optimal": "optimal",
    "openers_left": "0",
    "fold": "''",
    "weights_id": "''",
    "weight": "answers",
    "lost_weight": "lost",
    "long_opening": "''",
    "worst_bound": "1",
    "proof_version": "1",
    "long_tiles": "''",
}


class Reader:
    """One consistent view of a database. Writers wait while it is open, so close it soon."""

    def __init__(self, path: Path, connection: sqlite3.Connection | None, version: int = FORMAT_VERSION) -> None:
        self.path, self._connection, self._version = path, connection, version

    @staticmethod
    @contextmanager
    def open(path: Path, wait: float = WAIT_SECONDS) -> Iterator["Reader"]:
        """A missing file reads as empty, and is not created."""
        with explained(path):
            if not path.exists():
                yield Reader(path, None)
                return
            # Not mode=ro, which could not roll back the write of a build that was killed.
            with closing(sqlite3.connect(f"{uri_of(path.absolute())}?mode=rw", timeout=wait, uri=True)) as connection:
                connection.execute("BEGIN")
                version = format_of(connection, path)
                kind = Format1Reader if version == 1 else Reader
                yield kind(path, connection if version else None, version)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._connection.execute(query, values).fetchall() if self._connection else []

    def strategies(self, **wanted: object) -> list[Strategy]:
        """Those whose fields have the wanted values. Raises DamagedStrategy for one that has changed."""
        conditions = "".join(f' AND "{name}" = ?' for name in wanted)
        query = f"SELECT {self._strategy_columns()} FROM {self._table()} WHERE 1{conditions} ORDER BY id"
        return list(map(self._strategy, self._rows(query, *wanted.values())))

    def strategy(self, key: str) -> Strategy | None:
        return next(iter(self.strategies(key=key)), None)

    def holds(self, key: str) -> bool:
        """Whether there is anything under the key, even if it is damaged."""
        return any(
            each.startswith(key) for each in [*self.stored_keys(), *self.progress_keys(), *self.ranking_records()]
        )

    def stored_keys(self) -> list[str]:
        return [str(key) for (key,) in self._rows("SELECT key FROM strategies ORDER BY id")]

    def names(self) -> dict[str, str]:
        """The key for each."""
        return {str(name): str(key) for name, key in self._since_format_3("SELECT name, key FROM names ORDER BY name")}

    def dates(self) -> dict[str, str]:
        """By key."""
        return {str(key): str(built) for key, built in self._since_format_3("SELECT key, built FROM dates")}

    def ranking_records(self) -> dict[str, bytes]:
        """By key."""
        return dict(self._since_format_3("SELECT key, record FROM rankings"))

    def _since_format_3(self, query: str) -> list[Any]:
        return self._rows(query) if self._version >= 3 else []

    def _table(self) -> str:
        return "strategies" if self._version >= 4 else "(SELECT *, '' AS long_tiles FROM strategies)"

    def _strategy_columns(self) -> str:
        return ", ".join([*_FIELDS, "checksum"])

    def _strategy(self, row: tuple[Any, ...]) -> Strategy:
        if row_checksum(row[:-1]) != row[-1]:
            raise DamagedStrategy.of(self.path, row[1], "its figures have changed on disk")
        strategy = _with_truth_values(Strategy._make(row[:-1]))
        return strategy if strategy.is_trusted else strategy.without_proofs()

    def _seal(self, strategy: Strategy) -> tuple[int, bool]:
        """The checksum that its tree chains from, and whether the tree's claims are trusted."""
        ((seal, version),) = self._rows("SELECT checksum, proof_version FROM strategies WHERE key = ?", strategy.key)
        return seal, strategy._replace(proof_version=version).is_trusted

    def _node(
        self, strategy: Strategy, tariff: Tariff, row: tuple[Any, ...], above: int, played: int, trusted: bool
    ) -> Node:
        if checksum(above, row[:-1]) != row[-1]:
            raise DamagedStrategy.of(self.path, strategy.name, "a node has changed on disk")
        node = Node(*row[3:10])
        node.claim = (
            Claim(cost_of(node, tariff, played >= tariff.limit), row[10], row[11] == 1)
            if trusted
            else unsearched_claim(node, tariff, played)
        )
        return node

    def node(self, strategy: Strategy, history: Iterable[Turn]) -> Node | None:
        """The node that those turns lead to, without its children."""
        query = f"SELECT {_CHECKED_FIELDS} {_NODES} AND parent = ? AND feedback = ?"
        (above, trusted), tariff, parent, node = self._seal(strategy), strategy.rules.tariff, 0, Node("")
        for played, (guess, feedback) in enumerate([Turn("", ""), *history]):
            if guess != node.guess or not (rows := self._rows(query, strategy.key, parent, feedback)):
                return None
            node = self._node(strategy, tariff, rows[0], above, played, trusted)
            parent, above = rows[0][2], rows[0][-1]
        return node

    def tree(self, strategy: Strategy) -> Node:
        query = f"SELECT {_CHECKED_FIELDS} {_NODES} ORDER BY parent, feedback"
        (seal, trusted), tariff = self._seal(strategy), strategy.rules.tariff
        places, leaves = {0: (top := Node(""), seal, 0)}, 0
        with suppress(KeyError):
            for row in self._rows(query, strategy.key):
                parent, above, played = places[row[0]]
                parent.children[row[1]] = node = self._node(strategy, tariff, row, above, played, trusted)
                places[row[2]] = node, row[-1], played + 1
                leaves += node.weight
            if leaves == top.children[""].cost:  # each guess of each game is at one node
                return top.children[""]
        raise DamagedStrategy.of(self.path, strategy.name, "it has nodes missing")

    def bare_tree(self, key: str) -> Node | None:
        """Whatever guesses are stored under a key, with no figure or claim checked. Replay it before use."""
        nodes = {0: Node("")}
        for parent, feedback, number, guess, answers, cost in self._rows(
            f"SELECT {_NODE_FIELDS} {_NODES} ORDER BY parent, feedback", key
        ):
            if parent not in nodes or not (
                isinstance(guess, str) and isinstance(answers, int) and isinstance(cost, int)
            ):
                return None
            nodes[parent].children[str(feedback)] = nodes[number] = Node(guess, answers, cost)
        return nodes[0].children.get("")

    def game(self, strategy: Strategy) -> Game:
        answers, guesses = (self.words(list_id) for list_id in (strategy.answers_id, strategy.guesses_id))
        opener = strategy.opener if strategy.fixed_opener else None
        weights = tuple(map(int, self.words(strategy.weights_id))) if strategy.weights_id else None
        follow_ups = strategy.opening[1:]
        return Game(strategy.rules, answers, guesses, opener, strategy.name, Alphabet.of(guesses), weights, follow_ups)

    def words(self, list_id: str) -> tuple[str, ...]:
        rows = self._rows("SELECT words FROM word_lists WHERE id = ?", list_id)
        words = tuple(str(rows[0][0]).split("\n")) if rows else ()
        if fingerprint(words) != list_id:
            raise damaged(self.path, "a word list has changed")
        return words

    def progress_keys(self) -> list[str]:
        return [str(key) for (key,) in self._rows("SELECT DISTINCT key FROM progress ORDER BY key")]

    def progress(self, key: str) -> dict[str, bytes]:
        return dict(self._rows("SELECT name, record FROM progress WHERE key = ?", key))


def _with_truth_values(row: Strategy) -> Strategy:
    return row._replace(
        fixed_opener=row.fixed_opener == 1, optimal=row.optimal == 1, opener_optimal=row.opener_optimal == 1
    )


class Format1Reader(Reader):
    """Format 1 has no checksums and no claims on its nodes, so theirs follow from the strategy's."""

    def _table(self) -> str:
        return f"(SELECT *, {', '.join(f'{value} AS {name}' for name, value in LATER_COLUMNS.items())} FROM strategies)"

    def _strategy_columns(self) -> str:
        return ", ".join(_FIELDS)

    def _strategy(self, row: tuple[Any, ...]) -> Strategy:
        strategy = _with_truth_values(Strategy._make(row))
        with suppress(InputError, Contradiction):
            if all(map(isinstance, strategy, Strategy.__annotations__.values())) and strategy.answers > 0:
                bare = strategy.without_proofs().verdict
                claim = bare.overall.informed_by(strategy.verdict.overall) if strategy.is_trusted else bare.overall
                version = strategy.proof_version if strategy.is_trusted else bare.version
                return strategy.with_verdict(Verdict.of(claim, claim, bare.openers_left, version=version))
        raise DamagedStrategy.of(self.path, row[1], "its figures make no sense")

    def node(self, strategy: Strategy, history: Iterable[Turn]) -> Node | None:
        if strategy.lost:  # only the whole tree shows where
            return self.tree(strategy).follow(history)
        query, tariff = f"SELECT {_NODE_FIELDS} {_NODES} AND parent = ? AND feedback = ?", strategy.rules.tariff
        parent, node, (claim, for_parts, *_) = 0, Node(""), strategy.verdict
        for played, (guess, feedback) in enumerate([Turn("", ""), *history]):
            if guess != node.guess or not (rows := self._rows(query, strategy.key, parent, feedback)):
                return None
            parent, word, answers, cost = rows[0][2:]
            node = Node(word, answers, cost, weight=answers)
            try:
                if not (isinstance(node.guess, str) and node.cost >= node.answers > 0):
                    raise TypeError
                if played:
                    claim = for_parts = for_parts.for_part(unsearched_claim(node, tariff, played))
            except (TypeError, Contradiction):
                raise DamagedStrategy.of(self.path, strategy.name, "a node makes no sense") from None
            node.claim = claim
        return node

    def tree(self, strategy: Strategy) -> Node:
        root = self.bare_tree(strategy.key)
        if root and count_losses(root, strategy.max_guesses):
            figures = root.guess, root.answers, root.lost, cost_of(root, strategy.rules.tariff)
            if figures == (strategy.opener, strategy.answers, strategy.lost, strategy.rank):
                with suppress(Contradiction):
                    attach_claims(root, strategy.rules, strategy.verdict)
                    return root
        raise DamagedStrategy.of(self.path, strategy.name, "its nodes do not add up")

    def progress(self, key: str) -> dict[str, bytes]:
        from .old_progress import resealed

        return resealed(key, super().progress(key))
