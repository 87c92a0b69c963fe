"""Caps from near neighbours, for a *strip* of 512 guesses at once, each guess a bit.

A guess that has none of the traits in which two rows differ gives both the same feedback. Put the rows in any
order: one that *collides* in this way with an earlier row starts no group. Each row is compared with a few near
ones only, so some collisions are missed, which leaves the cap higher but still true.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.lanes import (
    Lanes,
    bits,
    count_ones,
    filled,
    lane_sum,
    load,
    lowest_bit,
    mask_of,
    smallest,
    store,
    where,
    widened,
)
from ...jit.pointers import Pointer, carve
from .groups import sort_by
from .profiles import holder_count, rows_with, write_overlaps
from .state import BLOCK, STRIP, ZERO, Columns, Position, Rows, Search, Traits, blocks_for, has, spend, traits_at

_NEIGHBOURS = 3  # of a row
_DIFFERENCES = 14  # traits between neighbours, at most; rows that differ in more seldom collide
_LIST = _NEIGHBOURS * _DIFFERENCES
_BATCH = 8  # rows, so that their collisions carry out of three bits at most once
_MOST_BLOCKS = 256  # that neighbours are sought in, so that a distance and a block fit one lane
_FAR = 0xFFFF
_ROW_WORK = 4
_PATIENCE = 0.2  # go on while counting the survivors would cost more than this share of the work so far


class Sieve(NamedTuple):
    """A position's rows with their neighbours. Their lists of differences are written as they are needed."""

    rows: Rows
    columns: Columns
    position: Position
    order: Pointer  # the rows with the nearest neighbours first
    neighbours: Pointer  # [i * _NEIGHBOURS]
    lists: Pointer  # the traits in which each row differs from each neighbour, as offsets in `holders`
    rows_read: Pointer  # of `order`, so far
    lists_written: Pointer  # for those rows
    counters: Pointer  # a strip for each bit of the guesses' collisions, from the eights up


class Holdings(NamedTuple):
    """For each trait, a set of the rows or columns that have it."""

    sets: Pointer
    step: int  # from one trait's to the next


@inlined
def worth_sifting(blocks: int, size: int, bar: int, counting_work: float) -> bool:
    """Near neighbours show few collisions, so the bar must be high."""
    return 5 * bar > 2 * size and counting_work > size * (120 + blocks / 2)


@inlined
def _nearest_by_lane(size: int, reach: Pointer, overlap: Pointer, rank: Pointer, i: int) -> Lanes:
    """In each lane, the distance and the block of the nearest row with a lower rank than row i's."""
    nearest = filled(load(rank, BLOCK), _FAR)
    for block in range(min(blocks_for(size), _MOST_BLOCKS)):
        distance = load(reach + block * BLOCK, BLOCK) + reach[i] - load(overlap + block * BLOCK, BLOCK)
        is_earlier = load(rank + block * BLOCK, BLOCK) < rank[i]
        nearest = where(is_earlier, min(nearest, (widened(distance) << 8) | block), nearest)
    return nearest


@inlined
def _traits_of_row(traits: Traits, sieve: Sieve, i: int) -> Pointer:
    return traits_at(traits, sieve.columns, sieve.rows.own[sieve.position.rows[i]])


@inlined
def _rank_rows(traits: Traits, sieve: Sieve, reach: Pointer, rank: Pointer) -> None:
    """Write the reach of each row's traits, and a rank. Typical rows rank first, since they are near to many."""
    size = sieve.position.size
    for i in range(size):
        own = _traits_of_row(traits, sieve, i)
        total = shared = ZERO
        for slot in range(2 * traits.tiles):
            total += traits.reach[own[slot]]
            shared += traits.reach[own[slot]] * holder_count(sieve.position, own[slot])
        reach[i] = total
        oddness = 16 * total - int(32 * shared / size)
        rank[i] = _FAR // 2 + oddness + (i & 7)  # the last term breaks most ties
    for i in range(size, blocks_for(size) * BLOCK):
        rank[i] = _FAR


@inlined
def _note_neighbours(nearest: Lanes, neighbours: Pointer) -> None:
    """The nearest few of the lanes' nearest rows; -1 where there are no more."""
    for slot in range(_NEIGHBOURS):
        found = smallest(nearest)
        lane = lowest_bit(bits(nearest == found))
        neighbours[slot] = (found & 255) * BLOCK + lane if found < _FAR else -1
        nearest = where(mask_of(~(1 << lane)), nearest, _FAR)


@kernel
def make_sieve(
    search: Search, rows: Rows, columns: Columns, position: Position, free: Pointer
) -> tuple[Sieve, Pointer]:
    """The position needs a profile."""
    traits, size = search.traits, position.size
    order, free = carve(free, np.int32, size)
    neighbours, free = carve(free, np.int32, size * _NEIGHBOURS)
    lists, free = carve(free, np.uint32, size * _LIST + 4 * traits.tiles + _DIFFERENCES)
    tallies, free = carve(free, np.int64, 2)
    counters, free = carve(free, np.int64, 16 * STRIP)
    tallies[0] = tallies[1] = 0
    sieve = Sieve(rows, columns, position, order, neighbours, lists, tallies, tallies + 1, counters)

    padded = blocks_for(size) * BLOCK
    rank, rest = carve(free, np.uint16, padded)
    reach, rest = carve(rest, np.uint8, padded)
    overlap, rest = carve(rest, np.uint8, padded)
    least_distance, rest = carve(rest, np.int64, size)
    _rank_rows(traits, sieve, reach, rank)
    for i in range(size):
        write_overlaps(traits, _traits_of_row(traits, sieve, i), position, overlap, rest)
        nearest = _nearest_by_lane(size, reach, overlap, rank, i)
        order[i] = i
        least_distance[i] = smallest(nearest) >> 8
        _note_neighbours(nearest, neighbours + i * _NEIGHBOURS)
    sort_by(least_distance, order, size)
    spend(search.meter, size * (50 + blocks_for(size) * traits.tiles // 3))
    return sieve, free


@inlined
def list_lacking(traits: Traits, own: Pointer, holdings: Holdings, other: int, span: int, out: Pointer) -> int:
    """List a row's traits that another lacks, and return how many. One that implies a listed one adds nothing."""
    count = 0
    for slot in range(0, 2 * traits.tiles, 2):
        narrow, broad = own[slot], own[slot + 1]
        lacks_narrow = not has(holdings.sets + narrow * holdings.step, other)
        lacks_broad = not has(holdings.sets + broad * holdings.step, other)
        # Each is written, and kept only if it is counted, since a branch on it would be too hard to foresee.
        out[count] = broad * span
        count += lacks_broad
        out[count] = narrow * span
        count += lacks_narrow & ((not lacks_broad) | (broad < traits.first_wide))
    return count


@inlined
def _write_list(traits: Traits, sieve: Sieve, i: int, out: Pointer) -> bool:
    """Write how a row differs from each neighbour, and tell whether any is near enough.

    The list is padded with repeats, which change nothing, so that reading it takes no branch.
    """
    position, span = sieve.position, sieve.columns.span
    holdings = Holdings(rows_with(position, ZERO), 1 + blocks_for(position.size))
    own = _traits_of_row(traits, sieve, i)
    end = ZERO
    for slot in range(i * _NEIGHBOURS, (i + 1) * _NEIGHBOURS):
        j = wide(sieve.neighbours[slot])
        if j >= 0:
            count = list_lacking(traits, own, holdings, j, span, out + end)
            count += list_lacking(traits, _traits_of_row(traits, sieve, j), holdings, i, span, out + (end + count))
            store(out + (end + count), filled(load(out, _DIFFERENCES), out[end]))
            end += _DIFFERENCES if count <= _DIFFERENCES else 0
    for spare in range(end, _LIST, _DIFFERENCES):
        store(out + spare, load(out, _DIFFERENCES))
    return end > 0


@kernel
def _write_lists(traits: Traits, sieve: Sieve, wanted: int) -> int:
    """Write lists until there are that many or the rows run out, and return how many there are."""
    read, written = sieve.rows_read[0], sieve.lists_written[0]
    while written < wanted and read < sieve.position.size:
        if _write_list(traits, sieve, wide(sieve.order[read]), sieve.lists + written * _LIST):
            written += 1
        read += 1
    sieve.rows_read[0], sieve.lists_written[0] = read, written
    return int(written)


@inlined
def _colliding(holders: Pointer, differences: Pointer) -> Lanes:
    """The guesses under which the row with that list collides."""
    none = colliding = filled(load(holders, STRIP), 0)
    for first in range(0, _LIST, _DIFFERENCES):
        telling = none
        for slot in range(_DIFFERENCES):
            telling |= load(holders + differences[first + slot], STRIP)
        colliding |= telling ^ -1
    return colliding


@inlined
def _strip_of_bit(like: Lanes, number: int, bit: int) -> Lanes:
    return filled(like, -((number >> bit) & 1))


@inlined
def _add_bit(counter: Lanes, added: Lanes) -> tuple[Lanes, Lanes]:
    """The sum, and the carry."""
    return counter ^ added, counter & added


@kernel
def sift(search: Search, sieve: Sieve, first_block: int, hopeful: Pointer, bar: int, counting_work: float) -> None:
    """Drop from the strip `hopeful` some guesses that make no more groups than `bar`, while that beats counting them.

    Each guess's collisions are counted in binary, with a strip for each bit. The count starts so far below 0 that it
    overflows when the guess's cap comes down to the bar.
    """
    alive = load(hopeful, STRIP)
    holders = sieve.columns.holders + first_block
    start = bar - sieve.position.size
    ones, twos, fours = _strip_of_bit(alive, start, 0), _strip_of_bit(alive, start, 1), _strip_of_bit(alive, start, 2)
    high_bits = 0
    while _BATCH << high_bits < -start:
        store(sieve.counters + high_bits * STRIP, _strip_of_bit(alive, start, 3 + high_bits))
        high_bits += 1

    done = ZERO
    while lane_sum(count_ones(alive)) * counting_work > _PATIENCE * _ROW_WORK * (done + 2 * _BATCH):
        end = done + _BATCH
        if end > sieve.lists_written[0]:
            end = _write_lists(search.traits, sieve, end)
        if end == done:
            break
        carry = filled(alive, 0)
        for row in range(done, end):
            colliding = _colliding(holders, sieve.lists + row * _LIST)
            ones, into_twos = _add_bit(ones, colliding)
            twos, into_fours = _add_bit(twos, into_twos)
            fours, into_eights = _add_bit(fours, into_fours)
            carry |= into_eights
        for bit in range(high_bits):
            counter, carry = _add_bit(load(sieve.counters + bit * STRIP, STRIP), carry)
            store(sieve.counters + bit * STRIP, counter)
        alive &= carry ^ -1
        done = end
    store(hopeful, alive)
    spend(search.meter, 4 + _ROW_WORK * done)
