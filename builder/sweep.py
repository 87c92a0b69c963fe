"""Raising the floors of the openers that do not lead: to the leader's cost, or as far as time allows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from ..ledger import Cost
from ..ledger.entries import Ledger
from .kernels.pointers import Array
from .problem import Problem
from .tables import Refuted, Stopped, fits, whole_table
from .workers import Alarm, Crew

_SAMPLE = 24  # openers that a pass's work is projected from
_RUNGS = 5  # halvings, in the search for a goal that the work runs to
_LEAST_GAIN = 10  # a pass for the bound must close this fraction of the gap
_TASK_WORK = 20_000_000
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
    counts = [np.empty(0, np.int32)]
    for _, _, groups in problem.spelling.feedback_ids(openers, problem.root.answers):
        counts.append(groups)
        if alarm.flag[0]:
            break
    return np.concatenate(counts)


class _Outcome(NamedTuple):
    tried: int
    short: int  # of those, the openers whose allowance ran out before the goal
    work: int


class Sweep:
    """`order` has every opener, most promising first."""

    def __init__(self, problem: Problem, ledger: Ledger, crew: Crew, order: Array) -> None:
        self._problem, self._ledger, self._crew, self._order = problem, ledger, crew, order
        self._dice = np.random.default_rng(0)
        self._uncounted = order
        self._work_an_opener: float | None = None

    def work_to_a_proof(self) -> float | None:
        """A rough figure, where a sample has given one."""
        return self._work_an_opener and self._work_an_opener * self._ledger.openers_left()

    def advance(self, proof_work: float, bound_work: float) -> None:
        """Refute every other opener if that looks like `proof_work` at most. Else spend `bound_work` on the bound.

        Where so much would hardly move the bound, it goes to part of the proof, which a later build carries on.
        """
        problem, ledger = self._problem, self._ledger
        if not can_refute(problem):
            self._count(bound_work)
        elif self._is_within(problem, ledger.cutoff, proof_work):
            self._pass(problem, None, 2 * proof_work)
        elif bound_work:
            # Floors with fewer losses in them than the leader has would bound nothing.
            problem = problem.by_score if ledger.cutoff.lost else problem
            if goal := self._highest_goal(problem, bound_work):
                self._pass(problem, goal, 2 * bound_work)
            elif all(map(ledger.is_proved, ledger.leaders)):
                self._pass(self._problem, None, bound_work)

    def _under(self, problem: Problem, goal: Cost) -> Array:
        return self._order[self._ledger.under(goal, problem.tariff)[self._order]]

    def _highest_goal(self, problem: Problem, work: float) -> Cost | None:
        reached, goal = self._ledger.verdict().overall.bound, None
        too_high = self._ledger.cutoff.score + 1
        least = reached + (too_high - reached) // _LEAST_GAIN
        for _ in range(_RUNGS):
            if (middle := (reached + too_high) // 2) == reached or middle < least:
                break
            if self._is_within(problem, Cost(score=middle), work):
                reached, goal = middle, Cost(score=middle)
            else:
                too_high = middle
        return goal

    def _is_within(self, problem: Problem, goal: Cost, work: float) -> bool:
        """Whether a pass to the goal looks like that much work at most. What the sample proves is kept."""
        openers = self._under(problem, goal)
        if len(openers) <= 4 * _SAMPLE:
            return True
        fair_share, sample = work / len(openers), self._dice.choice(openers, _SAMPLE, replace=False)
        outcome = self._run(problem, sample, goal, 4 * fair_share, 2 * _SAMPLE * fair_share, _SAMPLE // 6)
        if goal == self._ledger.cutoff and outcome.tried:
            self._work_an_opener = outcome.work / outcome.tried if 3 * outcome.short <= outcome.tried else None
        return outcome.tried >= _SAMPLE - 2 and outcome.work * (1 + outcome.short / 4) <= _SAMPLE * fair_share

    def _pass(self, problem: Problem, goal: Cost | None, work: float) -> None:
        """With no goal, it is whatever the leaders cost at the time."""
        patience, openers = 4 * self._crew.jobs, self._under(problem, goal or self._ledger.cutoff)
        if len(openers):
            if not goal:  # an opener that outlasted an earlier pass must not hold up the rest
                floors, cutoff = self._ledger.floors[openers], problem.tariff.pack(self._ledger.cutoff)
                openers = openers[np.argsort(4 * (cutoff - floors) < cutoff - floors.min(), kind="stable")]
            self._run(problem, openers, goal, work / min(16 * patience, len(openers)), work, patience)
        self._ledger.forget_poor_trees()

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
                    done, found = chosen[: len(refuted.floors)], refuted.found
                    if found.plan is not None and problem is self._problem:
                        ledger.record_tree(found.cost, found.plan)
                    ledger.record_floors(done, refuted.floors, problem.tariff)
                    short += int((refuted.floors < problem.tariff.pack(aim)).sum()) - (found.plan is not None)
                    tried, spent = tried + len(done), spent + found.work
                    unreached += [chosen[len(done) :]] * (len(done) < len(chosen))
            waiting = [np.concatenate(unreached)] if unreached and not self._crew.alarm.has_rung() else []
        self._crew.work_done += spent
        return _Outcome(tried, short, spent)

    def _count(self, work: float) -> None:
        """With no table to search on, each opener's own number of groups gives its floor."""
        size = len(self._problem.root.answers)
        if size * len(self._uncounted) > work:
            return
        runs = np.array_split(np.sort(self._uncounted), 1 + size * len(self._uncounted) // _CELLS_A_TASK)
        tasks = ((run, partial(count_groups, self._problem, self._crew.alarm, run)) for run in runs if len(run))
        for run, groups in self._crew.run(tasks):
            self._ledger.record_group_counts(run[: len(groups)], groups)
        self._uncounted = self._uncounted[:0]
