"""A *crowd* is one of the largest groups that a guess leaves. Crowds are found as bit sets, with no split."""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel
from ...jit.lanes import count_ones, lowest_bit
from ...jit.pointers import Pointer, carve
from .precedents import Subset
from .profiles import holder_count, rows_with
from .state import BLOCK, KEEPS_ALL, KEEPS_SAME_TRAITS, ZERO, Position, Search, blocks_for, fill, has, spend

MOST_CROWDS = 64


class Crowds(NamedTuple):
    """Room for those of one guess at a time. Their position needs a profile."""

    rows: Pointer  # [crowd * blocks_for(the position's size)]: a set of the position's rows
    size: Pointer  # [crowd]
    order: Pointer


@inlined
def reserve_crowds(position: Position, free: Pointer) -> tuple[Crowds, Pointer]:
    rows, free = carve(free, np.int64, MOST_CROWDS * blocks_for(position.size))
    size, free = carve(free, np.int64, MOST_CROWDS)
    order, free = carve(free, np.int32, MOST_CROWDS)
    return Crowds(rows, size, order), free


@inlined
def _divide(crowds: Crowds, crowd: int, count: int, holders: Pointer, words: int, least: int) -> int:
    """By a trait. The larger part takes its place, and the other is added if it is a crowd. Return the count."""
    rows = crowds.rows + crowd * words
    having = 0
    for word in range(words):
        having += count_ones(rows[word] & holders[word])
    lacking = crowds.size[crowd] - having
    flip = 0 if having > lacking else -1  # turns the holders into the larger part
    if min(having, lacking) >= least:
        for word in range(words):
            crowds.rows[count * words + word] = rows[word] & ~(holders[word] ^ flip)
        crowds.size[count] = min(having, lacking)
        count += 1
    for word in range(words):
        rows[word] &= holders[word] ^ flip
    crowds.size[crowd] = max(having, lacking)
    return count


@kernel
def find_crowds(search: Search, position: Position, asked: Pointer, least: int, crowds: Crowds) -> int:
    """List in `order` the groups of at least that size, for a guess with the traits `asked`. Return how many."""
    words = blocks_for(position.size)
    fill(crowds.rows, position.size)
    crowds.size[0] = position.size
    count = 1
    divisions = 0
    for slot in range(2 * search.traits.tiles):
        if 0 < holder_count(position, asked[slot]) < position.size:
            for crowd in range(count):
                if crowds.size[crowd] >= least:
                    count = _divide(crowds, crowd, count, rows_with(position, asked[slot]), words, least)
                    divisions += 1
    found = ZERO
    for crowd in range(count):
        crowds.order[found] = crowd
        found += crowds.size[crowd] >= least
    spend(search.meter, 6 + divisions * (2 + words // 3))
    return found


@inlined
def subset_of(
    search: Search, position: Position, asked: Pointer, crowds: Crowds, crowd: int, free: Pointer
) -> tuple[Subset, Pointer]:
    """A crowd as lists, for a guess with the traits `asked`."""
    words, legality = blocks_for(position.size), search.traits.legality
    places, free = carve(free, np.int32, crowds.size[crowd])
    hints, free = carve(free, np.int32, 2 * search.traits.tiles)
    size = hint_count = ZERO
    for word in range(words):
        unlisted = crowds.rows[crowd * words + word]
        while unlisted:
            places[size] = word * BLOCK + lowest_bit(unlisted)
            unlisted &= unlisted - 1
            size += 1
    if legality != KEEPS_ALL:
        for slot in range(2 * search.traits.tiles):
            is_shared = has(rows_with(position, asked[slot]), places[0])
            hints[hint_count] = 2 * asked[slot] + is_shared
            hint_count += is_shared or legality == KEEPS_SAME_TRAITS
    spend(search.meter, 2 + size // 4)
    return Subset(places, size, hints, hint_count), free
