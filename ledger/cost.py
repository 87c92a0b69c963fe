"""What play costs, and how a cost becomes the one integer that kernels add up."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .bounds import Mass, Prices, price, size_floor

PACKED_UNBOUNDED = 1 << 60
MOST_WEIGHT = 10_000_000  # of a game's answers together, so that any score fits its part of a packed cost


class Cost(NamedTuple):
    """From a position on, summed over its answers by their weights. Costs compare as the objective does."""

    lost: int = 0  # games, where the objective puts them first; for a whole tree under `worst`, its longest game
    score: int = 0  # guesses within the limit, and the limit again for each lost game
    late: int = 0  # guesses past the limit, where they break ties; else 0

    @classmethod
    def total(cls, costs: Iterable["Cost"]) -> "Cost":
        return min(cls(*map(sum, zip(*costs, strict=True))), UNBOUNDED)


UNBOUNDED = Cost(lost=1 << 40)  # the cost of having no tree yet
ONE_LOSS = Cost(lost=1)


class Tariff(NamedTuple):
    """An objective, as prices."""

    limit: int
    counts_losses: bool
    breaks_ties: bool = False
    grace: int = 0  # turns past the limit before a game counts among the losses

    @classmethod
    def losses_only(cls, deadline: int) -> "Tariff":
        """Guesses are free, so any tree that meets the deadline is as good as another."""
        return cls(0, counts_losses=True, grace=deadline + 1)

    def with_deadline(self, deadline: int, turns: int) -> "Tariff":
        """Losses are the games that take more guesses than that. For the rest, the limit comes after `turns`."""
        grace = max(deadline - turns, 0)
        return Tariff(self.limit if grace else deadline, counts_losses=True, grace=grace)

    @property
    def _units(self) -> tuple[int, int]:
        """Of a lost game and of a point of score. Each is over twice all that the next figure can come to."""
        return (1 << 44, 1 << 23) if self.breaks_ties else (1 << 32, 1)

    @property
    def prices(self) -> Prices:
        return self._prices_in(*self._units)

    def _prices_in(self, loss: int, point: int) -> Prices:
        loss, penalty, late = self.counts_losses * loss, self.limit * point, int(self.breaks_ties)
        return Prices(point, loss + penalty * (not self.grace) + late, late, self.grace, penalty, loss)

    @property
    def score_only(self) -> "Tariff":
        return Tariff(self.limit, counts_losses=False, grace=self.grace)

    def pack(self, cost: Cost) -> int:
        loss, point = self._units
        return min(cost.lost * loss + cost.score * point + cost.late, PACKED_UNBOUNDED)

    def unpack(self, packed: int) -> Cost:
        """A floor may lie between costs, as one loss less five guesses does, so each figure is rounded."""
        if packed >= PACKED_UNBOUNDED:
            return UNBOUNDED
        loss, point = self._units
        lost = (packed + loss // 2) // loss
        score = (packed - lost * loss + point // 2) // point
        return Cost(lost, score, packed - lost * loss - score * point)

    def cost(self, lost: int, score: int, late: int = 0) -> Cost:
        return Cost(lost * self.counts_losses, score, late)

    def turn_cost(self, weight: int, turns: int) -> Cost:
        """Of the next turn alone."""
        return self.unpack(weight * price(self.prices, turns))

    @lru_cache(maxsize=4096)  # noqa: B019 (a tariff is three numbers)
    def size_floor(self, mass: Mass, turns: int, most_groups: int | None = None) -> Cost:
        """In units wide enough for any weights."""
        loss, point = 1 << 128, 1 << 64
        lost, rest = divmod(size_floor(self._prices_in(loss, point), mass, turns, most_groups or mass.size), loss)
        return Cost(lost, *divmod(rest, point))

    def can_break_ties(self, mass: Mass) -> bool:
        """Whether all three figures of a cost fit one integer."""
        return mass.weight < 1 << 15 and 2 * self.limit * mass.weight < 1 << 20 and mass.weight * mass.size <= 1 << 22
