"""The goal of a sweep: the cutoff if the time will run to it, and else the highest floor that every guess can reach."""

import math

from .batches import Swept
from .tuning import Tuning


class Tally:
    """Of the tries at one goal."""

    def __init__(self) -> None:
        self.settled = 0
        self.refuted = 0  # of those
        self.failures = 0
        self.seconds = 0.0
        self._work = 0

    def add(self, swept: Swept) -> None:
        self.settled += len(swept.tried) - len(swept.outlasting)
        self.refuted += swept.refuted
        self.failures += len(swept.outlasting)
        self.seconds += swept.seconds
        self._work += swept.work

    def usual_work(self) -> int:
        """Tries that ran out count too, so allowances soon grow to what most guesses need."""
        return self._work // (self.settled + self.failures + 1)

    def work_to_refute_one(self) -> float:
        """Hoping that the next try does."""
        return (self._work + 1) / (self.refuted + 1)

    def success_rate(self) -> float:
        """Hoping that the next try succeeds."""
        return (self.settled + 1) / (self.settled + self.failures + 1)


class Pace:
    """A bound moves only when the last guess does, so the goal comes down whenever a pass is not on course."""

    def __init__(self, tuning: Tuning) -> None:
        self._tuning = tuning
        self.lowered_goal: int | None = None
        self.is_in_reach: bool | None = None  # whether the cutoff is, once that is clear; the goal then stays there
        self.tally = Tally()
        self.at_the_cutoff = Tally()  # in all passes
        self._settled_at_higher_goals = 0  # in this pass
        self._is_timed = False

    def hope(self) -> float:
        """That more work will raise a bound. While the goal may yet come down, failures are no reason to stop."""
        return 1.0 if self._is_timed and self.is_in_reach is None else self.tally.success_rate()

    def count(self, swept: Swept) -> None:
        self.tally.add(swept)
        if self.lowered_goal is None:
            self.at_the_cutoff.add(swept)

    def begin_a_pass(self) -> None:
        self._aim_at(None)
        self._settled_at_higher_goals = 0

    def _aim_at(self, goal: int | None) -> None:
        self.lowered_goal = goal
        self._settled_at_higher_goals += self.tally.settled
        self.tally = Tally()

    def review(self, left: int, seconds: float, floor: int, cutoff: int) -> bool:
        """So many guesses are under the goal, and have that long. Tell whether the goal has changed."""
        self._is_timed = True
        tuning, settled, taken = self._tuning, self.tally.settled, self.tally.seconds
        fair_share = tuning.time_used * seconds / left
        slack = math.sqrt(left)  # the time for one guess varies widely, so a pass may fall this many behind
        if taken <= (settled + slack) * fair_share:
            if self.lowered_goal is None and settled >= slack and 2 * taken < settled * fair_share:
                self.is_in_reach = True
            return False
        doublings = math.log2(1 + taken / (max(settled, 1) * fair_share))
        goal = (self.lowered_goal or cutoff) - math.ceil((cutoff - floor) * tuning.goal_step * doublings)
        is_mostly_done = self._settled_at_higher_goals + settled > left
        if goal > floor + (cutoff - floor) * tuning.least_gain or (is_mostly_done and goal > floor):
            self._aim_at(goal)
        else:
            self._aim_at(None)
            self.is_in_reach = False
        return True
