"""What play costs, and how a cost becomes the one integer that kernels add up."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .bounds import Prices, guess_floor, price, size_floor

PACKED_UNBOUNDED = 1 << 60
MOST_TIES_BROKEN = 2048  # answers; with more, three figures do not fit one integer


class Cost(NamedTuple):
    """Summed over a position's answers, from that position on. Costs compare as the objective does."""

    lost: int = 0  # games, where the objective puts them first; else 0
    score: int = 0  # guesses within the limit, and the limit again for each lost game
    late: int = 0  # guesses past the limit, where they break ties; else 0

    @classmethod
    def total(cls, costs: Iterable["Cost"]) -> "Cost":
        return min(cls(*map(sum, zip(*costs, strict=True))), UNBOUNDED)


UNBOUNDED = Cost(lost=1 << 40)  # the cost of having no tree yet


class Tariff(NamedTuple):
    """An objective, as prices."""

    limit: int
    counts_losses: bool
    breaks_ties: bool = False

    @property
    def _units(self) -> tuple[int, int]:
        """Of a lost game and of a point of score. Each is over twice all that the next figure can come to."""
        return (1 << 44, 1 << 23) if self.breaks_ties else (1 << 32, 1)

    @property
    def prices(self) -> Prices:
        late = int(self.breaks_ties)
        return Prices(self.pack(Cost(score=1)), self.pack(Cost(int(self.counts_losses), self.limit, late)), late)

    @property
    def score_only(self) -> "Tariff":
        return Tariff(self.limit, counts_losses=False)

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

    def turn_cost(self, size: int, turns: int) -> Cost:
        """Of the next turn alone."""
        return self.unpack(size * price(self.prices, turns))

    def outsider_floor(self, size: int, turns: int) -> Cost:
        """For any guess that is not one of the answers."""
        return self.unpack(guess_floor(self.prices, size, turns, size, is_member=False))

    @lru_cache(maxsize=4096)  # noqa: B019 (a tariff is three numbers)
    def size_floor(self, size: int, turns: int, most_groups: int | None = None) -> Cost:
        return self.unpack(size_floor(self.prices, size, turns, most_groups or size))
