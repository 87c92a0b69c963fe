"""Rough costs. They decide which guesses are tried first, and prove nothing."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...jit.compiler import entry_point, inlined, kernel, wide
from ...jit.pointers import Array, Pointer, address, null, start_of
from .cells import read_column, reserve_ids
from .state import KEEPS_ALL, MOST_IDS, Position, Scales, Search, Table, has, spend, traits_at
from .weights import points_of_row

_UNIT = 256  # of a guess
_KIN = _UNIT // 2  # for two of a family in one group; 0.3 to 0.6 of a guess ranks most of 17 lists' best openers well
_FREE_TRAP = 32  # with free guesses a trap is rare, and no other term sees it


class ScaleArrays(NamedTuple):
    """What `Scales` points to."""

    crowding: Array
    confinement: Array


@cache
def scale_arrays(slots: int) -> ScaleArrays:
    size = np.arange(MOST_IDS)
    crowding = 0.01 * size * np.log2(np.maximum(size, 1)) ** 2
    free_share = 1 - np.arange(slots + 1) / (slots + 1)
    return ScaleArrays((_UNIT * crowding).astype(np.int64), (_UNIT / free_share**2.5).astype(np.int64))


@inlined
def scales_of(arrays: ScaleArrays) -> Scales:
    return Scales(start_of(arrays.crowding), start_of(arrays.confinement))


class _Guess(NamedTuple):
    column: int
    ids: Pointer  # [i]: the feedback of the i-th answer
    traits: Pointer
    binding: int  # how many of its traits may bind later guesses
    points: Pointer  # of the answers


@inlined
def _size_cost(
    scales: Scales, guess: _Guess, rows: Pointer, size: int, own: Pointer, holders: Pointer, span: int, tally: Pointer
) -> int:
    """Large groups cost more, and more again for each trait that later guesses are bound to keep."""
    for i in range(size):
        tally[guess.ids[i]] += own[rows[i]] != guess.column
    # A group is costed at its first row. With weights that is a cost for each point, which its tally keeps, negated.
    weighted = address(guess.points) != 0
    cost = 0
    for i in range(size):
        group = tally[guess.ids[i]]
        points = points_of_row(guess.points, i)
        if group > 0:
            shared = 0
            if group > 2:
                for slot in range(guess.binding):
                    shared += has(holders + guess.traits[slot] * span, own[rows[i]])
            each = 2 * _UNIT * group + scales.crowding[group] * scales.confinement[shared] // _UNIT
            if weighted:
                each = min(each // group, 1 << 30)
            cost += (each - _UNIT) * points
            tally[guess.ids[i]] = -each if weighted else 0
        elif weighted:
            cost -= group * points
    if weighted:
        for i in range(size):
            tally[guess.ids[i]] = 0
    return cost


@inlined
def _trap_cost(guess: _Guess, rows: Pointer, size: int, family: Pointer, turns: int, tally: Pointer) -> int:
    """Words of a family are slow to tell apart, and too many in one group lose games.

    A turn tries one of them if hints bind, and else about three.
    """
    safe, each = (turns - 1, _UNIT) if guess.binding else (3 * (turns - 2) + 1, _FREE_TRAP * _UNIT)
    safe = max(safe, 1)
    cost = start = 0
    for end in range(1, size + 1):
        if end == size or family[rows[end]] != family[rows[start]]:
            if end - start > 1:
                for i in range(start, end):
                    cost += _KIN * tally[guess.ids[i]] * points_of_row(guess.points, i)
                    tally[guess.ids[i]] += 1
                for i in range(start, end):
                    excess = max(tally[guess.ids[i]] - safe, 0)
                    cost += each * excess * excess * points_of_row(guess.points, i)
                    tally[guess.ids[i]] = 0
            start = end
    return cost


@kernel
def likely_cost(search: Search, table: Table, position: Position, column: int, free: Pointer) -> int:
    """Of one guess in a table."""
    ids, free = reserve_ids(position.size, free)
    read_column(search, table, position, column, ids, free)
    binding = 0 if search.traits.legality == KEEPS_ALL else 2 * search.traits.tiles
    guess = _Guess(column, ids, traits_at(search.traits, table.columns, column), binding, position.points)
    rows, size, columns, tally = position.rows, position.size, table.columns, search.scratch.tally
    spend(search.meter, 10 + 2 * size)
    cost = _size_cost(search.scales, guess, rows, size, table.rows.own, columns.holders, columns.span, tally)
    return cost + _trap_cost(guess, rows, size, table.rows.family, position.turns, tally)


class Sample(NamedTuple):
    """Answers to weigh guesses on, where there is no table."""

    rows: Array  # 0, 1, 2...
    own: Array
    family: Array
    points: Array  # or none
    tally: Array
    turns: int


@entry_point
def likely_costs(
    ids: Array, guesses: Array, sample: Sample, traits: Array, holders: Array, arrays: ScaleArrays, costs: Array
) -> None:
    """Of each of `guesses`, from its row of feedback ids. `traits` are those that bind later guesses."""
    scales, slots = scales_of(arrays), traits.shape[1]
    rows, size, tally = start_of(sample.rows), len(sample.rows), start_of(sample.tally)
    points = start_of(sample.points) if sample.points.size else null(np.int32)
    for g in range(len(ids)):
        column = wide(guesses[g])
        guess = _Guess(column, start_of(ids) + g * ids.shape[1], start_of(traits) + column * slots, slots, points)
        costs[g] = _size_cost(
            scales, guess, rows, size, start_of(sample.own), start_of(holders), holders.shape[1], tally
        )
        costs[g] += _trap_cost(guess, rows, size, start_of(sample.family), sample.turns, tally)
