"""What may be said of a tree, given what is proved about its position."""

from typing import NamedTuple

from .. import GuesstreeError
from .bounds import EVERY_TURN_ONE, Mass, size_floor
from .cost import Cost, Tariff
from .versions import PROOF_VERSION


class Contradiction(GuesstreeError):
    """A tree costs less than a floor that was held proved."""

    def __init__(self, cost: Cost, floor: Cost) -> None:
        super().__init__(cost, floor)

    def __str__(self) -> str:
        cost, floor = map(_in_words, self.args)
        return f"A tree that scores {cost} beats a proved bound of {floor}, which means damage or a bug."


def _in_words(cost: Cost) -> str:
    return f"{cost.score:,} with {cost.foremost:,} lost" if cost.foremost else f"{cost.score:,}"


def require_consistent(cost: Cost, floor: Cost) -> None:
    if floor > cost:
        raise Contradiction(cost, floor)


class Claim(NamedTuple):
    """A tree's cost, and what is proved about the trees that could be played in its place."""

    cost: Cost
    bound: int  # none whose foremost figure is no higher has a lower score
    optimal: bool  # none costs less
    late_bound: int = 0  # none with the same losses and score takes fewer guesses past the limit

    @classmethod
    def of(cls, cost: Cost, floor: Cost, least_score: int = 0) -> "Claim":
        """`floor` is on the cost of any tree, and `least_score` on the score of any that loses no more games."""
        floor = max(floor, Cost(score=least_score))
        require_consistent(cost, floor)
        require_consistent(Cost(score=cost.score), Cost(score=least_score))
        # A floor with fewer losses in it says nothing of the score of a tree with more.
        bound = max(least_score, floor.score if floor.foremost == cost.foremost else 0)
        return cls(cost, bound, floor == cost, max(floor.late, 0) if floor[:2] == cost[:2] else 0)

    @classmethod
    def unsearched(cls, cost: Cost, tariff: Tariff, answers: Mass, turns: int) -> "Claim":
        """What the number of answers alone proves. Past the limit, only the guesses differ."""
        if turns <= 0:
            return cls.of(cost, cost._replace(late=_fewest_guesses(answers)))
        return cls.of(cost, tariff.size_floor(answers, turns), tariff.score_only.size_floor(answers, turns).score)

    @classmethod
    def with_ties_broken(
        cls, cost: Cost, tariff: Tariff, answers: Mass, turns: int, searched: "Claim | None"
    ) -> "Claim":
        """For a cost that counts its late guesses, from a search that may not have."""
        if searched is None:
            return cls.of(cost, tariff._replace(breaks_ties=True).size_floor(answers, turns))
        return searched if searched.cost == cost else cls.of(cost, searched.floor, searched.bound)

    @property
    def floor(self) -> Cost:
        return self.cost if self.optimal else Cost(score=self.bound)

    def informed_by(self, other: "Claim") -> "Claim":
        """Take in what is proved beside another tree for the same position."""
        bound = max(self.bound, other.bound) if self.cost.foremost <= other.cost.foremost else self.bound
        return self.of(self.cost, max(self.floor, other.floor), bound)

    def with_worst(self, worst: int, score: int, worst_bound: int) -> "Claim":
        """From a claim among the trees that meet a deadline, to the `worst` objective's for one of them."""
        floor = Cost(worst, self.floor.score) if worst_bound == worst else Cost(worst_bound)
        return self.of(Cost(worst, score), floor, self.bound)

    def for_part(self, part: "Claim") -> "Claim":
        """A subtree can be bettered by no more than its whole tree can."""
        if self.optimal:
            return self.of(part.cost, part.cost)
        bound = part.cost.score - (self.cost.score - self.bound)
        return part if bound <= part.bound else self.of(part.cost, part.floor, bound)

    def fewest_guesses(self, answers: Mass, lost: int, turns: int, limit: int) -> int:
        """A bound on the guesses as played, for all play whose lost games weigh `lost` at most.

        A lost game scores the limit twice, and takes at least one guess over it.
        """
        any_score = self.bound - lost * (limit - 1)
        same_score = self.bound - lost * limit + self.late_bound
        # With one turn or none, the losses decide the score.
        return max(_fewest_guesses(answers), any_score, same_score if turns <= 1 else min(same_score, any_score + 1))


def _fewest_guesses(answers: Mass) -> int:
    return size_floor(EVERY_TURN_ONE, answers, 0, answers.size)


class Verdict(NamedTuple):
    """The claims for a whole tree."""

    overall: Claim
    opener: Claim  # among the trees with its opener
    openers_left: int  # others that are not refuted
    worst_bound: int = 1  # every tree has a game of at least this many guesses
    version: int = PROOF_VERSION  # of the oldest rules that these claims rest on

    @classmethod
    def of(
        cls, overall: Claim, opener: Claim, openers_left: int, worst_bound: int = 1, version: int = PROOF_VERSION
    ) -> "Verdict":
        return cls(overall, opener.informed_by(overall), 0 if overall.optimal else openers_left, worst_bound, version)

    def informed_by(self, other: "Verdict", same_opener: bool) -> "Verdict":
        """Take in the verdict on a tree that is no better."""
        overall = self.overall.informed_by(other.overall)
        opener = self.opener.informed_by(other.opener) if same_opener else self.opener
        left = min(self.openers_left, other.openers_left + (not same_opener))
        # A whole proof needs nothing from the other.
        whole_proofs = [each.version for each in (self, other) if each.overall.optimal]
        version = max(whole_proofs, default=min(self.version, other.version))
        return self.of(overall, opener, left, max(self.worst_bound, other.worst_bound), version)
