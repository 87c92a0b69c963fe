"""A table of feedback for one subgame, and the searches on it. Costs are packed going in, and unpacked coming out."""

import itertools
from functools import cache
from typing import NamedTuple

import numpy as np

from ..ledger import UNBOUNDED, Cost
from ..ledger.cost import PACKED_UNBOUNDED
from ..ledger.entries import Subgame
from ..ledger.plans import GUESS
from .kernels.memo import TURN_KEYS
from .kernels.numbering import transpose_into
from .kernels.pointers import Array, aligned_zeros
from .kernels.requests import SOLVE, Reply, Request, TableArrays, Workspace, answer
from .kernels.state import BLOCK, EVERY_GUESS, MOST_BYTE_IDS, MOST_IDS
from .kernels.weights import MOST_WEIGHTED_ROWS
from .problem import Problem, column_set
from .workspace import workspace_for

MOST_CELLS = 1 << 28  # that are stored
MOST_ROWS = MOST_IDS - BLOCK  # in a position, so that a count of its groups fits 16 bits
ANY_WORK = PACKED_UNBOUNDED

_NO_GUESSES, _NO_FLOORS = np.empty(0, np.int32), np.empty(0, np.int64)

_serial_numbers = itertools.count()


class Stopped(Exception):
    """The build was stopped, and what was being made is incomplete."""


class Found(NamedTuple):
    """`plan` is a tree of that cost. Without one, the cost says nothing."""

    cost: Cost
    plan: Array | None
    ended: bool  # rather than was stopped, or ran out of its allowance
    work: int


@cache
def _random_keys(count: int, stream: int) -> Array:
    return np.random.default_rng([count, stream]).integers(-(1 << 63), 1 << 63, 2 * count)


def _stored_cells(problem: Problem, answers: Array, guesses: Array, stop: Array) -> tuple[Array, Array]:
    """The cells, in bytes if they fit, and the most groups that a guess of each block makes."""

    def empty_cells(kind: type[np.integer]) -> Array:
        stride = (-(-len(guesses) // BLOCK) | 1) * BLOCK
        return aligned_zeros(len(answers) * stride, kind).reshape(len(answers), stride)

    cells, groups = empty_cells(np.uint8), np.zeros(len(guesses) + -len(guesses) % BLOCK, np.int32)
    for first, ids, counts in problem.spelling.feedback_ids(guesses, answers):
        if stop[0]:
            raise Stopped
        if cells.itemsize == 1 and counts.max() > MOST_BYTE_IDS:
            in_bytes, cells = cells, empty_cells(np.uint16)
            cells[:, :first] = in_bytes[:, :first]
        transpose_into(ids, cells, first)
        groups[first : first + len(counts)] = counts
    return cells, groups.reshape(-1, BLOCK).max(axis=1)


def stores_cells(problem: Problem) -> bool:
    return not problem.spelling.traits.replace_cells


def fits(problem: Problem, answers: int, guesses: int, cells: int = MOST_CELLS) -> bool:
    """Whether a position of that size can be searched on one table."""
    traits = problem.spelling.traits
    most_rows = MOST_ROWS if problem.weights is None else MOST_WEIGHTED_ROWS
    return answers <= most_rows and (traits.replace_cells or (answers + traits.count // 16) * guesses <= cells)


class FeedbackTable:
    """The answers of a subgame against some legal guesses, which must include those answers.

    It can search that subgame, and any below it whose moves are among its guesses. It finds trees, and proves nothing.
    """

    def __init__(self, problem: Problem, subgame: Subgame, guesses: Array, stop: Array) -> None:
        traits = problem.spelling.traits
        self.guesses = guesses = traits.alike_together(guesses)
        self._played = len(subgame.played)
        self._tariff, self._turns, self._most_groups = problem.tariff, problem.turns, problem.most_groups
        self._serial_number = next(_serial_numbers)  # so that the memo never mixes tables
        self.column_of, self._row_of = np.empty((2, len(problem.words)), np.int32)
        self.column_of[guesses], self._row_of[subgame.answers] = (
            np.arange(len(guesses)),
            np.arange(len(subgame.answers)),
        )
        if traits.replace_cells:
            cells, most = np.empty((0, 0), np.uint8), np.empty(0, np.int32)
        else:
            cells, most = _stored_cells(problem, subgame.answers, guesses, stop)
        self._arrays = TableArrays(
            cells=cells,
            most=most,
            own=self.column_of[subgame.answers],
            family=problem.family[subgame.answers],
            keys=_random_keys(1 << len(subgame.answers).bit_length(), 0),
            guess=np.arange(len(guesses), dtype=np.int32),
            holders=traits.holders_among(guesses),
            tile_classes=traits.classes_of(guesses),
            legal=column_set(len(guesses)),
            answer_weights=_NO_GUESSES if problem.weights is None else problem.weights[guesses],
            traits=traits.of_guess[guesses],
            first_wide=traits.first_wide,
            weights=traits.weights[guesses],
            code_bytes=traits.code_bytes,
            reach=traits.reach,
            kinds=traits.kinds_and_classes[0],
            legality=problem.legality,
            trait_keys=_random_keys(1 << traits.count.bit_length(), 1),
            turn_keys=_random_keys(TURN_KEYS, 2),
            scales=problem.scales,
            prices=problem.tariff.prices,
        )

    def explore(
        self, subgame: Subgame, stop: Array, width: int, cutoff: Cost = UNBOUNDED, allowance: int = ANY_WORK
    ) -> Found:
        """Look for a tree under `cutoff`, trying `width` guesses in each position. This proves nothing."""
        return self._ask(*self._request(SOLVE, subgame, stop, cutoff, allowance, width))[0]

    def _ask(self, workspace: Workspace, request: Request) -> tuple[Found, int]:
        reply = Reply(*answer(self._arrays, workspace, request))
        plan = request.plan[: reply.nodes if reply.cost < request.cutoff else 0].copy()
        plan[:, GUESS] = self.guesses[plan[:, GUESS]]
        found = Found(self._tariff.unpack(reply.cost), plan if len(plan) else None, reply.ended, reply.work)
        return found, reply.guesses_done

    def _request(
        self,
        mode: int,
        subgame: Subgame,
        stop: Array,
        cutoff: Cost = UNBOUNDED,
        allowance: int = ANY_WORK,
        width: int = int(EVERY_GUESS),
        guesses: Array = _NO_GUESSES,
        floors: Array = _NO_FLOORS,
    ) -> tuple[Workspace, Request]:
        size, turns = len(subgame.answers), self._turns - len(subgame.played)
        levels = size if self._tariff.breaks_ties else min(max(turns, 0), size)
        workspace = workspace_for(
            size, len(self.guesses), len(self._arrays.holders), self._arrays.traits.shape[1] // 2, levels
        )
        return workspace, Request(
            mode=mode,
            rows=self._row_of[subgame.answers],
            played=self.column_of[list(subgame.played[self._played :])],
            turns=turns,
            key=self._serial_number,
            width=width,
            cutoff=self._tariff.pack(cutoff),
            allowance=allowance,
            stop=stop,
            most_groups=self._most_groups,
            guesses=guesses,
            floors=floors,
            plan=np.empty((2 * size + 1, 3), np.int32),
        )
