"""Rough costs. They decide which guesses are tried first, and prove nothing."""

from functools import cache
from typing import NamedTuple

import numpy as np

from .compiler import entry_point, inlined, kernel
from .pointers import Array, Pointer, start_of
from .state import SPENT, Position, Search, Table, has

_UNIT = 256  # of a guess


class Weights(NamedTuple):
    crowding: Array  # [size]: what a group costs beyond two guesses an answer
    confinement: Array  # [traits shared with the guess]: multiplies that, in units


@cache
def weights(most_rows: int, slots: int) -> Weights:
    """Each trait that later guesses must keep leaves less room to split a group: that is how traps form."""
    size = np.arange(most_rows + 1)
    free_share = 1 - np.arange(slots + 1) / (slots + 1)
    crowding = 0.01 * size * np.log2(np.maximum(size, 1)) ** 2
    return Weights((_UNIT * crowding).astype(np.int64), (_UNIT / free_share**2.5).astype(np.int64))


@inlined
def _shared_traits(traits: Pointer, slots: int, holders: Pointer, blocks: int, answer: int) -> int:
    shared = 0
    for slot in range(slots):
        shared += has(holders + traits[slot] * blocks, answer)
    return shared


@inlined
def _group_cost(crowding: Pointer, confinement: Pointer, size: int, shared: int) -> int:
    return int(_UNIT * (2 * size - 1) + crowding[size] * confinement[shared] // _UNIT)


@kernel
def likely_cost(search: Search, table: Table, position: Position, column: int) -> int:
    """Of one guess in a table."""
    cells, tally, traits = table.cells + column, search.tally, search.traits + table.guess[column] * search.slots
    for i in range(position.size):
        tally[cells[position.rows[i] * table.stride]] += table.own[position.rows[i]] != column
    cost = 0
    for i in range(position.size):
        row = position.rows[i]
        size = int(tally[cells[row * table.stride]])
        if size:
            shared = _shared_traits(traits, search.slots, table.holders, table.blocks, table.own[row])
            cost += _group_cost(search.crowding, search.confinement, size, shared)
            tally[cells[row * table.stride]] = 0
    search.meter[SPENT] += 2 * position.size
    return cost


@entry_point
def likely_costs(
    ids: Array,
    guesses: Array,
    answers: Array,
    traits: Array,
    holders: Array,
    scale: Weights,
    tally: Array,
    costs: Array,
) -> None:
    """Of each of `guesses`, from its row of feedback ids. `tally` is zeros, and is left so."""
    crowding, confinement, slots = start_of(scale.crowding), start_of(scale.confinement), traits.shape[1]
    for g in range(len(ids)):
        for i in range(len(answers)):
            tally[ids[g, i]] += answers[i] != guesses[g]
        costs[g], own_traits = 0, start_of(traits) + guesses[g] * slots
        for i in range(len(answers)):
            size = int(tally[ids[g, i]])
            if size:
                shared = _shared_traits(own_traits, slots, start_of(holders), holders.shape[1], answers[i])
                costs[g] += _group_cost(crowding, confinement, size, shared)
                tally[ids[g, i]] = 0
