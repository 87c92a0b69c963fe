"""A *precedent* is a set of a position's rows whose finest split has been counted.

Each row adds one group at most. So no guess makes more groups of another set than a precedent's finest split has, plus
that set's rows outside the precedent. Guesses that share most of their tiles leave much the same groups, so one count
serves many of them. The other set must have all of the precedent's hints, so that no more guesses are legal for it.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel
from ...jit.lanes import bits, filled, load, mask_of, saturated_sum, smallest, store, where
from ...jit.pointers import Pointer, carve
from .state import BLOCK, KEEPS_ALL, Search, blocks_for, fill, spend

MOST_BLOCKS = 8  # of precedents; then the oldest makes way. With 3 or 32, English 5 is slower
_NO_BOUND = 255  # bounds are bytes, and stop here


class Subset(NamedTuple):
    """Some of a position's rows, and the further hints that bind them."""

    places: Pointer  # in the position's rows
    size: int
    hints: Pointer  # each is twice a trait, plus 1 if later guesses must have it rather than lack it
    hint_count: int


class Precedents(NamedTuple):
    """A block of them has a word for each of the position's rows, and then for each hint. A precedent is one bit."""

    rows: int
    stride: int  # words in a block
    lacking: Pointer  # [block * stride + row], and [block * stride + rows + hint]
    finest: Pointer  # [precedent]
    hint_count: Pointer  # [precedent]
    added: Pointer  # how many, so far


@inlined
def reserve_precedents(search: Search, rows: int, free: Pointer) -> tuple[Precedents, Pointer]:
    stride = rows if search.traits.legality == KEEPS_ALL else rows + 2 * search.traits.total
    lacking, free = carve(free, np.int64, MOST_BLOCKS * stride)
    finest, free = carve(free, np.uint8, MOST_BLOCKS * BLOCK)
    hint_count, free = carve(free, np.uint8, MOST_BLOCKS * BLOCK)
    added, free = carve(free, np.int64, 1)
    added[0] = 0
    return Precedents(rows, stride, lacking, finest, hint_count, added), free


@kernel
def add_precedent(precedents: Precedents, subset: Subset, finest: int) -> None:
    slot = precedents.added[0] % (MOST_BLOCKS * BLOCK)
    lacking = precedents.lacking + (slot // BLOCK) * precedents.stride
    bit = 1 << (slot % BLOCK)
    if bit == 1:
        fill(lacking, precedents.stride * BLOCK)
        store(precedents.finest + slot, filled(load(precedents.finest, BLOCK), _NO_BOUND))
    for i in range(subset.size):
        lacking[subset.places[i]] &= ~bit
    for i in range(subset.hint_count):
        lacking[precedents.rows + subset.hints[i]] &= ~bit
    precedents.finest[slot] = min(finest, _NO_BOUND)
    precedents.hint_count[slot] = subset.hint_count
    precedents.added[0] += 1


@kernel
def finest_by_precedent(search: Search, precedents: Precedents, subset: Subset, enough: int) -> int:
    """No legal guess makes more groups of the subset than this. The hunt for a lower bound ends at `enough`."""
    one = filled(load(precedents.finest, BLOCK), 1)
    lowest = filled(one, _NO_BOUND)
    for block in range(min(blocks_for(precedents.added[0]), MOST_BLOCKS)):
        lacking = precedents.lacking + block * precedents.stride
        bound = load(precedents.finest + block * BLOCK, BLOCK)
        for i in range(subset.size):
            bound = where(mask_of(lacking[subset.places[i]]), saturated_sum(bound, one), bound)
        unmet = load(precedents.hint_count + block * BLOCK, BLOCK)
        for i in range(subset.hint_count):
            unmet = where(mask_of(lacking[precedents.rows + subset.hints[i]]), unmet, unmet - 1)
        lowest = min(lowest, where(unmet == 0, bound, _NO_BOUND))
        spend(search.meter, 1 + subset.size // 8)
        if bits(lowest < min(max(enough + 1, 0), _NO_BOUND)):
            break
    return int(smallest(lowest)) if bits(lowest < _NO_BOUND) else subset.size
