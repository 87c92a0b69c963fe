"""What can be asked of the ledger. A question keeps no bound of its own: each answer is read from the entries."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .book import Ledger
from .claims import Claim, Verdict
from .cost import UNBOUNDED
from .entries import Entry, Fork, Move
from .plans import Array
from .positions import Position


class Question(NamedTuple):
    """Which are the `wanted` best openers, at a start's prices? Trees that cost `ceiling` or more are of no use."""

    ledger: Ledger
    start: Entry
    wanted: int = 1
    ceiling: int = UNBOUNDED

    @property
    def fork(self) -> Fork:
        return self.ledger.fork(self.start)

    @property
    def cutoff(self) -> int:
        """The cost that an opener must beat to matter."""
        return min(self.fork.cutoff(self.wanted), self.ceiling)

    def leaders(self) -> list[Move]:
        return self.fork.leaders(self.wanted)

    def trees(self) -> int:
        return self.fork.trees()

    def is_settled(self) -> bool:
        return not self.fork.unsettled(self.cutoff).any()

    def openers_left(self) -> int:
        """That do not lead, and are not refuted."""
        is_left = self.fork.floors < self.cutoff
        is_left[[move.guess for move in self.leaders()]] = False
        return int(is_left.sum())

    def opener_claim(self, opener: int) -> Claim:
        """For its tree, among the trees that start with it."""
        least_score = int(self.ledger.fork(self._by_score()).floors[opener])
        return self._claim(int(self.fork.costs[opener]), int(self.fork.floors[opener]), least_score)

    def overall_claim(self) -> Claim:
        return self._claim(self.start.cost, self.start.floor, self._by_score().floor)

    def verdict(self) -> Verdict:
        """On the best tree."""
        opener = self.opener_claim(self.fork.leaders(1)[0].guess)
        return Verdict.of(self.overall_claim(), opener, self.openers_left(), version=self.ledger.version)

    def _by_score(self) -> Entry:
        """A floor with fewer losses in it than a tree has says nothing of its score, but these do."""
        return self.ledger.start(self.ledger.tariff.score_only, self.ledger.turns)

    def _claim(self, cost: int, floor: int, least_score: int) -> Claim:
        return Claim.of(self.start.tariff.unpack(cost), self.start.tariff.unpack(floor), least_score)


def part_claims(move: Move) -> Iterator[tuple[Position, Claim]]:
    """For the positions under a move whose trees are part of its own."""
    for part in move.parts:
        yield part.position, Claim.of(part.tariff.unpack(part.cost), part.tariff.unpack(part.floor))
        if part.fork:
            yield from part_claims(part.fork.leaders(1)[0])


class WorstCases(NamedTuple):
    """For each word as an opener, what the starts with deadlines show together."""

    ledger: Ledger
    worst: Array  # the earliest deadline that it is known to meet, or UNBOUNDED
    score: Array  # of its tree for that deadline
    bound: Array  # it meets no earlier deadline than this; UNBOUNDED if it is no opener

    @classmethod
    def of(cls, ledger: Ledger) -> "WorstCases":
        words = len(ledger.setting.words)
        worst, score, bound = np.full((3, words), UNBOUNDED)
        bound[list(ledger.opening[:1]) or slice(None)] = min(len(ledger.setting.answers), 2)
        for deadline in sorted(deadlines_in(ledger), reverse=True):
            start = ledger.start_within(deadline)
            fork, one_loss = ledger.fork(start), start.tariff.one_loss
            meets_it = fork.costs < one_loss
            worst[meets_it], score[meets_it] = deadline, fork.costs[meets_it]
            bound[(fork.floors >= one_loss) & (bound <= deadline)] = deadline + 1
        return cls(ledger, worst, score, bound)

    def leaders(self, wanted: int) -> list[int]:
        with_trees = np.flatnonzero(self.worst < UNBOUNDED)
        return list(with_trees[np.lexsort((self.score[with_trees], self.worst[with_trees]))[:wanted]].tolist())

    def within(self, opener: int) -> Question:
        """The question that has its best tree."""
        return Question(self.ledger, self.ledger.start_within(int(self.worst[opener])))

    def could_beat(self, opener: int) -> Array:
        """For each word, whether it may have a better tree than the opener's best."""
        worst, score = self.worst[opener], self.score[opener]
        could: Array = (self.bound < worst) | ((self.bound == worst) & (self.within(opener).fork.floors < score))
        return could

    def are_the_best(self, leaders: list[int]) -> bool:
        others = self.could_beat(leaders[-1])
        others[leaders] = False
        return not others.any() and all(self.opener_claim(opener).optimal for opener in leaders)

    def opener_claim(self, opener: int) -> Claim:
        return self._with_worst(self.within(opener).opener_claim(opener), opener, int(self.bound[opener]))

    def verdict(self) -> Verdict:
        (best,) = self.leaders(1)
        bound, others = int(self.bound.min()), self.could_beat(best)
        others[best] = False
        overall = self._with_worst(self.within(best).overall_claim(), best, bound)
        return Verdict.of(overall, self.opener_claim(best), int(others.sum()), bound, self.ledger.version)

    def _with_worst(self, claim: Claim, opener: int, bound: int) -> Claim:
        return claim.with_worst(int(self.worst[opener]), int(self.score[opener]), bound)


def deadlines_in(ledger: Ledger) -> list[int]:
    return [turns for tariff, turns in ledger.starts if tariff == ledger.tariff.with_deadline(turns, ledger.turns)]
