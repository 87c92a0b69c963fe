"""An *attempt*: one position, searched whole towards a goal, with an allowance of work. It runs on a worker."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...jit.pointers import Array
from ...ledger import LOSSES_ONLY, UNBOUNDED, Tariff
from ...ledger.entries import Entry, Finding, Reach, Tree
from ...ledger.positions import Position
from ..tables.complete import CompleteTable, complete_table, counted_floor
from ..tables.feedback import (
    ANY_WIDTH,
    ANY_WORK,
    WORK_A_PAIR,
    FeedbackTable,
    Found,
    Query,
    Stopped,
    most_guesses,
    stores_cells,
    work_a_cell,
)
from ..tables.problem import Problem
from ..workers.alarm import Alarm
from .tuning import Tuning

if TYPE_CHECKING:
    from ...ledger.floors import Floor, GuessFloors


class Attempt(NamedTuple):
    position: Position
    tariff: Tariff
    floor: int
    cost: int
    tried: "GuessFloors | None"
    reach: Reach
    goal: int  # a floor this high is enough
    allowance: int

    @classmethod
    def on(cls, entry: Entry, goal: int, allowance: int) -> "Attempt":
        tried = entry.guess_floors()
        return cls(entry.position, entry.tariff, entry.floor, entry.cost, tried, entry.effort.reach, goal, allowance)


class Result(NamedTuple):
    findings: list[Finding]
    reach: Reach
    needs_polish: bool  # its tree was found with no thought for the score


def run_attempts(
    problem: Problem, tuning: Tuning, cells: int, alarm: Alarm, attempts: Sequence[Attempt]
) -> list[Result]:
    """For the first few, as far as the alarm allows. A table may store that many cells."""
    results = []
    with suppress(Stopped):
        for attempt in attempts:
            if alarm.flag[0]:
                break
            results.append(_Search(problem, tuning, cells, alarm.flag, attempt).run())
    return results


class _Search:
    """Search ever wider. Whenever that gains nothing, try for a proof."""

    def __init__(self, problem: Problem, tuning: Tuning, cells: int, stop: Array, attempt: Attempt) -> None:
        self._problem, self._tuning, self._stop, self._attempt = problem, tuning, stop, attempt
        self._floor, self._cost, self._tried, self._reach = attempt.floor, attempt.cost, attempt.tried, attempt.reach
        self._tree: Tree | None = None
        self._proofs: list[Finding] = []
        self._needs_polish = False
        self._spent = 0

        position, legal = attempt.position, problem.legal_guesses(attempt.position)
        size = len(position.answers)
        affordable = int(attempt.allowance / (size * work_a_cell(problem)))
        # Nearly is enough, since the next attempt would only do the same work again.
        self._affords_every_guess = 2 * tuning.growth * affordable >= len(legal)
        room = most_guesses(problem, size, cells)
        if self._affords_every_guess and room >= len(legal):
            self._table: FeedbackTable = complete_table(problem, position, stop)
            guesses = len(legal)
        else:
            others = room - size if self._affords_every_guess else min(affordable, room - size)
            self._table = FeedbackTable(problem, position, _spread(legal, others, position.answers), stop)
            guesses = len(self._table.guesses)
        self._first_tree_work = int(size * guesses * work_a_cell(problem))
        self._other_work = self._first_tree_work if stores_cells(problem) else 0
        if guesses != self._reach.guesses:
            is_small = self._first_tree_work <= tuning.least_work  # so a proof may well be the quickest way to a tree
            self._reach = self._reach._replace(guesses=guesses, width=1, losses_width=1, proof_work=int(is_small))

    def run(self) -> Result:
        self._appraise()
        if self._cost == UNBOUNDED:
            self._find_a_first_tree()
        allowance = self._attempt.allowance + self._tuning.least_work
        if self._may_win_every_game() and self._attempt.cost < UNBOUNDED:  # a first attempt only shows what it is worth
            self._settle_losses(allowance)
            allowance = self._spent + (allowance // self._tuning.growth if self._may_win_every_game() else allowance)
        if self._attempt.goal != self._attempt.tariff.one_loss:  # or else only the losses matter
            self._lower_the_score(allowance)
        work = self._other_work + self._spent
        if self._floor < self._goal() and not self._stop[0]:  # so that the next has more, even if this could not use it
            work = max(work, self._attempt.allowance + self._tuning.least_work)
        reach = self._reach._replace(work=self._reach.work + work)
        return Result([*self._proofs, *filter(None, [self._tree])], reach, self._needs_polish)

    def _goal(self) -> int:
        return min(self._cost, self._attempt.goal)

    def _may_win_every_game(self) -> bool:
        """Whether its tree loses games, and it is not yet proved that every tree does."""
        return self._floor < self._attempt.tariff.one_loss <= self._cost < UNBOUNDED

    def _may_spend(self, allowance: int) -> bool:
        return self._spent < allowance and self._floor < self._goal() and not self._stop[0]

    def _query(self, cutoff: int, allowance: int) -> Query:
        return Query(self._attempt.position, self._attempt.tariff, self._stop, cutoff, allowance)

    def _take(self, found: Found) -> None:
        self._spent += found.work
        if found.tree:
            self._tree = found.tree.at(self._attempt.tariff, self._problem, self._attempt.position)
            self._cost = self._tree.cost
            self._needs_polish = found.tree.tariff == LOSSES_ONLY

    def _take_floor(self, floor: "Floor") -> None:
        self._proofs.append(floor)
        if floor.tariff == self._attempt.tariff:
            self._floor = max(self._floor, floor.cost)
        elif floor.cost:  # on the losses alone
            self._floor = max(self._floor, self._attempt.tariff.one_loss)

    def _appraise(self) -> None:
        attempt = self._attempt
        if isinstance(self._table, CompleteTable):
            found, floor = self._table.appraise(self._query(UNBOUNDED, ANY_WORK))
            self._take(found)
            self._take_floor(floor)
        elif self._affords_every_guess and not self._reach.is_counted:
            counted = counted_floor(self._problem, attempt.position, attempt.tariff, self._stop)
            self._other_work += WORK_A_PAIR * len(attempt.position.answers) * len(self._problem.words)
            if counted:
                self._take_floor(counted)
                self._reach = self._reach._replace(is_counted=True)

    def _find_a_first_tree(self) -> None:
        if self._reach.proof_work:
            self._prove(self._query(UNBOUNDED, self._first_tree_work + self._tuning.least_work))
        if self._cost == UNBOUNDED:
            self._widen(ANY_WORK)

    def _prove(self, query: Query) -> bool:
        """Try every guess of the table, and tell whether that ended. Only a complete one proves anything by it."""
        if isinstance(self._table, CompleteTable):
            found, floor, tried = self._table.prove(query, self._tried)
            if floor:
                self._take_floor(floor)
            if tried:
                self._proofs.append(tried)
                self._tried = tried
        else:
            found = self._table.explore(query, ANY_WIDTH)
        self._take(found)
        return found.ended

    def _settle_losses(self, allowance: int) -> None:
        """Find a tree that loses nothing, or prove that there is none. Counting nothing else makes both far cheaper."""
        query = Query(self._attempt.position, LOSSES_ONLY, self._stop, LOSSES_ONLY.one_loss)
        while self._may_win_every_game() and self._may_spend(allowance):
            width, proof_work = self._reach.losses_width, allowance - self._spent
            if width < self._reach.guesses:
                found = self._table.explore(query._replace(allowance=allowance - self._spent), width)
                self._take(found)
                if found.tree or not found.ended:
                    return
                self._reach = self._reach._replace(losses_width=2 * width)
                # A search that is wide for the position's size and still fails is likely to be in vain.
                proof_work = min(found.work * width // len(self._attempt.position.answers), proof_work)
            if self._prove(query._replace(allowance=proof_work + self._tuning.least_work)):
                return

    def _lower_the_score(self, allowance: int) -> None:
        is_proof_due = self._reach.proof_work > 0
        while self._may_spend(allowance):
            if is_proof_due and self._try_for_a_proof():
                return
            if self._may_spend(allowance):
                is_proof_due = not self._widen(allowance - self._spent)

    def _widen(self, allowance: int) -> bool:
        """One narrow search. Tell whether it found a better tree."""
        reach, tariff = self._reach, self._attempt.tariff
        found = self._table.explore(self._query(self._cost, allowance), reach.width)
        self._take(found)
        if found.ended and reach.width < reach.guesses:
            reach = reach._replace(width=2 * reach.width)
        if found.tree is None:
            stake = self._tuning.proof_stake * self._tuning.confidence(tariff, self._floor, self._goal())
            proof_work = self._attempt.allowance if reach.width >= reach.guesses else int(stake * found.work)
            reach = reach._replace(proof_work=max(reach.proof_work, proof_work, 1))
        self._reach = reach
        return found.tree is not None

    def _try_for_a_proof(self) -> bool:
        """Tell whether nothing better is left in this table."""
        allowance = min(self._reach.proof_work, self._attempt.allowance) + self._tuning.least_work
        if self._prove(self._query(self._goal(), allowance)):
            return True
        # A floor part of the way up is far cheaper, and tightens the bound meanwhile.
        allowance = self._spent + allowance // 2
        tariff = self._attempt.tariff
        while isinstance(self._table, CompleteTable) and self._may_spend(allowance):
            goal = self._floor + (self._goal() - self._floor) // self._tuning.growth + tariff.one_point
            if tariff.losses(self._floor) < tariff.losses(self._goal()) or goal >= self._goal():
                break
            if not self._prove(self._query(goal, allowance - self._spent)):
                break
        return False


def _spread(legal: Array, count: int, answers: Array) -> Array:
    """The answers, and about that many of the legal guesses, evenly spaced."""
    others = legal[:: -(-len(legal) // count)] if count > 0 else legal[:0]
    guesses = np.sort(np.concatenate([others, answers]))
    return guesses[np.diff(guesses, prepend=-1) > 0]  # `np.unique` takes several times as long
