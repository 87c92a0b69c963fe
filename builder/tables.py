"""A table of feedback ids for one spot, and searches on it."""

import itertools
import threading
from functools import cache
from typing import NamedTuple

import numpy as np

from ..games.rules import MOST_GUESSES
from .kernels import feedback
from .kernels.memo import BUCKET_BYTES
from .kernels.planning import GUESS, TableArrays, Workspace, search_table
from .kernels.pointers import Array
from .kernels.state import ALLOWED, BLOCK, EVERY_GUESS, NO_GUESS, SPENT, UNBOUNDED
from .problem import MOST_ROWS, Problem, Spot, column_set

MOST_CELLS = 1 << 28

_MEMO_BUCKETS = 1 << 19
_STACK_BYTES = 128 << 20  # only the pages that are used take memory
_BYTE_IDS = 254  # a merit, one more than this, must fit a byte too
_NOTHING_SETTLED = np.empty(0, np.uint8)

_serial_numbers = itertools.count()
_this_thread = threading.local()


class Stopped(Exception):
    """The build was stopped, and what was being made is incomplete."""


class Found(NamedTuple):
    """`plan` is a tree of that cost. Without one, `cost` is at least the cutoff."""

    cost: int
    plan: Array | None
    ended: bool  # rather than was stopped, or ran out of its allowance
    work: int


@cache
def _random_keys(count: int) -> Array:
    return np.random.default_rng(count).integers(-(1 << 63), 1 << 63, count)


def _workspace(stack_bytes: int) -> Workspace:
    """The calling thread's own memory, kept from one search to the next."""
    workspace: Workspace | None = getattr(_this_thread, "workspace", None)
    if workspace is None:
        memo = np.zeros(_MEMO_BUCKETS * BUCKET_BYTES + BLOCK, np.uint8)
        tally, last_seen = np.zeros(MOST_ROWS, np.int32), np.zeros(MOST_ROWS, np.int64)
        workspace = Workspace(_aligned(memo), tally, last_seen, np.zeros(3, np.int64), memo[:0])
    if len(workspace.stack) < stack_bytes:
        _this_thread.workspace = workspace = workspace._replace(stack=np.empty(stack_bytes, np.uint8))
    return workspace


def _aligned(spare_line: Array) -> Array:
    """All but one cache line of an array, starting on a line."""
    start = -spare_line.ctypes.data % BLOCK // spare_line.itemsize
    return spare_line[start : start + len(spare_line) - BLOCK]


def _cells(rows: int, columns: int, kind: type[np.integer]) -> Array:
    stride = (-(-columns // BLOCK) | 1) * BLOCK
    return _aligned(np.zeros(rows * stride + BLOCK, kind)).reshape(rows, stride)


class FeedbackTable:
    """The answers of a spot against some legal guesses, which must include those answers."""

    def __init__(self, problem: Problem, spot: Spot, guesses: Array, stop: Array) -> None:
        self.guesses = guesses
        self._serial_number = next(_serial_numbers)
        self._column_of = np.empty(len(problem.words), np.int32)
        self._column_of[guesses] = np.arange(len(guesses))
        size, traits = len(spot.answers), problem.traits[guesses]

        cells = _cells(size, len(guesses), np.uint8)
        groups = np.zeros(len(guesses) + -len(guesses) % BLOCK, np.int32)
        for first, ids, counts in problem.feedback_ids(guesses, spot.answers):
            if stop[0]:
                raise Stopped
            if cells.itemsize == 1 and counts.max() > _BYTE_IDS:
                narrow, cells = cells, _cells(size, len(guesses), np.uint16)
                cells[:, :first] = narrow[:, :first]
            feedback.transpose_into(ids, cells, first)
            groups[first : first + len(counts)] = counts
        self._arrays = TableArrays(
            cells=cells,
            most=groups.reshape(-1, BLOCK).max(axis=1),
            guess=np.arange(len(guesses), dtype=np.int32),
            own=self._column_of[spot.answers],
            family=problem.family[spot.answers],
            keys=_random_keys(2 * MOST_ROWS),
            holders=problem.holders_among(traits),
            legal=column_set(len(guesses)),
            traits=traits,
            trait_keys=_random_keys(2 * problem.trait_count + 1),
            turn_keys=_random_keys(2 * MOST_GUESSES + 2),
            weights=problem.weights,
            legality=problem.legality,
            loss=problem.loss,
            turns=problem.turns_at(spot),
        )

    def search(
        self,
        stop: Array,
        width: int = int(EVERY_GUESS),
        cutoff: int = int(UNBOUNDED),
        allowance: int = int(UNBOUNDED),
        only: int | None = None,
        settled: Array = _NOTHING_SETTLED,
    ) -> Found:
        """Look for a tree that costs less than `cutoff`, starting with the guess `only` if one is given.

        `settled` has a byte for each column, and is updated as `solve` describes.
        """
        size, columns = len(self._arrays.own), len(self.guesses)
        level_bytes = 8 * (columns + BLOCK) + 32 * size + 1024
        levels = min(max(self._arrays.turns, 0), size) + 4
        workspace = _workspace(max(_STACK_BYTES, 4 * levels * level_bytes))
        workspace.meter[SPENT], workspace.meter[ALLOWED] = 0, allowance
        plan = np.empty((2 * size + 1, 3), np.int32)
        column = int(NO_GUESS if only is None else self._column_of[only])
        key = (self._serial_number, width)  # so the memo never mixes tables, nor narrow searches with proofs
        cost, nodes, ended = search_table(self._arrays, workspace, stop, key, width, cutoff, column, settled, plan)
        if stop[0] and cost < cutoff:
            raise Stopped
        plan = plan[: nodes if cost < cutoff else 0].copy()
        plan[:, GUESS] = self.guesses[plan[:, GUESS]]
        return Found(cost, plan if len(plan) else None, ended, int(workspace.meter[SPENT]))
