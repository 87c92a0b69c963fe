"""What play costs, and how a cost is packed into the one integer that a search adds up."""

from functools import lru_cache
from typing import NamedTuple

from .bounds import Mass, Prices, size_floor

UNBOUNDED = 1 << 60  # packed: the cost of having no tree
MOST_WEIGHT = 10_000_000  # of a game's answers together, so that any score fits its part of a packed cost


class Cost(NamedTuple):
    """From a position on, summed over its answers by their weights. Costs compare as the objective does."""

    foremost: int = 0  # what the objective puts before the score, if anything: see `objectives`
    score: int = 0  # guesses within the limit, and the limit again for each lost game
    late: int = 0  # guesses past the limit, where they break ties; else 0


class Tariff(NamedTuple):
    """Prices for a search. Its foremost figure is the weight of the games that miss a deadline, as a rule the limit."""

    limit: int
    counts_losses: bool
    breaks_ties: bool = False
    grace: int = 0  # turns past the limit before a game counts among the losses

    def with_deadline(self, deadline: int, turns: int) -> "Tariff":
        """Losses are the games that take more guesses than that. For the rest, the limit comes after `turns`."""
        grace = max(deadline - turns, 0)
        return Tariff(self.limit if grace else deadline, counts_losses=True, grace=grace)

    @property
    def score_only(self) -> "Tariff":
        return Tariff(self.limit, counts_losses=False, grace=self.grace)

    @property
    def one_loss(self) -> int:
        """Packed. It is over twice any score."""
        return 1 << 44 if self.breaks_ties else 1 << 32

    @property
    def one_point(self) -> int:
        """Packed. It is over twice any count of late guesses."""
        return 1 << 23 if self.breaks_ties else 1

    @property
    def prices(self) -> Prices:
        return self._prices_in(self.one_loss, self.one_point)

    def _prices_in(self, one_loss: int, one_point: int) -> Prices:
        lost_game = one_loss if self.counts_losses else 0
        penalty = self.limit * one_point
        overtime = 1 if self.breaks_ties else 0
        at_the_deadline = lost_game + overtime + (0 if self.grace else penalty)
        return Prices(one_point, at_the_deadline, overtime, self.grace, penalty, lost_game)

    def pack(self, cost: Cost) -> int:
        return min(cost.foremost * self.one_loss + cost.score * self.one_point + cost.late, UNBOUNDED)

    def unpack(self, packed: int) -> Cost:
        """A floor may lie between costs, as one loss less five guesses does, so each figure is rounded."""
        lost = self.losses(packed)
        rest = packed - lost * self.one_loss
        score = (rest + self.one_point // 2) // self.one_point
        return Cost(lost, score, rest - score * self.one_point)

    def losses(self, packed: int) -> int:
        """This also takes an array."""
        return (packed + self.one_loss // 2) // self.one_loss

    def cost(self, lost: int, score: int, late: int = 0) -> Cost:
        return Cost(lost if self.counts_losses else 0, score, late)

    @lru_cache(maxsize=4096)  # noqa: B019 (a tariff is four numbers)
    def size_floor(self, mass: Mass, turns: int, most_groups: int | None = None) -> Cost:
        """In units wide enough for any weights."""
        loss, point = 1 << 128, 1 << 64
        lost, rest = divmod(size_floor(self._prices_in(loss, point), mass, turns, most_groups or mass.size), loss)
        return Cost(lost, *divmod(rest, point))

    def can_break_ties(self, mass: Mass) -> bool:
        """Whether all three figures of a cost fit one integer."""
        return mass.weight < 1 << 15 and 2 * self.limit * mass.weight < 1 << 20 and mass.weight * mass.size <= 1 << 22


# Every guess before the deadline is free, so any tree that meets it is as good as another.
LOSSES_ONLY = Tariff(0, counts_losses=True, grace=1 << 30)
