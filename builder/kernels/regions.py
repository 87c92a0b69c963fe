"""A *region* is the rows of a position of which a few *facts* hold: that they have a trait, or lack it.

No guess makes more groups of some rows than the finest makes of a region that holds them. One region holds groups of
many guesses, so it is counted once for them all.

A fact is twice its trait, plus 1 if that is had. A region is a 1, followed by the bits of each of its facts.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import constant, inlined, kernel, wide
from ...jit.lanes import lowest_bit
from ...jit.pointers import Pointer, carve
from .appraisal import IN_FULL
from .finest import finest_guess
from .legality import apply_trait
from .numbering import SCRAMBLE
from .profiles import holder_count, rows_with
from .state import BLOCK, KEEPS_ALL, ZERO, Position, Search, Table, Traits, blocks_for, clear, fill, fresh_position, has
from .traits import MOST_TRAITS

WHOLE = constant(1)
MOST_FACTS = 3  # a fourth refutes a third of the guesses that are left, but costs more than they do

_FACT_BITS = MOST_TRAITS.bit_length()
_LAST_FACT = (1 << _FACT_BITS) - 1
_WANTS = 12  # before a region is counted. From 8 to 20 take the least work on English 5, and half as much as 0
_ON_TRUST = 16  # regions that may be counted before any has refuted a guess


class Regions(NamedTuple):
    """Those that have been wanted. One that loses its slot only starts again."""

    position: Position
    slots: int
    region: Pointer  # [slot]
    wants: Pointer  # [slot]
    finest: Pointer  # [slot]
    credit: Pointer  # a count costs about what one refuted guess saves, so no more are counted than that


@inlined
def reserve_regions(position: Position, guesses: int, free: Pointer) -> tuple[Regions, Pointer]:
    """The position needs a profile."""
    slots = BLOCK
    while slots < guesses:
        slots *= 2
    region, free = carve(free, np.int64, slots)
    wants, free = carve(free, np.int32, slots)
    finest, free = carve(free, np.int32, slots)
    credit, free = carve(free, np.int64, 1)
    clear(region, slots)
    credit[0] = _ON_TRUST
    return Regions(position, slots, region, wants, finest, credit), free


@inlined
def note_a_refutation(regions: Regions) -> None:
    regions.credit[0] += 1


@inlined
def _rank(position: Position, fact: int) -> int:
    """Facts that hold of fewer rows rank first."""
    holders = holder_count(position, fact >> 1)
    return (holders if fact & 1 else position.size - holders) << _FACT_BITS | fact


@inlined
def narrowed(traits: Traits, position: Position, region: int, asked: Pointer, row: int) -> int:
    """With the next in rank of the facts that a guess with the traits `asked` reveals of a row, if any narrows it."""
    last = -1 if region == WHOLE else _rank(position, region & _LAST_FACT)
    best = narrows_nothing = position.size << _FACT_BITS
    for slot in range(2 * traits.tiles):
        rank = _rank(position, 2 * asked[slot] + has(rows_with(position, asked[slot]), row))
        if last < rank < best:
            best = rank
    return region << _FACT_BITS | best & _LAST_FACT if best < narrows_nothing else region


@kernel
def count_region(search: Search, table: Table, position: Position, region: int, free: Pointer) -> int:
    """Where hints bind, its facts are among those of any group in it, so they bind here too."""
    words, columns = blocks_for(position.size), table.columns
    inside, free = carve(free, np.int64, words)
    rows, free = carve(free, np.int32, position.size)
    legal, free = carve(free, np.int64, columns.blocks)
    fill(inside, position.size)
    for block in range(columns.blocks):
        legal[block] = position.legal[block]
    while region != WHOLE:
        trait, is_had = (region & _LAST_FACT) >> 1, region & 1 != 0
        flip = 0 if is_had else -1
        for word in range(words):
            inside[word] &= rows_with(position, trait)[word] ^ flip
        if search.traits.legality != KEEPS_ALL:
            apply_trait(search.traits.legality, columns.holders + trait * columns.span, columns.blocks, is_had, legal)
        region >>= _FACT_BITS
    size = ZERO
    for word in range(words):
        while inside[word]:
            rows[size] = position.rows[word * BLOCK + lowest_bit(inside[word])]
            inside[word] &= inside[word] - 1
            size += 1
    alone = fresh_position(rows, size, position.turns, legal, position.key_low, position.key_high)
    return finest_guess(search, table, alone, IN_FULL, free).ceiling


@inlined
def finest_in(search: Search, table: Table, regions: Regions, region: int, free: Pointer) -> int:
    """No guess makes more groups of the region than this. It is exact once the region has been wanted often enough."""
    slot = (region * SCRAMBLE >> 32) & (regions.slots - 1)
    if regions.region[slot] != region:
        regions.region[slot] = region
        regions.wants[slot] = 0
        regions.finest[slot] = regions.position.size
    if regions.wants[slot] < _WANTS:
        regions.wants[slot] += 1
    elif regions.wants[slot] == _WANTS and regions.credit[0] > 0:
        regions.wants[slot] += 1
        regions.credit[0] -= 1
        regions.finest[slot] = count_region(search, table, regions.position, region, free)
    return wide(regions.finest[slot])
