"""What makes one tree better than another. `builder.scheduling.stages` has each objective's search."""

from typing import ClassVar

from .cost import Cost, Tariff


class Objective:
    name: ClassVar[str]
    has_deadline: ClassVar[bool] = False  # whether a tree's claims speak of trees whose longest game is no longer

    def tariff(self, limit: int) -> Tariff:
        return Tariff(limit, counts_losses=False)

    def rank(self, lost_weight: int, score: int, worst: int) -> Cost:
        """Of a whole tree. Lower is better."""
        raise NotImplementedError

    def better(self, weighted: bool) -> str:
        """What a better strategy would do, to follow "no strategy"."""
        raise NotImplementedError


class Wins(Objective):
    """The weight of the lost games is foremost."""

    name = "wins"

    def tariff(self, limit: int) -> Tariff:
        return Tariff(limit, counts_losses=True)

    def rank(self, lost_weight: int, score: int, worst: int) -> Cost:
        return Cost(lost_weight, score)

    def better(self, weighted: bool) -> str:
        less = "less weight" if weighted else "less"
        return f"loses {less}, or loses as little with a lower score"


class Score(Objective):
    name = "score"

    def rank(self, lost_weight: int, score: int, worst: int) -> Cost:
        return Cost(0, score)

    def better(self, weighted: bool) -> str:
        return "has a lower score"


class Worst(Objective):
    """The longest game is foremost. That is no sum over the answers, so its tariff prices only the score."""

    name = "worst"
    has_deadline = True

    def rank(self, lost_weight: int, score: int, worst: int) -> Cost:
        return Cost(worst, score)

    def better(self, weighted: bool) -> str:
        return "takes fewer guesses at worst, or as few with a lower score"


OBJECTIVES: dict[str, Objective] = {each.name: each for each in (Wins(), Score(), Worst())}
