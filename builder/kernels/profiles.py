"""Feedback without a table, for games with traits: a vector of answers at a time, for one guess.

A position's *profile* has, for each trait, how many of its rows have it, and then the set of those rows.
"""

import numpy as np

from ...jit.compiler import inlined, kernel
from ...jit.lanes import Lanes, bits, count_ones, filled, load, mask_of, store, where
from ...jit.pointers import Pointer, address, carve
from .numbering import number_codes, reserve_slots
from .state import BLOCK, MOST_IDS, ZERO, Columns, Position, Rows, Traits, blocks_for, clear, traits_at
from .weights import points_of_row


@inlined
def _entry(position: Position, trait: int) -> Pointer:
    return position.profile + trait * (1 + blocks_for(position.size))


@inlined
def holder_count(position: Position, trait: int) -> int:
    return int(_entry(position, trait)[0])


@inlined
def rows_with(position: Position, trait: int) -> Pointer:
    return _entry(position, trait) + 1


@kernel
def with_profile(
    traits: Traits, rows: Rows, columns: Columns, position: Position, free: Pointer
) -> tuple[Position, Pointer]:
    if address(position.profile):
        return position, free
    items = traits.total * (1 + blocks_for(position.size))
    profile, free = carve(free, np.int64, items)
    clear(profile, items)
    rows_left, size, turns, legal, key_low, key_high, _, points = position
    position = Position(rows_left, size, turns, legal, key_low, key_high, profile, points)
    for i in range(position.size):
        own_traits = traits_at(traits, columns, rows.own[position.rows[i]])
        for slot in range(2 * traits.tiles):
            entry = _entry(position, own_traits[slot])
            entry[0] += 1
            entry[1 + (i >> 6)] |= 1 << (i & 63)
    return position, free


@inlined
def _with_digit(code: Lanes, holders: Pointer, weight: int) -> Lanes:
    return where(mask_of(holders[0]), code + weight, code)


@inlined
def _add_digits(profile: Pointer, size: int, terms: Pointer, count: int, codes: Pointer) -> None:
    """Each term is a trait's rows and a weight. A row's code is the sum of the weights of the traits that it has."""
    zero, first = filled(load(codes, BLOCK), 0), 0
    while first + 3 * BLOCK < size:
        a = b = c = d = zero
        for term in range(count):
            holders, weight = profile + (terms[2 * term] + (first >> 6)), terms[2 * term + 1]
            a, b = _with_digit(a, holders, weight), _with_digit(b, holders + 1, weight)
            c, d = _with_digit(c, holders + 2, weight), _with_digit(d, holders + 3, weight)
        store(codes + first, a)
        store(codes + (first + BLOCK), b)
        store(codes + (first + 2 * BLOCK), c)
        store(codes + (first + 3 * BLOCK), d)
        first += 4 * BLOCK
    while first < size:
        a = zero
        for term in range(count):
            a = _with_digit(a, profile + (terms[2 * term] + (first >> 6)), terms[2 * term + 1])
        store(codes + first, a)
        first += BLOCK


@inlined
def _write_tiles(
    traits: Traits, guess: Pointer, position: Position, size: int, tile: int, codes: Pointer, terms: Pointer
) -> tuple[int, int]:
    """Write codes for as many tiles from `tile` on as 16 bits hold. Return their range, and the next tile.

    A trait that all rows have, or none, tells nothing, so it takes no digit.
    """
    weight, count, step = 1, 0, 1 + blocks_for(position.size)
    while tile < traits.tiles:
        narrow, wide = guess[2 * tile], guess[2 * tile + 1]
        narrow_varies = 0 < holder_count(position, narrow) < position.size
        wide_varies = 0 < holder_count(position, wide) < position.size
        # Where the narrow trait implies the wide one, their sum tells the three colours apart.
        wide_weight = 2 if narrow_varies and wide < traits.first_wide else 1
        colours = 1 + narrow_varies + wide_varies * wide_weight
        if weight * colours >= MOST_IDS:
            break
        terms[2 * count], terms[2 * count + 1] = narrow * step + 1, weight
        count += narrow_varies
        terms[2 * count], terms[2 * count + 1] = wide * step + 1, weight * wide_weight
        count += wide_varies
        weight, tile = weight * colours, tile + 1
    _add_digits(position.profile, size, terms, count, codes)
    return weight, tile


@kernel
def write_ids(traits: Traits, guess: Pointer, position: Position, size: int, ids: Pointer, free: Pointer) -> int:
    """Write an id for the feedback of each of the first rows to the guess with those traits. Return a limit on them."""
    terms, free = carve(free, np.int64, 4 * traits.tiles + 2)
    limit, tile = _write_tiles(traits, guess, position, size, ZERO, ids, terms)
    while tile < traits.tiles:
        more, rest = carve(free, np.uint16, size + BLOCK)
        pairs, rest = carve(rest, np.uint32, size)
        slots, rest = reserve_slots(size, rest)
        tile = _write_tiles(traits, guess, position, size, tile, more, terms)[1]
        for i in range(size):
            pairs[i] = ids[i] * MOST_IDS + more[i]
        limit = number_codes(pairs, size, slots)
        for i in range(size):
            ids[i] = pairs[i]
    return limit


@inlined
def write_overlaps(traits: Traits, own: Pointer, position: Position, overlaps: Pointer, free: Pointer) -> None:
    """For each row, twice the reach of the traits that it shares with a word."""
    terms, step = carve(free, np.int64, 4 * traits.tiles)[0], 1 + blocks_for(position.size)
    for slot in range(2 * traits.tiles):
        terms[2 * slot], terms[2 * slot + 1] = own[slot] * step + 1, 2 * traits.reach[own[slot]]
    _add_digits(position.profile, position.size, terms, 2 * traits.tiles, overlaps)


@kernel
def count_ids(ids: Pointer, size: int, points: Pointer, limit: int, stamps: Pointer) -> int:
    """How many different ids there are, or their catch. Each use has a new stamp, so `stamps` is seldom cleared."""
    if stamps[MOST_IDS] == 255:
        clear(stamps, MOST_IDS + 1)
    stamps[MOST_IDS] = stamp = stamps[MOST_IDS] + 1
    count = 0
    if limit > 20 * size or address(points):
        for i in range(size):
            count += (stamps[ids[i]] != stamp) * points_of_row(points, i)
            stamps[ids[i]] = stamp
        return count
    # Marking with no look at the old stamp is quicker, where there are few stamps to count afterwards.
    for i in range(0, size - 3, 4):
        a, b, c, d = ids[i], ids[i + 1], ids[i + 2], ids[i + 3]
        stamps[a] = stamps[b] = stamps[c] = stamps[d] = stamp
    for i in range(size & -4, size):
        stamps[ids[i]] = stamp
    for at in range(0, limit, BLOCK):
        count += count_ones(bits(load(stamps + at, BLOCK) == stamp))
    return count
