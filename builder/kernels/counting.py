"""How many groups guesses make of a position. Most time is spent here."""

from typing import NamedTuple

import numpy as np

from .blocks import count_block, count_by_pairs, count_bytes
from .caps import write_caps
from .cells import read_column, readable, reserve_ids
from .compiler import constant, inlined, kernel, wide
from .lanes import bits, count_ones, filled, largest, load, lowest_bit, mask_of, store, where
from .pointers import Pointer, carve, viewed_as
from .profiles import count_ids, with_profile, write_ids
from .state import (
    BLOCK,
    NO_GUESS,
    UNBOUNDED,
    ZERO,
    Columns,
    Position,
    Rows,
    Search,
    Table,
    Traits,
    add,
    blocks_for,
    clear,
    has,
    spend,
    traits_at,
)

MEMBERS_TRIED = 64
_USUAL_SHARE = 0.6  # of the best guess's groups
_MOST_PAIRED, _MOST_PAIRED_WIDE = 60, 200  # rows that are compared in pairs, for codes of one byte and of two
_WHOLE_BLOCK = constant(BLOCK)


class Finest(NamedTuple):
    """The finest split that was found, and what is proved about any."""

    groups: int
    column: int
    by_member: bool  # a member wins a tie
    ceiling: int  # no legal guess makes more groups
    is_best: bool  # whether every guess that could beat it was counted


class Bar(NamedTuple):
    """A guess that makes no more than `groups` may be counted as 0. Most make fewer than `usual`."""

    groups: int
    usual: int


@inlined
def uses_caps(search: Search, table: Table, size: int) -> bool:
    """Whether to count only the guesses that their caps let through, rather than every stored block."""
    if not table.stride:
        return True
    fewest_rows = 14 if search.traits.code_bytes == 1 else 48
    return search.traits.kind_count > 0 and size >= fewest_rows and table.columns.blocks >= 10


@kernel
def _write_codes(
    traits: Traits, rows: Rows, columns: Columns, position: Position, queue: Pointer, count: int, codes: Pointer
) -> None:
    """A block of codes for each row, with a listed guess in each lane: a sum of vectors, one for each of its traits.

    It uses the memory after the codes.
    """
    slots, weights, zero = 2 * traits.tiles, codes + position.size * BLOCK, filled(load(codes, BLOCK), 0)
    for trait in range(traits.count):
        store(weights + trait * BLOCK, zero)
    for lane in range(count):
        first = columns.guess[queue[lane]] * slots
        for slot in range(first, first + slots):
            weights[traits.of_guess[slot] * BLOCK + lane] = traits.weights[slot]
    for i in range(position.size):
        own, narrow, broad = traits_at(traits, columns, rows.own[position.rows[i]]), zero, zero
        for slot in range(0, slots, 2):
            narrow += load(weights + own[slot] * BLOCK, BLOCK)
            broad += load(weights + own[slot + 1] * BLOCK, BLOCK)
        store(codes + i * BLOCK, narrow + broad)


@inlined
def _count_side_by_side(
    search: Search, rows: Rows, columns: Columns, position: Position, queue: Pointer, count: int, free: Pointer
) -> Pointer:
    size, code_bytes = position.size, search.traits.code_bytes
    counts, free = carve(free, np.uint16, BLOCK)
    in_order, free = carve(free, np.int32, size)
    for i in range(min(size, _MOST_PAIRED_WIDE)):
        in_order[i] = i
    if code_bytes == 2:
        wide_codes = viewed_as(free, np.uint16)
        _write_codes(search.traits, rows, columns, position, queue, count, wide_codes)
        work = count_by_pairs(wide_codes, _WHOLE_BLOCK, in_order, size, counts)
    else:
        _write_codes(search.traits, rows, columns, position, queue, count, free)
        if size <= _MOST_PAIRED:
            work = count_by_pairs(free, _WHOLE_BLOCK, in_order, size, counts)
        else:
            work = count_bytes(free, size, counts)
    spend(search.meter, code_bytes * (work + size * code_bytes + 3 * count + 30))
    return counts


@kernel
def count_listed(
    search: Search,
    rows: Rows,
    columns: Columns,
    position: Position,
    queue: Pointer,
    count: int,
    bar: Bar,
    free: Pointer,
) -> Pointer:
    """The groups that each of up to a block of guesses makes, from traits. They lie in free memory."""
    code_bytes = search.traits.code_bytes
    if count >= BLOCK // 4 and (code_bytes == 1 or (code_bytes == 2 and position.size <= _MOST_PAIRED_WIDE)):
        return _count_side_by_side(search, rows, columns, position, queue, count, free)
    counts, free = carve(free, np.uint16, BLOCK)
    ids, free = reserve_ids(position.size, free)
    # Each row that is left out adds one group at most, so the first rows often show that a guess is under the bar.
    head = blocks_for(position.size - bar.groups + bar.usual) * BLOCK
    for lane in range(count):
        guess, size = (
            traits_at(search.traits, columns, queue[lane]),
            head if 5 * head < 4 * position.size else position.size,
        )
        while True:
            limit = write_ids(search.traits, guess, position, size, ids, free)
            groups = count_ids(ids, size, limit, search.scratch.stamps)
            spend(search.meter, 16 + size // 6)
            if size == position.size or groups + position.size - size <= bar.groups:
                break
            size = position.size
        counts[lane] = groups if size == position.size else 0
    return counts


@inlined
def enqueue(queue: Pointer, count: int, block: int, lanes: int) -> int:
    """Append those lanes of a block as columns, and return the new count."""
    end = count + count_ones(lanes)
    while True:  # eight at a time, whether or not there are so many, since a loop's end is hard to foresee
        for i in range(8):
            queue[count + i] = block * BLOCK + lowest_bit(lanes)
            lanes &= lanes - 1
        count += 8
        if not lanes:
            return int(end)


@kernel
def _best_listed(
    search: Search,
    rows: Rows,
    columns: Columns,
    position: Position,
    queue: Pointer,
    count: int,
    best: Finest,
    enough: int,
    free: Pointer,
) -> Finest:
    bar = Bar(max(best.groups - 1, enough), int(_USUAL_SHARE * best.groups))
    counts = count_listed(search, rows, columns, position, queue, count, bar, free)
    for lane in range(count if bits(load(counts, BLOCK) >= best.groups) else 0):
        if counts[lane] >= best.groups:
            is_member = has(search.scratch.members, queue[lane])
            if counts[lane] > best.groups or is_member > best.by_member:
                best = Finest(wide(counts[lane]), wide(queue[lane]), is_member, best.ceiling, best.is_best)
    return best


@kernel
def _finest_by_caps(
    search: Search, rows: Rows, columns: Columns, position: Position, enough: int, free: Pointer
) -> Finest:
    position, free = with_profile(search.traits, rows, columns, position, free)
    caps, free = carve(free, np.uint16, columns.blocks * BLOCK)
    champions, free = carve(free, np.uint16, BLOCK)
    queue, free = carve(free, np.int32, 3 * BLOCK)
    write_caps(search.traits, columns, position, caps, champions, free)
    spend(search.meter, 300 + columns.blocks * (2 + search.traits.tiles))

    # 1. The highest cap of each lane. One of these is nearly the best, so few others get through.
    count = ceiling = ZERO
    for lane in range(BLOCK):
        queue[count] = column = champions[lane] * BLOCK + lane
        count, ceiling = count + (caps[column] > 0), max(ceiling, caps[column])
        caps[column] = 0
    best = Finest(ZERO, NO_GUESS, False, ceiling, False)
    best, count = _best_listed(search, rows, columns, position, queue, count, best, ZERO, free), ZERO

    # 2. All whose caps could beat both that and `enough`.
    for block in range(columns.blocks if enough < ceiling else 0):
        cap = load(caps + block * BLOCK, BLOCK)
        hopeful = bits(cap > max(best.groups, enough))
        if search.scratch.members[block] and not best.by_member:
            hopeful |= bits(cap >= max(best.groups, enough + 1)) & search.scratch.members[block]
        count = enqueue(queue, count, block, hopeful)
        if count >= BLOCK:
            count -= BLOCK
            best = _best_listed(search, rows, columns, position, queue + count, _WHOLE_BLOCK, best, enough, free)
    best = _best_listed(search, rows, columns, position, queue, count, best, enough, free)
    return Finest(
        best.groups, best.column, best.by_member, max(best.groups, min(enough, ceiling)), best.groups > enough
    )


@inlined
def count_stored(search: Search, table: Table, position: Position, block: int, to_beat: int, counts: Pointer) -> None:
    """Write what `count_block` does for a stored block, with 0 for a guess that is illegal."""
    cells, id_count = table.cells + block * BLOCK, wide(table.most[block])
    spend(search.meter, count_block(cells, table.stride, position.rows, position.size, id_count, to_beat, counts))
    store(counts, where(mask_of(position.legal[block]), load(counts, BLOCK), 0))


@inlined
def _finest_stored(search: Search, table: Table, position: Position, free: Pointer) -> Finest:
    members, counts = search.scratch.members, carve(free, np.uint16, BLOCK)[0]
    groups, column, by_member = ZERO, NO_GUESS, True
    for block in range(table.columns.blocks):
        to_beat = groups - (members[block] != 0 and not by_member)
        # A guess makes no more groups of some rows than of all rows.
        if min(table.most[block], position.size) > to_beat and position.legal[block]:
            count_stored(search, table, position, block, to_beat, counts)
            found = load(counts, BLOCK)
            if bits(found > to_beat):
                top = largest(found)
                best = bits(found == top)
                if top > groups or best & members[block]:
                    groups, by_member = top, best & members[block] != 0
                    column = block * BLOCK + lowest_bit(best & members[block] if by_member else best)
    return Finest(groups, column, by_member, groups, True)


@kernel
def finest_guess(search: Search, table: Table, position: Position, enough: int, free: Pointer) -> Finest:
    """The legal guess that makes the most groups. To show that none makes more than `enough` may be all it does."""
    for i in range(position.size):
        add(search.scratch.members, table.rows.own[position.rows[i]])
    if uses_caps(search, table, position.size):
        finest = _finest_by_caps(search, table.rows, table.columns, position, enough, free)
    else:
        finest = _finest_stored(search, table, position, free)
    clear(search.scratch.members, table.columns.blocks)
    return finest


@kernel
def finest_member(search: Search, table: Table, position: Position, free: Pointer) -> tuple[int, int]:
    """The most groups that a member makes, and its column; in a large set, of a few members."""
    position, free = readable(search, table, position, free)
    tried, groups, column = min(position.size, MEMBERS_TRIED), ZERO, ZERO
    if tried >= BLOCK // 4 and not table.stride:
        queue, free = carve(free, np.int32, BLOCK)
        for member in range(tried):
            queue[member] = table.rows.own[position.rows[member]]
        counts = count_listed(search, table.rows, table.columns, position, queue, tried, Bar(ZERO, ZERO), free)
        for member in range(tried):
            if counts[member] > groups:
                groups, column = wide(counts[member]), wide(queue[member])
        return groups, column
    ids, free = reserve_ids(position.size, free)
    for member in range(tried):
        own = wide(table.rows.own[position.rows[member]])
        read_column(search, table, position, own, ids, free)
        count = count_ids(ids, position.size, UNBOUNDED, search.scratch.stamps)
        spend(search.meter, 8 + position.size // 2)
        if count > groups:
            groups, column = count, own
            if groups == position.size:
                break
    return groups, column


@inlined
def count_legal(table: Table, position: Position) -> int:
    legal = 0
    for block in range(table.columns.blocks):
        legal += count_ones(position.legal[block])
    return legal
