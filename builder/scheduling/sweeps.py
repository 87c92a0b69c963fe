"""A *sweep* tries the guesses of a fork without following them, a batch at a time. It chooses each next batch."""

import math
from typing import NamedTuple

import numpy as np

from ...jit.pointers import Array
from ...ledger import LOSSES_ONLY, UNBOUNDED
from ...ledger.entries import Entry, Fork
from ..tables.feedback import WORK_A_PAIR
from .batches import Batch, Swept, count, explore, refute
from .pace import Pace, Tally
from .tuning import Tuning


class Terms(NamedTuple):
    """What a sweep has to work with just now."""

    fork: Fork
    floor: int
    cutoff: int
    order: Array  # of promise
    jobs: int
    has_idle_workers: bool
    seconds: float  # of all the workers, until the time limit; infinite if no bound is wanted short of the cutoff
    share: float  # of that time


class Sweep:
    def __init__(self, tuning: Tuning, entry: Entry, words: int) -> None:
        self._tuning, self._position, self._tariff = tuning, entry.position, entry.tariff
        # A guess is cheaper to settle in one task than by following it, so it may have more than a position.
        self._most_work = tuning.growth * tuning.longest_work
        self.is_busy = np.zeros(words, bool)
        self._is_counted = np.zeros(words, bool)
        self._counts = Tally()

        self.pace = Pace(tuning)
        self._shuffled = np.random.default_rng(0).permutation(words).astype(np.int32)
        self._outlasted = np.zeros(words, np.int64)  # [guess]: the allowance that was too little for the goal

        self.losses = Tally()
        self._survived = np.zeros(words, np.int64)  # [guess]: the allowance that showed no game that it must lose
        self._widths = np.zeros(words, np.int64)  # [guess]: of its next narrow search

    @property
    def survivors(self) -> Array:
        """For each guess, whether it has outlasted a search for a game that it must lose."""
        return self._survived > 0

    def _free(self, is_wanted: Array, fork: Fork) -> Array:
        """Those that no task has, and that have no tasks of their own."""
        is_free: Array = is_wanted & ~self.is_busy
        is_free[list(fork.followed)] = False
        return is_free

    def _batch_size(self, tally: Tally, ready: int, jobs: int) -> int:
        """Small at first, while the time for a guess is not known, and at the end, so that all workers end together."""
        return min(tally.settled + 1, math.ceil(ready / (self._tuning.growth * jobs)))

    def finish(self, batch: Batch, swept: Swept) -> None:
        self.is_busy[batch.guesses] = False
        if batch.method is count:
            self._is_counted[swept.tried] = True
            self._counts.add(swept)
        elif batch.method is explore:
            self._widths[swept.tried] = 2 * batch.width
        elif batch.tariff == LOSSES_ONLY:
            self._survived[swept.outlasting] = batch.allowance
            self.losses.add(swept)
        elif self.pace.lowered_goal in (None, batch.goal):
            self._outlasted[swept.outlasting] = batch.allowance
            self.pace.count(swept)

    # While it is not known whether any guess wins every game

    def may_win_every_game(self, fork: Fork) -> Array:
        """For each guess that is free, whether that is still unknown."""
        return self._free((fork.floors < self._tariff.one_loss) & (fork.costs >= self._tariff.one_loss), fork)

    def to_find_losses(self, terms: Terms) -> Batch | None:
        """Most guesses are soon shown to lose a game. The likeliest winners go first, and survivors get more after."""
        ready = terms.order[self.may_win_every_game(terms.fork)[terms.order]]
        if (survived := int(self._survived[ready].min(initial=UNBOUNDED))) > self._most_work:
            return None
        ready, tuning = ready[self._survived[ready] == survived], self._tuning
        guesses = ready[: self._batch_size(self.losses, len(ready), terms.jobs)]
        allowance = max(1 + tuning.first_work // tuning.growth, tuning.growth * survived)
        return Batch(refute, self._position, LOSSES_ONLY, guesses, LOSSES_ONLY.one_loss, allowance, tuning.first_work)

    def to_find_a_winner(self, terms: Terms) -> Batch | None:
        """Narrow searches under the survivors. Each width is tried on twice as many of the likeliest guesses."""
        ranks = np.flatnonzero((self.may_win_every_game(terms.fork) & self.survivors)[terms.order])
        for_rank = 2 ** np.ceil(np.log2(ranks / 2 + 1)).astype(np.int64)
        widths = np.maximum(self._widths[terms.order[ranks]], for_rank)
        if (width := int(widths.min(initial=UNBOUNDED))) >= len(terms.order):
            return None
        ready, tuning = terms.order[ranks[widths == width]], self._tuning
        guesses, goal = ready[: math.ceil(len(ready) / terms.jobs)], LOSSES_ONLY.one_loss
        allowance = tuning.growth * self._most_work
        return Batch(explore, self._position, LOSSES_ONLY, guesses, goal, allowance, tuning.first_work, width)

    # Against a cutoff

    def to_refute(self, terms: Terms) -> Batch | None:
        """A guess that runs out gets more, once those before it in the order have had their share.

        One that needs too much, or that could busy idle workers, is left to be followed.
        """
        tuning, (goal, order) = self._tuning, self._goal_and_order(terms)
        is_ready = terms.fork.unsettled(goal) & (self._outlasted <= (0 if terms.has_idle_workers else self._most_work))
        # A followed guess works towards the cutoff, and might hold a lower bound back.
        is_ready = self._free(is_ready, terms.fork) if goal == terms.cutoff else is_ready & ~self.is_busy
        if not len(ranks := np.flatnonzero(is_ready[order])):
            return None
        too_little = np.maximum(self._outlasted[order[ranks]], min(self.pace.tally.usual_work(), self._most_work))
        allowances = np.maximum(tuning.growth * too_little, tuning.first_work)
        first = int(np.argmin(allowances * (ranks + 1.0)))
        alike = ranks[first:][allowances[first:] == allowances[first]]
        guesses = order[alike[: self._batch_size(self.pace.tally, len(ranks), terms.jobs)]]
        return Batch(refute, self._position, self._tariff, guesses, goal, int(allowances[first]), tuning.first_work)

    def _goal_and_order(self, terms: Terms) -> tuple[int, Array]:
        pace, floor, cutoff = self.pace, terms.floor, terms.cutoff
        if terms.seconds == math.inf or self._tariff.losses(floor) < self._tariff.losses(cutoff):
            return cutoff, terms.order
        if pace.lowered_goal is not None and not floor < pace.lowered_goal < cutoff:
            pace.begin_a_pass()
        if pace.is_in_reach is None:
            left = int(np.count_nonzero(terms.fork.floors < (pace.lowered_goal or cutoff)))
            # All other work ends as a proof nears, so that may count on all the time.
            seconds = terms.seconds * terms.share if pace.lowered_goal else terms.seconds
            if left and seconds > 0 and pace.review(left, seconds, floor, cutoff):
                self._outlasted[:] = 0
        if pace.is_in_reach is None:  # a pace is judged from a fair sample
            return pace.lowered_goal or cutoff, self._shuffled
        # A proof that is in reach starts with the likeliest rivals, and any other with the quickest to rule out.
        return cutoff, terms.order if pace.is_in_reach else terms.order[::-1]

    def to_count(self, terms: Terms) -> Batch | None:
        """The lowest floors first, as far as the lowest that has been counted: no other can raise the bound."""
        floors, work = terms.fork.floors, self._tuning.first_work
        useful = floors[self._is_counted].min(initial=terms.cutoff)
        guesses = np.flatnonzero((floors < useful) & ~self.is_busy).astype(np.int32)
        # The bound moves only when all that hold it down are counted. They differ only in whether they can win at once.
        holding_it_down = np.count_nonzero(floors <= terms.floor + self._tariff.one_point)
        is_in_time = holding_it_down * self._counts.seconds <= self._counts.settled * terms.seconds * terms.share
        if not len(guesses) or (self._counts.settled and not is_in_time):
            return None
        lowest = np.argsort(floors[guesses], kind="stable")[: 1 + work // (WORK_A_PAIR * len(self._position.answers))]
        return Batch(count, self._position, self._tariff, guesses[lowest], UNBOUNDED, work, work)
