"""A proof for a certificate: one table of positions and their floors, gathered from the workers."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ... import GuesstreeError, InputError
from ...checker.certificate import Proof
from ...checker.claim import MOST_POSITIONS
from ...db import Strategy
from ...games import Game
from ...jit.pointers import Array
from ...ledger import LOSSES_ONLY, Tariff
from ...ledger.positions import Position, cost_beside_positions
from ..kernels.lemmas import ANSWER, FIELDS, FLOOR, FULL, GUESS, KEY_LOW, NOTED_FIELDS, PARENT, REFUTED, TURNS
from ..scheduling.tuning import Room
from ..tables.complete import CompleteTable, whole_table
from ..tables.feedback import Query, most_guesses, stores_cells
from ..tables.problem import Problem
from ..workers.alarm import Alarm
from ..workers.crew import Crew, threads

_ROOM = 1 << 22  # lemmas, for one task
_MOST_SLOTS = 1 << 22
_PAIRS_A_TASK = 100_000  # of an answer and a guess
_TOO_LARGE = f"The proof is too large for a certificate, which holds {MOST_POSITIONS:,} positions at most."


class Unproved(GuesstreeError):
    def __str__(self) -> str:
        return "The search finds a tree that beats the stored one. Remove the stored one, and build it again."


class _Goal(NamedTuple):
    tariff: Tariff
    turns: int
    cost: int


def proofs_of(game: Game, strategy: Strategy, jobs: int | None, on_progress: Callable[[float], None]) -> list[Proof]:
    """For the best worst case, a second proof shows that an earlier deadline loses a game."""
    problem, limit, worst = Problem.of(game), game.rules.max_guesses, strategy.worst
    if game.rules.aim.has_deadline:
        within = game.rules.tariff.with_deadline(worst, limit)
        goals = [_Goal(within, worst, strategy.score), _Goal(LOSSES_ONLY, worst - 1, LOSSES_ONLY.one_loss)]
    else:
        goals = [_Goal(game.rules.tariff, limit, game.rules.tariff.pack(strategy.rank))]
    proofs: list[Proof] = []
    with threads(jobs) as crew:
        for goal in goals:
            prover = _Prover(problem, problem.index_of(game.opening), goal, crew)
            proofs.append(prover.proof(lambda share: on_progress((len(proofs) + share) / len(goals))))
            if sum(len(proof.floor) for proof in proofs) > MOST_POSITIONS:
                raise InputError(_TOO_LARGE)
    return proofs


class _Prover:
    """Shows that play which starts with `opening` costs at least the goal."""

    def __init__(self, problem: Problem, opening: Sequence[int], goal: _Goal, crew: Crew) -> None:
        self._problem, self._goal, self._crew = problem, goal, crew
        self._start = Position.of(problem.answers, goal.turns, opening=tuple(opening))
        self._alarm = Alarm()
        self._this_thread = threading.local()
        self._forced: list[list[int]] = []  # the lemmas up to the end of the opening
        self._free: list[tuple[int, Query]] = []  # those at its end, by number, each with its floor as the cutoff

    def proof(self, on_progress: Callable[[float], None]) -> Proof:
        if self._follow_opening(self._start, 0, self._goal.cost) < self._goal.cost:
            raise Unproved
        parts, count = [np.array(self._forced, np.int64)], len(self._forced)
        done, whole = 0.0, sum(len(query.position.answers) for _, query in self._free)
        for (parent, share), (end, lemmas) in self._crew.run(self._tasks(), self._alarm):
            if end == REFUTED:
                raise Unproved
            lemmas[:, PARENT] = np.where(lemmas[:, PARENT] < 0, parent, lemmas[:, PARENT] + count)
            parts.append(lemmas)
            count += len(lemmas)
            done += share
            if end == FULL or count > 2 * MOST_POSITIONS:
                raise InputError(_TOO_LARGE)
            on_progress(done / whole)
        return _merged(np.concatenate(parts))

    def _follow_opening(self, position: Position, parent: int, goal: int) -> int:
        """Note a floor for the position, as high as its cost or the goal, and return it."""
        problem, tariff, number, played = self._problem, self._goal.tariff, len(self._forced), position.played
        self._forced.append([number, 0, 0, parent, played[-1] if played else 0, position.answers[0], position.turns])
        if position.opening:
            split = problem.split(position, position.opening[0])
            floor = cost_beside_positions(problem, position, split, tariff)
            for part in reversed(split.positions):
                if floor < goal:
                    floor += self._follow_opening(part, number, goal - floor)
        else:
            query = Query(position, tariff, self._alarm.flag, goal)
            proved = self._table(position).prove(query)[1] if played else None
            floor = min(proved.cost, goal) if proved else goal
            self._free.append((number, query._replace(cutoff=floor)))
        self._forced[number][FLOOR] = min(floor, goal)
        return min(floor, goal)

    def _table(self, position: Position) -> CompleteTable:
        problem, stop, cells = self._problem, self._alarm.flag, Room().cells
        if most_guesses(problem, len(position.answers), cells) < len(problem.words):
            raise InputError(_TOO_LARGE)
        if position.played and (stores_cells(problem) or not most_guesses(problem, len(problem.answers), cells)):
            return CompleteTable(problem, position, stop)
        return whole_table(problem, stop)

    def _tasks(self) -> Iterator[tuple[tuple[int, float], Callable[[], tuple[int, Array]]]]:
        """Guesses that are alike leave the same groups, so they go to one thread."""
        for number, query in self._free:
            table, size = self._table(query.position), len(query.position.answers)
            guesses = self._problem.spelling.traits.alike_together(self._problem.legal_guesses(query.position))
            runs = np.array_split(guesses, min(len(guesses), 1 + size * len(guesses) // _PAIRS_A_TASK))
            for run in runs:
                yield (number, size / len(runs)), partial(self._spell_out, table, query, run)

    def _spell_out(self, table: CompleteTable, query: Query, guesses: Array) -> tuple[int, Array]:
        if not hasattr(self._this_thread, "notebook"):
            pairs = len(self._problem.answers) * len(self._problem.words)
            noted = np.zeros((min(4 << pairs.bit_length(), _MOST_SLOTS), NOTED_FIELDS), np.int64)
            self._this_thread.notebook = np.empty((_ROOM, FIELDS), np.int64), noted
        return table.spell_out(query, guesses, *self._this_thread.notebook)


def _merged(lemmas: Array) -> Proof:
    """One row for each position, with its highest floor, in an order that compresses well.

    A clash of keys could only lose a position, which the checker would miss.
    """
    _, first, position = np.unique(lemmas[:, KEY_LOW], return_index=True, return_inverse=True)
    floor = np.zeros(len(first), np.int64)
    np.maximum.at(floor, position, lemmas[:, FLOOR])
    parent, guess, answer, turns = lemmas[first][:, [PARENT, GUESS, ANSWER, TURNS]].T
    parent, place, order = position[parent], np.zeros(len(first), np.int64), np.empty(0, np.int64)
    for left in np.unique(turns)[::-1]:
        level = np.flatnonzero(turns == left)
        level = level[np.lexsort((answer[level], guess[level], place[parent[level]]))]
        place[level], order = len(order) + np.arange(len(level)), np.concatenate([order, level])
    return Proof(place[parent[order]], guess[order], answer[order], floor[order])
