"""How many groups guesses make of a position; or, if it has points, their catches. Most time is spent here."""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import constant, inlined, kernel, wide
from ...jit.lanes import count_ones, filled, load, lowest_bit, mask_of, store, where
from ...jit.pointers import Pointer, address, carve, viewed_as
from .blocks import count_block, count_by_pairs, count_bytes
from .cells import reserve_ids
from .profiles import count_ids, write_ids
from .state import (
    BLOCK,
    MOST_IDS,
    Columns,
    Counting,
    Position,
    Rows,
    Search,
    Table,
    Traits,
    blocks_for,
    spend,
    traits_at,
)

# Each pair of figures is for codes of one byte, and for wider ones.
_MOST_PAIRED, _MOST_PAIRED_WIDE = 60, 200  # rows that are compared in pairs
_FEWEST_CAPPED_ROWS, _FEWEST_CAPPED_ROWS_WIDE = 20, 48  # with fewer, every stored block is counted sooner
_CHEAP_SHARE, _CHEAP_SHARE_WIDE = 0.35, 0.85
_FEWEST_CAPPED_BLOCKS = 20
WHOLE_BLOCK = constant(BLOCK)


class Bar(NamedTuple):
    """A guess that makes no more than `groups` may be counted as 0. Most make fewer than `usual`."""

    groups: int
    usual: int


@inlined
def way_to_count(traits: Traits, stride: int, blocks: int) -> Counting:
    """For a table of that many blocks, whose cells are stored unless the stride is 0."""
    has_caps, has_byte_codes = traits.kind_count > 0, traits.code_bytes == 1
    if not stride:
        capped_from = 0
    elif has_caps and blocks >= _FEWEST_CAPPED_BLOCKS:
        capped_from = _FEWEST_CAPPED_ROWS if has_byte_codes else _FEWEST_CAPPED_ROWS_WIDE
    else:
        capped_from = MOST_IDS
    is_slow = has_caps and not has_byte_codes and not stride
    return Counting(wide(capped_from), is_slow, _CHEAP_SHARE if has_byte_codes else _CHEAP_SHARE_WIDE)


@inlined
def uses_caps(table: Table, size: int) -> bool:
    """Whether to count only the guesses that their caps let through, rather than every stored block."""
    return size >= table.counting.capped_from


@kernel
def _write_codes(
    traits: Traits, rows: Rows, columns: Columns, position: Position, queue: Pointer, count: int, codes: Pointer
) -> None:
    """A block of codes for each row, with a listed guess in each lane: a sum of vectors, one for each of its traits.

    It uses the memory after the codes.
    """
    slots, weights, zero = 2 * traits.tiles, codes + position.size * BLOCK, filled(load(codes, BLOCK), 0)
    for trait in range(traits.total):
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
        work = count_by_pairs(wide_codes, WHOLE_BLOCK, in_order, size, position.points, counts)
    else:
        _write_codes(search.traits, rows, columns, position, queue, count, free)
        if size <= _MOST_PAIRED:
            work = count_by_pairs(free, WHOLE_BLOCK, in_order, size, position.points, counts)
        else:
            work = count_bytes(free, size, position.points, counts)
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
    if address(position.points) or 5 * head >= 4 * position.size:
        head = position.size
    for lane in range(count):
        guess = traits_at(search.traits, columns, queue[lane])
        size = head
        while True:
            limit = write_ids(search.traits, guess, position, size, ids, free)
            groups = count_ids(ids, size, position.points, limit, search.scratch.stamps)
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


@inlined
def work_a_guess(traits: Traits, size: int) -> float:
    """Of `count_listed`, roughly."""
    if traits.code_bytes == 1:
        return (30 + size * min(2 + size / 28, 3.5)) / BLOCK + 2
    return min(16 + size / 6, 6 + size * (6 + size / 14) / BLOCK if traits.code_bytes else np.inf)


@inlined
def count_stored(search: Search, table: Table, position: Position, block: int, to_beat: int, counts: Pointer) -> None:
    """Write what `count_block` does for a stored block, with 0 for a guess that is illegal."""
    cells, id_count = table.cells + block * BLOCK, wide(table.most[block])
    work = count_block(cells, table.stride, position.rows, position.size, position.points, id_count, to_beat, counts)
    spend(search.meter, work)
    store(counts, where(mask_of(position.legal[block]), load(counts, BLOCK), 0))


@inlined
def count_legal(table: Table, position: Position) -> int:
    legal = 0
    for block in range(table.columns.blocks):
        legal += count_ones(position.legal[block])
    return legal
