"""A table of feedback for one position, and the search for trees on it. Costs are packed."""

import hashlib
import itertools
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ...jit.pointers import Array, aligned_zeros
from ...ledger import UNBOUNDED, Tariff
from ...ledger.entries import Tree
from ...ledger.plans import GUESS
from ...ledger.positions import Position
from ..kernels.memo import TURN_KEYS
from ..kernels.numbering import transpose_into
from ..kernels.replies import Reply, answer
from ..kernels.requests import REFUTE, SOLVE, Request, TableArrays, Workspace
from ..kernels.state import BLOCK, EVERY_GUESS, MOST_BYTE_IDS, MOST_IDS
from ..kernels.weights import MOST_WEIGHTED_ROWS
from .problem import Problem, column_set
from .workspace import workspace_for

ANY_WORK = UNBOUNDED
ANY_WIDTH = int(EVERY_GUESS)
WORK_A_PAIR = 2  # of a guess and an answer, whose feedback is worked out with no table

_MOST_ROWS = MOST_IDS - BLOCK  # in a position, so that a count of its groups fits 16 bits
_NO_GUESSES, _NO_FLOORS = np.empty(0, np.int32), np.empty(0, np.int64)

_serial_numbers = itertools.count()


class Stopped(Exception):
    """The search was stopped, and what was being made is incomplete."""


class Query(NamedTuple):
    """What a search on a table is about."""

    position: Position
    tariff: Tariff
    stop: Array  # another thread sets this to end it
    cutoff: int = UNBOUNDED  # only a tree that costs less is of use
    allowance: int = ANY_WORK
    in_all: int = ANY_WORK  # where each of several guesses has the allowance
    finest: int = 0  # the most groups that any guess makes, if that has been counted, so that guesses can be screened


class Found(NamedTuple):
    tree: Tree | None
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


def work_a_cell(problem: Problem) -> float:
    """What a first tree takes, roughly, for each answer and guess. Storing the cells takes as much again."""
    return 1.5 if stores_cells(problem) else 0.2


def most_guesses(problem: Problem, answers: int, cells: int) -> int:
    """That a table for so many answers can have, if it may store that many cells. 0 if there is no such table."""
    if answers > (_MOST_ROWS if problem.weights is None else MOST_WEIGHTED_ROWS):
        return 0
    return cells // (answers + problem.spelling.traits.count // 16) if stores_cells(problem) else len(problem.words)


@lru_cache(maxsize=1 << 14)
def _memo_key(*_table_and_tariff: object) -> int:
    """A table that is made again finds what it left in the memo, and no two tables ever meet there."""
    return next(_serial_numbers)


class FeedbackTable:
    """The answers of a position against some legal guesses, which must include those answers.

    It can search that position, and any below it whose moves are among its guesses. It finds trees, and proves nothing.
    """

    def __init__(self, problem: Problem, position: Position, guesses: Array, stop: Array) -> None:
        traits, answers = problem.spelling.traits, position.answers
        self._name = problem.serial_number, position.key, hashlib.blake2b(guesses.tobytes(), digest_size=16).digest()
        self._position, self._most_groups = position, problem.most_groups
        self.guesses = guesses = traits.alike_together(guesses)
        self._column_of, self._row_of = np.empty((2, len(problem.words)), np.int32)
        self._column_of[guesses] = np.arange(len(guesses))
        self._row_of[answers] = np.arange(len(answers))
        if traits.replace_cells:
            cells, most = np.empty((0, 0), np.uint8), np.empty(0, np.int32)
        else:
            cells, most = _stored_cells(problem, answers, guesses, stop)
        self._arrays = TableArrays(
            cells=cells,
            most=most,
            own=self._column_of[answers],
            family=problem.family[answers],
            families=problem.families[answers],
            keys=_random_keys(1 << len(answers).bit_length(), 0),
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
        )

    def explore(self, query: Query, width: int) -> Found:
        """Look for a tree, trying `width` guesses in each position."""
        return self._ask(SOLVE, query, width)[0]

    def explore_each(self, query: Query, guesses: Array, width: int) -> tuple[Found, int]:
        """The same under each guess in turn, as far as the first with a tree. Also tell how many were tried."""
        found, reply = self._ask(REFUTE, query, width, guesses, np.zeros(len(guesses), np.int64))
        return found, reply.guesses_done

    def _ask(
        self, mode: int, query: Query, width: int = ANY_WIDTH, guesses: Array = _NO_GUESSES, floors: Array = _NO_FLOORS
    ) -> tuple[Found, Reply]:
        workspace, request = self._request(mode, query, width, guesses, floors)
        reply, tree = Reply(*answer(self._arrays, workspace, request)), None
        if reply.nodes and reply.cost < request.cutoff:
            tree = Tree(request.plan[: reply.nodes].copy(), query.tariff, reply.cost)
            tree.plan[:, GUESS] = self.guesses[tree.plan[:, GUESS]]
        return Found(tree, reply.ended, reply.work), reply

    def _request(
        self, mode: int, query: Query, width: int = ANY_WIDTH, guesses: Array = _NO_GUESSES, floors: Array = _NO_FLOORS
    ) -> tuple[Workspace, Request]:
        position, size = query.position, len(query.position.answers)
        played_since = () if position.key == self._position.key else position.played[len(self._position.played) :]
        levels = size if query.tariff.breaks_ties else min(max(position.turns, 0), size)
        traits, places = len(self._arrays.holders), self._arrays.families.shape[1]
        return workspace_for(size, len(self.guesses), traits, places, levels), Request(
            mode=mode,
            rows=self._row_of[position.answers],
            played=self._column_of[list(played_since)],
            turns=position.turns,
            prices=query.tariff.prices,
            key=_memo_key(self._name, query.tariff),
            width=width,
            cutoff=query.cutoff,
            allowance=query.allowance,
            in_all=query.in_all,
            stop=query.stop,
            most_groups=query.finest or self._most_groups,
            screens=query.finest > 0,
            guesses=self._column_of[guesses],
            floors=floors,
            plan=np.empty((2 * size + 1, 3), np.int32),
        )
