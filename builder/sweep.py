"""Raising the floors of the openers that do not lead: to the leader's cost, or as far as time allows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from ..ledger import Cost
from ..ledger.entries import Ledger
from .complete import Refuted, whole_table
from .kernels.pointers import Array
from .problem import Problem
from .tables import Stopped, fits
from .workers import Alarm, Crew

_SAMPLE = 24  # openers that a pass's work is projected from, at least
_PROMISING, _PROMISING_SHARE = 32, 0.3  # openers that are refuted in full before a bound is raised; of its time
_MARGIN = 0.06  # of the time, for a projection that is too low
_STAGES = 4  # of a pass for the bound
_RUNGS = 6  # halvings, in the search for a goal that the work runs to
_LEAST_GAIN = 10  # a pass for the bound must close this fraction of the gap
_LONG_PROOF, _FIRST_BOUND_SHARE = 100, 0.05  # seconds; and of those, for raising the bound first
_COUNTING_SHARE, _LAST_COUNTING_SHARE = 0.3, 0.6  # of the time limit; and at once, of the time left
_FIRST_SECONDS = 20  # in which counting waits for the tree
_TASK_WORK = 20_000_000
_SECONDS_A_CELL = 6e-9  # until it is measured
_CELLS_A_TASK = 20_000_000


def can_refute(problem: Problem) -> bool:
    return fits(problem, len(problem.root.answers), len(problem.words))


def refute(problem: Problem, alarm: Alarm, openers: Array, goal: Cost, allowance: int) -> Refuted | None:
    """A task."""
    with suppress(Stopped):
        return whole_table(problem, alarm.flag).refute(problem.root, alarm.flag, openers, goal, allowance)
    return None


def count_groups(problem: Problem, alarm: Alarm, openers: Array) -> Array:
    """A task: the groups that each opener makes, as far as the alarm allows."""
    return problem.count_groups(openers, problem.root.answers, alarm.flag)


class _Outcome(NamedTuple):
    tried: int
    short: int  # of those, the openers whose allowance ran out before the goal
    work: int


class Sweep:
    """`order` has every opener, most promising first."""

    def __init__(self, problem: Problem, ledger: Ledger, crew: Crew, order: Array) -> None:
        self._problem, self._ledger, self._crew, self._order = problem, ledger, crew, order
        self._dice = np.random.default_rng(0)
        self._counted_cap = len(problem.root.answers) + 1
        self._seconds_a_count = _SECONDS_A_CELL * len(problem.root.answers) / crew.jobs
        self._seconds_for_counting = _COUNTING_SHARE * crew.alarm.left()
        self._work_an_opener: float | None = None

    def work_to_a_proof(self) -> float | None:
        """A rough figure, where a sample has given one."""
        return self._work_an_opener and self._work_an_opener * self._ledger.openers_left()

    def advance(self, proof_seconds: float, bound_seconds: float) -> None:
        """Refute every other opener if that looks like `proof_seconds` at most. Else raise the bound.

        Where the time would hardly move the bound, it goes to part of the proof, which a later build carries on.
        """
        problem, ledger, alarm = self._problem, self._ledger, self._crew.alarm
        wants_a_bound = ledger.wanted == 1 and ledger.cutoff < ledger.ceiling
        # Floors with fewer losses in them than the leader has would bound nothing.
        for_bounds = problem.by_score if ledger.cutoff.lost and wants_a_bound else problem
        if not can_refute(problem):
            began = alarm.elapsed()
            seconds = began if began > _FIRST_SECONDS else bound_seconds  # a later round may come too late
            self._count(min(seconds, self._seconds_for_counting, _LAST_COUNTING_SHARE * alarm.left()))
            self._seconds_for_counting -= alarm.elapsed() - began
        elif self._is_within(problem, ledger.cutoff, self._work_in(proof_seconds)):
            seconds = (self.work_to_a_proof() or 0) / self._crew.work_a_second()
            if wants_a_bound and _LONG_PROOF < seconds < alarm.left() / 2:  # it holds the bound still until its end
                self._raise_bound(for_bounds, _FIRST_BOUND_SHARE * seconds)
            self._prove(2 * self._work_in(proof_seconds))
        elif not wants_a_bound:
            self._prove(self._work_in(bound_seconds))
        else:
            if ledger.leaders_are_proved():  # a better opener, if there is one, is among the first few
                work, promising = self._work_in(_PROMISING_SHARE * bound_seconds), self._under(problem, ledger.cutoff)
                began = alarm.elapsed()
                self._run(problem, promising[:_PROMISING], None, work / 4, work, self._crew.jobs)
                bound_seconds -= alarm.elapsed() - began
            raised = self._raise_bound(for_bounds, bound_seconds)
            if not raised and ledger.leaders_are_proved():
                self._prove(self._work_in(bound_seconds))
        ledger.forget_poor_trees()

    def _work_in(self, seconds: float) -> float:
        return seconds * self._crew.work_a_second()

    def _under(self, problem: Problem, goal: Cost) -> Array:
        return self._order[self._ledger.under(goal, problem.tariff)[self._order]]

    def _prove(self, work: float) -> None:
        """An opener whose floor is far nearer than the others' outlasted an earlier pass, and must not hold them up."""
        if len(openers := self._under(self._problem, self._ledger.cutoff)):
            shortfall = self._problem.tariff.pack(self._ledger.cutoff) - self._ledger.floors[openers]
            self._pass(self._problem, openers[np.argsort(8 * shortfall < shortfall.max(), kind="stable")], None, work)

    def _raise_bound(self, problem: Problem, seconds: float) -> bool:
        """The bound moves only when the last opener does, so a pass that falls behind lowers its goal."""
        alarm, bound, cost = self._crew.alarm, self._ledger.verdict().overall.bound, self._ledger.cutoff.score
        end, goal = alarm.elapsed() + seconds, None
        for stages_left in range(_STAGES, 0, -1):
            # Later stages may eat into the margin.
            seconds = min(end - alarm.elapsed() + seconds * _MARGIN * bool(goal), alarm.left() * (1 - _MARGIN))
            if not (goal and self._is_within(problem, goal, self._work_in(seconds))):
                least = bound + 1 + (cost - bound) // _LEAST_GAIN * (not goal)
                if not (goal := self._highest_goal(problem, least, goal.score if goal else cost + 1, seconds)):
                    return False
            if len(openers := self._dice.permutation(self._under(problem, goal))):
                self._pass(problem, openers[: 1 + len(openers) // stages_left], goal, 2 * self._work_in(seconds))
        return True

    def _highest_goal(self, problem: Problem, least: int, too_high: int, seconds: float) -> Cost | None:
        goal = None
        for _ in range(_RUNGS):
            if least < too_high:
                middle = (least + too_high) // 2
                if self._is_within(problem, Cost(score=middle), self._work_in(seconds)):
                    least, goal = middle + 1, Cost(score=middle)
                else:
                    too_high = middle
        return goal

    def _is_within(self, problem: Problem, goal: Cost, work: float) -> bool:
        """Whether a pass to the goal looks like that much work at most. What the sample proves is kept."""
        openers = self._under(problem, goal)
        if len(openers) <= 4 * _SAMPLE:
            return True
        size = max(_SAMPLE, len(openers) // 200)
        fair_share, sample = work / len(openers), self._dice.choice(openers, size, replace=False)
        outcome = self._run(problem, sample, goal, 6 * fair_share, 1.5 * size * fair_share, size // 6)
        if goal == self._ledger.cutoff and outcome.tried:
            self._work_an_opener = outcome.work / outcome.tried if 3 * outcome.short <= outcome.tried else None
        return outcome.tried >= size - 2 and outcome.work * (1 + 6 * outcome.short / size) <= size * fair_share

    def _pass(self, problem: Problem, openers: Array, goal: Cost | None, work: float) -> None:
        """With no goal, it is whatever the leaders cost at the time."""
        patience = 4 * self._crew.jobs
        self._run(problem, openers, goal, work / min(16 * patience, len(openers)), work, patience)

    def _run(
        self, problem: Problem, openers: Array, goal: Cost | None, allowance: float, work: float, patience: int
    ) -> _Outcome:
        """Try each opener, until the work is spent or more than `patience` of them have outlasted the allowance."""
        ledger, tried, short, spent = self._ledger, 0, 0, 0
        waiting = [openers]

        def tasks() -> Iterator[tuple[tuple[Array, Cost], Callable[[], Refuted | None]]]:
            while len(waiting[-1]) and spent <= work and short <= patience:
                share = -(-len(waiting[-1]) // (4 * self._crew.jobs))
                count = max(1, min(_TASK_WORK * tried // max(spent, 1), tried, share))
                chosen, waiting[-1], aim = waiting[-1][:count], waiting[-1][count:], goal or ledger.cutoff
                yield (chosen, aim), partial(refute, problem, self._crew.alarm, chosen, aim, int(allowance))

        while waiting:
            unreached = []
            for (chosen, aim), refuted in self._crew.run(tasks()):
                if refuted:
                    done, found = refuted.floors.guesses, refuted.found
                    if found.plan is not None and problem is self._problem:
                        ledger.record_tree(found.cost, found.plan)
                    ledger.record_floors(refuted.floors)
                    short += int((refuted.floors.packed < problem.tariff.pack(aim)).sum()) - (found.plan is not None)
                    tried, spent = tried + len(done), spent + found.work
                    unreached += [chosen[len(done) :]] * (len(done) < len(chosen))
            waiting = [np.concatenate(unreached)] if unreached and not self._crew.alarm.has_rung() else []
        self._crew.count_work(spent)
        return _Outcome(tried, short, spent)

    def _count(self, seconds: float) -> None:
        """With no table to search on, an opener's own number of groups gives its floor. The highest caps go first."""
        problem, alarm, size = self._problem, self._crew.alarm, len(self._problem.root.answers)
        end, caps = alarm.elapsed() + seconds, problem.group_caps
        winning_at_once = problem.tariff.prices.guess * problem.setting.mass_of(problem.root).heaviest
        for cap in np.unique(caps[caps < self._counted_cap])[::-1]:
            openers, began = np.flatnonzero(caps == cap).astype(np.int32), alarm.elapsed()
            # The bound moves only when all openers with the highest cap are counted, or were in an earlier build.
            openers = openers[self._ledger.floors[openers] <= self._ledger.floors.min() + winning_at_once]
            if alarm.has_rung() or began + len(openers) * self._seconds_a_count > end:
                return
            runs = filter(len, np.array_split(openers, 1 + size * len(openers) // _CELLS_A_TASK))
            for run, groups in self._crew.run((run, partial(count_groups, problem, alarm, run)) for run in runs):
                self._ledger.record_group_counts(run[: len(groups)], groups)
            self._counted_cap = cap
            if len(openers):
                self._seconds_a_count = (alarm.elapsed() - began) / len(openers)
