"""A game's best openers, as `openers` found them. They answer for the start of the game."""

from collections.abc import Sequence
from typing import NamedTuple

from ..games import Game, Node
from ..games.proofs import cost_of
from ..ledger import PROOF_VERSION, Claim
from ..ledger.seals import seal, unseal
from .files import Location
from .finding import databases
from .reader import Reader
from .strategy import key_of

MOST_OPENERS = 100
_RECORD = "ranking"


class Root(NamedTuple):
    """A tree's first node, and what is proved of it among the trees with that opener."""

    guess: str
    answers: int
    cost: int
    lost: int
    late: int
    weight: int
    lost_weight: int
    lower_bound: int
    optimal: bool

    @classmethod
    def of(cls, node: Node, claim: Claim) -> "Root":
        figures = node.answers, node.cost, node.lost, node.late, node.weight, node.lost_weight
        return cls(node.guess, *figures, claim.bound, claim.optimal)

    def node(self, game: Game) -> Node:
        node = Node(self.guess, self.answers, self.cost, self.lost, self.late, self.weight, self.lost_weight)
        node.claim = Claim(cost_of(node, game.rules.tariff), self.lower_bound, self.optimal)
        return node


class StoredRanking(NamedTuple):
    roots: Sequence[Root]  # best first
    proved: bool  # that they are the best there are, and in order

    def merit(self) -> tuple[bool, int, int, int]:
        """Which of two to keep."""
        lost, cost = sum(root.lost_weight for root in self.roots), sum(root.cost for root in self.roots)
        return self.proved, len(self.roots), -lost, -cost

    def record(self, key: str) -> bytes:
        return seal(key, _RECORD, [self.roots, self.proved])


def ranking_in(reader: Reader, key: str) -> StoredRanking | None:
    """One that is damaged, or rests on older rules, counts as none."""
    unsealed = unseal(key, _RECORD, reader.ranking_records().get(key))
    if not unsealed or unsealed.version != PROOF_VERSION:
        return None
    roots, proved = unsealed.fields
    return StoredRanking(list(map(Root._make, roots)), proved)


def stored_ranking(game: Game, db: Location = None) -> StoredRanking | None:
    """The better of the user's and the shipped one."""
    found = []
    for path in databases(db):
        with Reader.open(path) as reader:
            found.append(ranking_in(reader, key_of(game)))
    return max(filter(None, found), key=StoredRanking.merit, default=None)
