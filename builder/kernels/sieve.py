"""Caps from near neighbours, for a *strip* of 512 guesses at once, each guess a bit.

A guess that has none of the traits in which two rows differ gives both the same feedback. Put the rows in any
order: one that *collides* in this way with an earlier row starts no group. Each row is compared with a few near
ones only, so some collisions are missed, which leaves the cap higher but still true.
"""

from typing import NamedTuple

import numpy as np

from .compiler import inlined, kernel, wide
from .groups import sort_by
from .lanes import Lanes, bits, count_ones, filled, lane_sum, load, lowest_bit, mask_of, smallest, store, where, widened
from .pointers import Pointer, carve
from .profiles import holder_count, rows_with, write_overlaps
from .state import BLOCK, STRIP, ZERO, Columns, Meter, Position, Rows, Traits, blocks_for, has, spend, traits_at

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

    order: Pointer  # the rows with the nearest neighbours first
    neighbours: Pointer  # [i * _NEIGHBOURS]
    lists: Pointer  # the traits in which each row differs from each neighbour, as offsets in `holders`
    progress: Pointer  # the rows of `order` that have been read, and the lists that came of them
    counters: Pointer  # a strip for each bit of the guesses' collisions, from the eights up


@inlined
def worth_sifting(traits: Traits, blocks: int, size: int, bar: int, counting_work: float) -> bool:
    """Near neighbours show few collisions, and one-byte codes are counted as quickly as they are sifted."""
    return traits.code_bytes != 1 and 5 * bar > 2 * size and counting_work > size * (120 + blocks / 2)


@inlined
def _nearest_by_lane(size: int, reach: Pointer, overlap: Pointer, rank: Pointer, i: int) -> Lanes:
    """In each lane, the distance and the block of the nearest row with a lower rank than row i's."""
    nearest = filled(load(rank, BLOCK), _FAR)
    for block in range(min(blocks_for(size), _MOST_BLOCKS)):
        distance = load(reach + block * BLOCK, BLOCK) + reach[i] - load(overlap + block * BLOCK, BLOCK)
        is_earlier = load(rank + block * BLOCK, BLOCK) < rank[i]
        nearest = where(is_earlier, min(nearest, (widened(distance) << 8) | block), nearest)
    return nearest


@kernel
def make_sieve(
    traits: Traits, rows: Rows, columns: Columns, position: Position, meter: Meter, free: Pointer
) -> tuple[Sieve, Pointer]:
    """The position needs a profile. Typical rows rank first, since they are near to many."""
    size, padded = position.size, blocks_for(position.size) * BLOCK
    order, free = carve(free, np.int32, size)
    neighbours, free = carve(free, np.int32, size * _NEIGHBOURS)
    lists, free = carve(free, np.uint32, size * _LIST + 4 * traits.tiles + _DIFFERENCES)
    progress, free = carve(free, np.int64, 2)
    counters, free = carve(free, np.int64, 16 * STRIP)
    rank, rest = carve(free, np.uint16, padded)
    reach, rest = carve(rest, np.uint8, padded)
    overlap, rest = carve(rest, np.uint8, padded)
    least, rest = carve(rest, np.int64, size)
    progress[0] = progress[1] = 0
    for i in range(size):
        own, total, usual = traits_at(traits, columns, rows.own[position.rows[i]]), ZERO, ZERO
        for slot in range(2 * traits.tiles):
            total += traits.reach[own[slot]]
            usual += traits.reach[own[slot]] * holder_count(position, own[slot])
        reach[i], rank[i], order[i] = total, _FAR // 2 + 16 * total - int(32 * usual / size) + (i & 7), i
    for i in range(size, padded):
        rank[i] = _FAR
    for i in range(size):
        write_overlaps(traits, traits_at(traits, columns, rows.own[position.rows[i]]), position, overlap, rest)
        nearest = _nearest_by_lane(size, reach, overlap, rank, i)
        least[i] = smallest(nearest) >> 8
        for slot in range(i * _NEIGHBOURS, (i + 1) * _NEIGHBOURS):
            found = smallest(nearest)
            lane = lowest_bit(bits(nearest == found))
            neighbours[slot] = (found & 255) * BLOCK + lane if found < _FAR else -1
            nearest = where(mask_of(~(1 << lane)), nearest, _FAR)
    sort_by(least, order, size)
    spend(meter, size * (50 + blocks_for(size) * traits.tiles // 3))
    return Sieve(order, neighbours, lists, progress, counters), free


@inlined
def _list_lacking(traits: Traits, own: Pointer, position: Position, other: int, span: int, out: Pointer) -> int:
    """List a row's traits that another lacks, and return how many. One that implies a listed one adds nothing."""
    count = 0
    for slot in range(0, 2 * traits.tiles, 2):
        narrow, broad = own[slot], own[slot + 1]
        lacks_broad = not has(rows_with(position, broad), other)
        out[count] = broad * span
        count += lacks_broad
        out[count] = narrow * span
        count += (not has(rows_with(position, narrow), other)) & ((not lacks_broad) | (broad < traits.first_wide))
    return count


@kernel
def _write_lists(traits: Traits, rows: Rows, columns: Columns, position: Position, sieve: Sieve, wanted: int) -> int:
    """Write lists until there are that many or the rows run out, and return how many there are.

    Lists are padded with repeats, which change nothing, so that reading one takes no branch.
    """
    read, written = sieve.progress[0], sieve.progress[1]
    while written < wanted and read < position.size:
        i, out, end = wide(sieve.order[read]), sieve.lists + written * _LIST, ZERO
        own = traits_at(traits, columns, rows.own[position.rows[i]])
        for slot in range(i * _NEIGHBOURS, (i + 1) * _NEIGHBOURS):
            j = wide(sieve.neighbours[slot])
            if j >= 0:
                other = traits_at(traits, columns, rows.own[position.rows[j]])
                count = _list_lacking(traits, own, position, j, columns.span, out + end)
                count += _list_lacking(traits, other, position, i, columns.span, out + (end + count))
                store(out + (end + count), filled(load(out, _DIFFERENCES), out[end]))
                end += _DIFFERENCES * (count <= _DIFFERENCES)
        for spare in range(end, _LIST, _DIFFERENCES):
            store(out + spare, load(out, _DIFFERENCES))
        read, written = read + 1, written + (end > 0)
    sieve.progress[0], sieve.progress[1] = read, written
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


@kernel
def sift(
    traits: Traits,
    rows: Rows,
    columns: Columns,
    position: Position,
    sieve: Sieve,
    first_block: int,
    hopeful: Pointer,
    bar: int,
    work_a_guess: float,
    meter: Meter,
) -> None:
    """Drop from the strip `hopeful` some guesses that make no more groups than `bar`, while that saves work."""
    alive, holders = load(hopeful, STRIP), columns.holders + first_block
    # Each guess's count starts so far below 0 that it overflows when its cap comes down to the bar.
    start, high_bits = bar - position.size, 0
    while _BATCH << high_bits < -start:
        store(sieve.counters + high_bits * STRIP, _strip_of_bit(alive, start, 3 + high_bits))
        high_bits += 1
    ones, twos, fours = _strip_of_bit(alive, start, 0), _strip_of_bit(alive, start, 1), _strip_of_bit(alive, start, 2)
    done = ZERO
    while lane_sum(count_ones(alive)) * work_a_guess > _PATIENCE * _ROW_WORK * (done + 2 * _BATCH):
        end, carry = done + _BATCH, filled(alive, 0)
        if end > sieve.progress[1]:
            end = _write_lists(traits, rows, columns, position, sieve, end)
        if end == done:
            break
        for row in range(done, end):
            colliding = _colliding(holders, sieve.lists + row * _LIST)
            ones, colliding = ones ^ colliding, ones & colliding
            twos, colliding = twos ^ colliding, twos & colliding
            fours, carry = fours ^ colliding, carry | (fours & colliding)
        for bit in range(high_bits):
            counter = load(sieve.counters + bit * STRIP, STRIP)
            store(sieve.counters + bit * STRIP, counter ^ carry)
            carry &= counter
        alive, done = alive & (carry ^ -1), end
    store(hopeful, alive)
    spend(meter, 4 + _ROW_WORK * done)
