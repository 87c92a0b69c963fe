"""Pieces, the units of work: one entry of the ledger, searched with a budget."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

import numpy as np

from ..ledger import ONE_LOSS, UNBOUNDED, Cost
from ..ledger.entries import Entry, Finding, Known, Subgame
from .complete import CompleteTable, counted_floor, whole_table
from .kernels.pointers import Array
from .kernels.state import EVERY_GUESS
from .problem import Problem
from .tables import ANY_WORK, FeedbackTable, Found, Stopped, stores_cells
from .workers import Alarm

_WORK_A_CELL = {True: 1.5, False: 0.2}  # for a first tree, by whether the cell has to be stored
_LEAST_WORK = 100_000
_STEPS = 4
_NEAR_A_PROOF = 0.85  # of its cost, for a floor
_FEWEST_GUESSES = 256
_LIKELY_PROVED = 64  # answers; a piece this small tries for a proof at once


class Purpose(Enum):
    SKETCH = "any tree, with as little work as can be"
    REFINE = "a better tree, or a higher floor"
    RESCUE = "a tree that wins every game"


class Budget(NamedTuple):
    purpose: Purpose
    work: float  # for each answer; in a rescue, for each piece
    cells: int  # in one table
    ceiling: Cost  # a piece that costs this much needs no higher floor
    loss_boost: int = 1  # multiplies a piece's work while it loses games


class Effort(NamedTuple):
    """How hard a piece has been searched. These are its notes in the ledger."""

    level: int = -1  # the highest that it has had in full
    columns: int = 0  # of the last table searched
    width: int = 1  # of the next narrow search on that table
    proof_work: int = 0  # for the next try at a proof on that table; 0 until one looks promising
    counted: int = 0  # guesses whose groups have been counted, where no table holds them all


class Piece(NamedTuple):
    subgame: Subgame
    known: Known
    effort: Effort

    @classmethod
    def of(cls, entry: Entry) -> "Piece":
        return cls(entry.subgame, entry.known._replace(plan=None), Effort(*entry.notes))


class Refined(NamedTuple):
    finding: Finding
    effort: Effort
    work: int


def refine_all(problem: Problem, alarm: Alarm, pieces: Sequence[Piece], budget: Budget) -> list[Refined]:
    """A task: what was found about the pieces, as far as the alarm allowed."""
    refined = []
    with suppress(Stopped):
        for piece in pieces:
            if alarm.flag[0]:
                break
            refined.append(_Refinement(problem, piece, budget, alarm.flag).run())
            if budget.purpose is Purpose.RESCUE and min(piece.known.cost, refined[-1].finding.cost).lost:
                break  # the opener loses a game, whatever its other pieces do
    return refined


def _affordable(problem: Problem, budget: Budget) -> int:
    """Guesses, for a first tree."""
    return max(_FEWEST_GUESSES, int(budget.work / _WORK_A_CELL[stores_cells(problem)]))


def _can_afford(problem: Problem, budget: Budget, guesses: int) -> bool:
    """Nearly is enough, since a later budget would only do the same work again."""
    return 8 * _affordable(problem, budget) >= guesses


def _choose_guesses(problem: Problem, answers: Array, legal: Array, budget: Budget) -> Array:
    """Every legal guess if the budget runs to it; else the answers and an even spread of the others."""
    stored = stores_cells(problem)
    if stored and budget.purpose is Purpose.SKETCH:
        return np.sort(answers)
    fits = budget.cells // (len(answers) + problem.spelling.traits.count // 16) if stored else len(legal)
    affordable = fits if _can_afford(problem, budget, len(legal)) else _affordable(problem, budget)
    if min(affordable, fits) >= len(legal):
        return legal
    spread = max(1, min(affordable, fits - len(answers) * stored))
    guesses = np.sort(np.concatenate([legal[:: -(-len(legal) // spread)], answers]))
    return guesses[np.diff(guesses, prepend=-1) > 0]  # `np.unique` takes several times as long


class _Refinement:
    """Search ever wider. Whenever that gains nothing, try for a proof with a like amount of work."""

    def __init__(self, problem: Problem, piece: Piece, budget: Budget, stop: Array) -> None:
        self._problem, self._subgame, self._budget, self._stop = problem, piece.subgame, budget, stop
        self._known, self._effort, self._size = piece.known, piece.effort, len(piece.subgame.answers)
        legal = problem.legal_guesses(piece.subgame)
        guesses = _choose_guesses(problem, piece.subgame.answers, legal, budget)
        self._finding, self._spent = Finding(), 0
        self._table: FeedbackTable
        if len(guesses) < len(legal):
            self._table = FeedbackTable(problem, piece.subgame, guesses, stop)
        elif not stores_cells(problem) and 8 * len(guesses) > len(problem.words):
            self._table = whole_table(problem, stop)
        else:
            self._table = CompleteTable(problem, piece.subgame, stop)
        first_tree_work = int(_WORK_A_CELL[stores_cells(problem)] * self._size * len(guesses))
        self._table_work = first_tree_work if stores_cells(problem) else 0
        if len(guesses) != self._effort.columns:
            proof_work = first_tree_work if self._size <= _LIKELY_PROVED else 0
            self._effort = self._effort._replace(columns=len(guesses), width=1, proof_work=proof_work)

    def run(self) -> Refined:
        if isinstance(self._table, CompleteTable):
            floor, self._spent = self._table.appraise(self._subgame, self._stop)
            self._learn(Finding(floor))
        elif self._budget.purpose is Purpose.REFINE:
            self._count_every_guess()
        promising = self._effort.proof_work > 0
        while self._is_open() and self._may_spend(self._allowance()):
            if promising and self._try_proof():
                break
            promising = not self._widen()
        if self._budget.purpose is Purpose.RESCUE:
            self._rescue()
        return Refined(self._finding, self._effort, self._table_work + self._spent)

    def _goal(self) -> Cost:
        return min(self._known.cost, self._budget.ceiling)

    def _is_open(self) -> bool:
        return self._known.cost == UNBOUNDED or self._known.floor < self._goal()

    def _allowance(self) -> int:
        """The work that the piece deserves, as it now stands."""
        floor, cost = self._known[:2]
        if cost == UNBOUNDED:
            return ANY_WORK
        if self._budget.purpose is not Purpose.REFINE:
            return 0
        boost = self._budget.loss_boost if floor.lost < cost.lost else 1
        return min(ANY_WORK, boost * (_LEAST_WORK + int(self._budget.work * self._size)))

    def _may_spend(self, allowance: int) -> bool:
        return self._spent < allowance and not self._stop[0]

    def _charge(self, found: Found) -> Found:
        """Count a search's work, and keep its tree."""
        self._spent += found.work
        if found.plan is not None:
            self._known = self._known._replace(cost=found.cost)
            self._finding = self._finding._replace(cost=found.cost, plan=found.plan)
        return found

    def _learn(self, proof: Finding) -> None:
        if proof.floor and proof.floor.cost > self._known.floor:
            self._known = self._known._replace(floor=proof.floor.cost)
            self._finding = self._finding._replace(floor=proof.floor)
        if proof.guess_floors:
            self._known = self._known._replace(guess_floors=proof.guess_floors)
            self._finding = self._finding._replace(guess_floors=proof.guess_floors)

    def _count_every_guess(self) -> None:
        legal = len(self._problem.legal_guesses(self._subgame))
        is_due = not self._effort.counted and _can_afford(self._problem, self._budget, legal)
        if is_due and (floor := counted_floor(self._problem, self._subgame, self._stop)):
            self._learn(Finding(floor))
            self._effort = self._effort._replace(counted=legal)

    def _widen(self) -> bool:
        """One narrow search. Tell whether it found a better tree."""
        width, allowance = self._effort.width, self._allowance() - self._spent
        found = self._charge(self._table.explore(self._subgame, self._stop, width, self._known.cost, allowance))
        if found.ended and width < self._effort.columns:
            self._effort = self._effort._replace(width=2 * width)
        if found.plan is None:
            is_far = self._known.floor.score < _NEAR_A_PROOF * self._known.cost.score
            share = 0.1 if is_far else 2  # one that is far from its proof gains more from a wider search
            widest = self._effort.width >= self._effort.columns
            proof_work = self._allowance() if widest else max(self._effort.proof_work, int(share * found.work))
            self._effort = self._effort._replace(proof_work=proof_work)
        return found.plan is not None

    def _try_proof(self) -> bool:
        """Tell whether nothing better is left in this table."""
        allowance = self._effort.proof_work + _LEAST_WORK
        if self._prove_floor(self._goal(), allowance):
            return self._known.cost < UNBOUNDED
        # A floor part of the way up is far cheaper, and tightens the bound meanwhile.
        allowance = self._spent + allowance // 2
        while isinstance(self._table, CompleteTable) and self._may_spend(allowance):
            floor, cost = self._known.floor, self._goal()
            goal = floor._replace(score=floor.score + (cost.score - floor.score) // _STEPS + 1)
            if floor.lost < cost.lost or goal >= cost or not self._prove_floor(goal, allowance - self._spent):
                break
        return not self._is_open()

    def _prove_floor(self, goal: Cost, allowance: int) -> bool:
        if not isinstance(self._table, CompleteTable):  # it can still find a better tree
            return self._charge(self._table.explore(self._subgame, self._stop, int(EVERY_GUESS), goal, allowance)).ended
        found, floor, tried = self._table.prove(self._subgame, self._stop, goal, allowance, self._known.guess_floors)
        self._learn(Finding(floor, guess_floors=tried))
        return self._charge(found).ended

    def _rescue(self) -> None:
        """Search ever wider for a tree that loses nothing. Giving up on a guess at its first loss is quick."""
        width, allowance = self._effort.width, self._spent + int(self._budget.work)
        while self._known.floor < ONE_LOSS <= self._known.cost and width < self._effort.columns:
            if not self._may_spend(allowance):
                return
            self._charge(self._table.explore(self._subgame, self._stop, width, ONE_LOSS, allowance - self._spent))
            width *= 2
