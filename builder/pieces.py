"""Pieces, the units of work: one spot, its best plan so far, and its floor."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .. import InputError
from ..games.rules import MOST_GUESSES
from . import plans
from .kernels.pointers import Array
from .kernels.state import UNBOUNDED
from .problem import LOST_GAME, Problem, Spot
from .ranking import rank_guesses
from .tables import FeedbackTable, Found, Stopped
from .workers import Alarm

NO_PLAN = int(UNBOUNDED)  # the cost of a piece that has none yet

# Work is counted, not timed, so that results repeat. A unit takes 2 to 3 ns.
_WORK_A_CELL = 1.5
_LEAST_WORK = 100_000
_RANKING_WORK = 30_000_000
_FEWEST_GUESSES = 256
_LIKELY_PROVED = 64  # answers; a piece this small tries for a proof at once


class Budget(NamedTuple):
    work_an_answer: float
    cells: int  # in one table
    loss_boost: int  # multiplies a piece's work while it loses games
    rescue: int  # further work for each piece that still loses games


@dataclass
class Piece:
    spot: Spot
    floor: int
    cost: int = NO_PLAN
    plan: Array | None = None
    effort: int = -1  # the highest that it has had in full
    columns: int = 0  # of the last table searched
    width: int = 1  # of the next narrow search on that table
    proof_work: int = 0  # for the next try at a proof on that table; 0 until one looks promising
    settled: Array | None = None  # the columns that those tries have ruled out, as bits

    @classmethod
    def at(cls, problem: Problem, spot: Spot) -> "Piece":
        size = len(spot.answers)
        floor = problem.size_floor(spot, size)
        return cls(spot, floor, floor, plans.in_turn(spot.answers)) if size <= 2 else cls(spot, floor)

    @property
    def proved(self) -> bool:
        return self.floor >= self.cost

    @property
    def may_lose_less(self) -> bool:
        return self.floor // LOST_GAME < self.cost // LOST_GAME

    def take(self, found: Found) -> bool:
        """Keep a search's plan, and tell whether it had one."""
        if found.plan is not None:
            self.cost, self.plan = found.cost, found.plan
        return found.plan is not None


def refine_all(problem: Problem, alarm: Alarm, pieces: list[Piece], budget: Budget) -> tuple[list[Piece], int]:
    """A task: return the pieces improved, as far as the alarm allowed, and the work that it took."""
    refined, work = [replace(piece) for piece in pieces], 0
    with suppress(Stopped):
        for piece in refined:
            work += _refine(problem, piece, budget, alarm.flag)
    return refined, work


def _refine(problem: Problem, piece: Piece, budget: Budget, stop: Array) -> int:
    size = len(piece.spot.answers)
    if piece.proved:
        return 0
    if 2 * size * size > budget.cells:
        return _refine_in_parts(problem, piece, budget, stop)
    legal = problem.legal_guesses(piece.spot)
    guesses = _choose_guesses(problem, piece, legal, budget)
    table = FeedbackTable(problem, piece.spot, guesses, stop)
    table_work = int(_WORK_A_CELL * size * len(guesses))
    if len(guesses) != piece.columns:
        piece.columns, piece.width, piece.settled = len(guesses), 1, None
        piece.proof_work = table_work if size <= _LIKELY_PROVED else 0
    work = table_work + _search(piece, table, len(guesses) == len(legal), budget, stop)
    return work + (_rescue(piece, table, budget.rescue, stop) if budget.rescue else 0)


def _allowance(piece: Piece, budget: Budget) -> int:
    """The work that a piece deserves, as it now stands."""
    if piece.plan is None:
        return NO_PLAN
    boost = budget.loss_boost if piece.may_lose_less else 1
    return min(NO_PLAN, boost * (_LEAST_WORK + int(budget.work_an_answer * len(piece.spot.answers))))


def _choose_guesses(problem: Problem, piece: Piece, legal: Array, budget: Budget) -> Array:
    """Every legal guess if the budget runs to it; else the answers and an even spread of the others."""
    answers = piece.spot.answers
    affordable = max(_FEWEST_GUESSES, int(budget.work_an_answer / _WORK_A_CELL))
    fits = budget.cells // (len(answers) + problem.trait_count // 16)
    if 8 * affordable >= len(legal):
        affordable = fits  # a later budget would only do the same work again
    if min(affordable, fits) >= len(legal):
        return legal
    spread = max(1, min(affordable, fits - len(answers)))
    return np.union1d(legal[:: -(-len(legal) // spread)], answers)


def _search(piece: Piece, table: FeedbackTable, complete: bool, budget: Budget, stop: Array) -> int:
    """Search ever wider. Whenever that gains nothing, try for a proof with a like amount of work."""

    def learn_floor(floor: int) -> None:
        # Only an answer can cost under 2n, so that much holds whichever guesses were left out.
        piece.floor = max(piece.floor, floor if complete else min(floor, 2 * len(piece.spot.answers)))

    appraisal = table.search(stop, cutoff=0)
    learn_floor(appraisal.cost)
    spent, promising = appraisal.work, piece.proof_work > 0
    while not piece.proved and not stop[0] and spent < _allowance(piece, budget):
        if promising:
            settled = np.zeros(piece.columns, np.uint8)
            if piece.settled is not None:
                settled = np.unpackbits(piece.settled, count=piece.columns)
            found = table.search(stop, cutoff=piece.cost, allowance=piece.proof_work + _LEAST_WORK, settled=settled)
            piece.take(found)
            piece.settled, spent = np.packbits(settled), spent + found.work
            if found.ended:
                learn_floor(piece.cost)
                piece.settled = None
                break
        found = table.search(stop, piece.width, piece.cost, _allowance(piece, budget) - spent)
        promising, spent = not piece.take(found), spent + found.work
        if found.ended and piece.width < piece.columns:
            piece.width *= 2
        if promising:
            widest = piece.width >= piece.columns
            piece.proof_work = _allowance(piece, budget) if widest else max(piece.proof_work, 2 * found.work)
    return spent


def _rescue(piece: Piece, table: FeedbackTable, allowance: int, stop: Array) -> int:
    """Search ever wider for a plan that loses nothing. Giving up on a guess at its first loss is quick."""
    spent, width = 0, piece.width
    while piece.floor < LOST_GAME <= piece.cost and spent < allowance and width < piece.columns and not stop[0]:
        found = table.search(stop, width, LOST_GAME, allowance - spent)
        piece.take(found)
        spent, width = spent + found.work, 2 * width
    return spent


def _refine_in_parts(problem: Problem, piece: Piece, budget: Budget, stop: Array) -> int:
    """A piece too large for any table takes the guess that looks best, and refines what it leaves."""
    if len(piece.spot.played) > MOST_GUESSES:
        raise InputError(f"The words share too few letters: {MOST_GUESSES} guesses still leave thousands of them.")
    spot, guess = piece.spot, int(rank_guesses(problem, piece.spot, _RANKING_WORK).order[0])
    parts = [Piece.at(problem, group) for group in problem.split(spot, guess)]
    work = sum(_refine(problem, part, budget, stop) for part in parts)
    if stop[0]:
        raise Stopped
    turns = problem.turns_at(spot)
    cost = len(spot.answers) + sum(part.cost for part in parts) if turns > 0 else piece.floor
    if cost < piece.cost:
        piece.cost, piece.plan = cost, assemble(spot, guess, parts)
    return work


def assemble(spot: Spot, guess: int, parts: list[Piece]) -> Array:
    """The plan that plays `guess` at a spot. Each piece that it leaves must have a plan."""
    return plans.join(guess, guess in spot.answers, [part.plan for part in parts if part.plan is not None])
