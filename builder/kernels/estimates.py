"""Rough costs. They decide which guesses are tried first, and prove nothing."""

from functools import cache
from typing import NamedTuple

import numpy as np

from .compiler import constant, entry_point, inlined, kernel
from .pointers import Array, Pointer, start_of
from .state import SPENT, Position, Scales, Search, Table, has

_UNIT = 256  # of a guess
_SIDE_BY_SIDE = constant(1)  # as a stride


class Weights(NamedTuple):
    """What `Scales` points to."""

    crowding: Array
    confinement: Array


@cache
def weights(most_rows: int, slots: int) -> Weights:
    size = np.arange(most_rows + 1)
    crowding = 0.01 * size * np.log2(np.maximum(size, 1)) ** 2
    free_share = 1 - np.arange(slots + 1) / (slots + 1)
    return Weights((_UNIT * crowding).astype(np.int64), (_UNIT / free_share**2.5).astype(np.int64))


@inlined
def scales_of(arrays: Weights) -> Scales:
    return Scales(start_of(arrays.crowding), start_of(arrays.confinement))


class _Guess(NamedTuple):
    """One guess's feedback ids, `ids[row * stride]`, and its traits."""

    column: int
    ids: Pointer
    stride: int
    traits: Pointer
    slots: int


@inlined
def _size_cost(
    scales: Scales, guess: _Guess, rows: Pointer, size: int, own: Pointer, holders: Pointer, blocks: int, tally: Pointer
) -> int:
    """Large groups cost more, and more again for each trait that later guesses are bound to keep."""
    for i in range(size):
        tally[guess.ids[rows[i] * guess.stride]] += own[rows[i]] != guess.column
    cost = 0
    for i in range(size):
        feedback = guess.ids[rows[i] * guess.stride]
        group, shared = tally[feedback], 0
        if group:
            for slot in range(guess.slots):
                shared += has(holders + guess.traits[slot] * blocks, own[rows[i]])
            cost += _UNIT * (2 * group - 1) + scales.crowding[group] * scales.confinement[shared] // _UNIT
            tally[feedback] = 0
    return cost


@inlined
def _trap_cost(guess: _Guess, rows: Pointer, size: int, family: Pointer, turns: int, tally: Pointer) -> int:
    """Where hints bind later guesses, a family left in one group is tried a word a turn, and loses games."""
    safe, cost, start = max(turns - 1, 1), 0, 0
    for end in range(1, size + 1 if guess.slots else 0):
        if end == size or family[rows[end]] != family[rows[start]]:
            if end - start > safe:
                for i in range(start, end):
                    tally[guess.ids[rows[i] * guess.stride]] += 1
                for i in range(start, end):
                    feedback = guess.ids[rows[i] * guess.stride]
                    excess = max(tally[feedback] - safe, 0)
                    cost += _UNIT * excess * excess
                    tally[feedback] = 0
            start = end
    return cost


@kernel
def likely_cost(search: Search, table: Table, position: Position, column: int) -> int:
    """Of one guess in a table."""
    traits = search.traits + table.guess[column] * search.slots
    guess = _Guess(column, table.cells + column, table.stride, traits, search.slots)
    rows, size = position.rows, position.size
    search.meter[SPENT] += 2 * size
    cost = _size_cost(search.scales, guess, rows, size, table.own, table.holders, table.blocks, search.tally)
    return cost + _trap_cost(guess, rows, size, table.family, position.turns, search.tally)


class Sample(NamedTuple):
    """Answers to weigh guesses on, where there is no table."""

    rows: Array  # 0, 1, 2...
    own: Array
    family: Array
    tally: Array
    turns: int


@entry_point
def likely_costs(
    ids: Array, guesses: Array, sample: Sample, traits: Array, holders: Array, arrays: Weights, costs: Array
) -> None:
    """Of each of `guesses`, from its row of feedback ids."""
    scales, slots = scales_of(arrays), traits.shape[1]
    rows, size, tally = start_of(sample.rows), len(sample.rows), start_of(sample.tally)
    for g in range(len(ids)):
        column = int(guesses[g])
        guess = _Guess(
            column, start_of(ids) + g * ids.shape[1], _SIDE_BY_SIDE, start_of(traits) + column * slots, slots
        )
        costs[g] = _size_cost(
            scales, guess, rows, size, start_of(sample.own), start_of(holders), holders.shape[1], tally
        )
        costs[g] += _trap_cost(guess, rows, size, start_of(sample.family), sample.turns, tally)
