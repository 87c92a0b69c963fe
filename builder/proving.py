"""A proof for a certificate: one table of positions and their floors, gathered from the workers."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from .. import GuesstreeError, InputError
from ..checker.certificate import MOST_POSITIONS, Proof
from ..db import Strategy
from ..games import Game
from ..ledger import ONE_LOSS, Cost, Tariff
from ..ledger.entries import Subgame
from .complete import CompleteTable, whole_table
from .kernels.lemmas import ANSWER, FIELDS, FLOOR, FULL, GUESS, KEY_LOW, NOTED_FIELDS, PARENT, REFUTED, TURNS
from .kernels.pointers import Array
from .problem import Problem
from .tables import fits, stores_cells
from .workers import Alarm, Crew, threads

_ROOM = 1 << 22  # lemmas, for one task
_MOST_SLOTS = 1 << 22
_PAIRS_A_TASK = 100_000  # of an answer and a guess
_TOO_LARGE = f"The proof is too large for a certificate, which holds {MOST_POSITIONS:,} positions at most."


class Unproved(GuesstreeError):
    def __str__(self) -> str:
        return "The search finds a tree that beats the stored one. Remove the stored one, and build it again."


def proofs_of(game: Game, strategy: Strategy, jobs: int | None, on_progress: Callable[[float], None]) -> list[Proof]:
    """For the best worst case, a second proof shows that an earlier deadline loses a game."""
    problem, worst = Problem.of(game), strategy.worst
    claims = [(problem, strategy.rank)]
    if game.rules.objective == "worst":
        within = problem.priced(problem.tariff.with_deadline(worst, problem.turns), worst)
        claims = [
            (within, Cost(score=strategy.score)),
            (problem.priced(Tariff.losses_only(worst - 1), worst - 1), ONE_LOSS),
        ]
    proofs: list[Proof] = []
    with threads(jobs) as workers:
        for priced, goal in claims:
            prover = _Prover(priced, problem.index_of(game.opening), goal, Crew(workers, Alarm()))
            proofs.append(prover.proof(lambda share: on_progress((len(proofs) + share) / len(claims))))
    return proofs


class _Prover:
    """Shows that play which starts with `opening` costs at least `goal`."""

    def __init__(self, problem: Problem, opening: Sequence[int], goal: Cost, crew: Crew) -> None:
        self._problem, self._opening, self._goal, self._crew = problem, opening, goal, crew
        self._this_thread = threading.local()
        self._forced: list[list[int]] = []  # the lemmas up to the end of the opening
        self._free: list[tuple[int, Subgame, Cost]] = []  # those at its end, by number

    def proof(self, on_progress: Callable[[float], None]) -> Proof:
        self._follow_opening(self._problem.root, 0, self._problem.tariff.pack(self._goal))
        parts, count = [np.array(self._forced, np.int64)], len(self._forced)
        done, whole = 0.0, sum(len(subgame.answers) for _, subgame, _ in self._free)
        for (parent, share), (end, lemmas) in self._crew.run(self._tasks()):
            if end == REFUTED:
                raise Unproved
            lemmas[:, PARENT] = np.where(lemmas[:, PARENT] < 0, parent, lemmas[:, PARENT] + count)
            parts.append(lemmas)
            count, done = count + len(lemmas), done + share
            if end == FULL or count > 2 * MOST_POSITIONS:
                raise InputError(_TOO_LARGE)
            on_progress(done / whole)
        proof = _merged(np.concatenate(parts))
        if len(proof.floor) > MOST_POSITIONS:
            raise InputError(_TOO_LARGE)
        return proof

    def _follow_opening(self, subgame: Subgame, parent: int, goal: int) -> int:
        """Note a floor for the subgame, as high as its cost or the goal, and return it. Both are packed."""
        problem, number, played = self._problem, len(self._forced), subgame.played
        tariff, turns = problem.tariff, problem.turns_at(subgame)
        self._forced.append([number, 0, 0, parent, played[-1] if played else 0, subgame.answers[0], turns])
        if len(played) < len(self._opening):
            floor = tariff.pack(tariff.turn_cost(problem.setting.mass_of(subgame).weight, turns))
            for part in problem.split(subgame, self._opening[len(played)])[::-1]:
                floor += self._follow_opening(part, number, goal - floor) if floor < goal else 0
        elif len(subgame.answers) <= 2 and played:
            floor = tariff.pack(tariff.size_floor(problem.setting.mass_of(subgame), turns))
        else:
            stop = self._crew.alarm.flag
            cost = self._table(subgame).prove(subgame, stop, tariff.unpack(goal)).found.cost if played else self._goal
            floor = min(tariff.pack(cost), goal)
            self._free.append((number, subgame, tariff.unpack(floor)))
        if not played and floor < goal:
            raise Unproved
        self._forced[number][FLOOR] = min(floor, goal)
        return min(floor, goal)

    def _table(self, subgame: Subgame) -> CompleteTable:
        problem, stop = self._problem, self._crew.alarm.flag
        if not fits(problem, len(subgame.answers), len(problem.words)):
            raise InputError(_TOO_LARGE)
        if subgame.played and (stores_cells(problem) or not fits(problem, len(problem.root.answers), 1)):
            return CompleteTable(problem, subgame, stop)
        return whole_table(problem, stop)

    def _tasks(self) -> Iterator[tuple[tuple[int, float], Callable[[], tuple[int, Array]]]]:
        """Guesses that are alike leave the same groups, so they go to one thread."""
        for number, subgame, floor in self._free:
            table, size = self._table(subgame), len(subgame.answers)
            guesses = self._problem.spelling.traits.alike_together(self._problem.legal_guesses(subgame))
            runs = np.array_split(guesses, min(len(guesses), 1 + size * len(guesses) // _PAIRS_A_TASK))
            for run in runs:
                yield (number, size / len(runs)), partial(self._spell_out, table, subgame, run, floor)

    def _spell_out(self, table: CompleteTable, subgame: Subgame, guesses: Array, floor: Cost) -> tuple[int, Array]:
        if not hasattr(self._this_thread, "notebook"):
            pairs = len(self._problem.root.answers) * len(self._problem.words)
            noted = np.zeros((min(4 << pairs.bit_length(), _MOST_SLOTS), NOTED_FIELDS), np.int64)
            self._this_thread.notebook = np.empty((_ROOM, FIELDS), np.int64), noted
        return table.spell_out(subgame, self._crew.alarm.flag, guesses, floor, *self._this_thread.notebook)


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
