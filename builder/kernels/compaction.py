"""Copying a position's answers and useful guesses into a smaller table, best guesses first."""

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.lanes import bits, load
from ...jit.pointers import Pointer, address, carve
from .candidates import Candidates, list_by_merit, reserve_candidates
from .caps import class_tiles
from .cells import read_column, reserve_ids
from .counting import count_legal, way_to_count
from .state import (
    BLOCK,
    EVERY_GUESS,
    KEEPS_ALL,
    MOST_BYTE_IDS,
    ZERO,
    Columns,
    Position,
    Rows,
    Search,
    Table,
    add,
    blocks_for,
    clear,
    discard,
    has,
    span_for,
    spend,
    stride_for,
    traits_at,
)
from .weights import is_weighted, most_catch

_EASY_PAYBACK = 384  # where caps spare most of the counting, a smaller table saves less


@inlined
def _stores_cells(table: Table, position: Position) -> bool:
    """A copy's cells are of the same type as the table's, and a table that stores none has bytes."""
    return table.stride != 0 or position.size <= MOST_BYTE_IDS


@kernel
def worth_compacting(search: Search, table: Table, position: Position, guesses_to_try: int, free: Pointer) -> bool:
    """Whether the copy fits in memory, and is likely to save more time than it takes."""
    legal, blocks = count_legal(table, position), table.columns.blocks
    cell_bytes = 2 * position.size if _stores_cells(table, position) else 0
    bytes_a_column = cell_bytes + search.traits.total // 4 + 128
    if (
        blocks == 1
        or address(free) + (legal + 2 * BLOCK) * bytes_a_column + 64 * (position.size + 2 * search.traits.total)
        > search.scratch.end
    ):
        return False
    if search.traits.legality == KEEPS_ALL:
        affordable = legal * blocks // 4 < search.meter.allowed[0] - search.meter.spent[0]  # it compares all pairs
        return (
            bool(affordable)
            and _stores_cells(table, position)
            and guesses_to_try * position.size > (_EASY_PAYBACK if search.traits.kind_count else 1) * legal
        )
    return 2 * legal < blocks * BLOCK and guesses_to_try * blocks > legal


@inlined
def _differ(cells: Pointer, pair: Pointer) -> int:
    return int(bits(load(cells + pair[0], BLOCK) != load(cells + pair[1], BLOCK)))


@kernel
def _drop_coarser(search: Search, table: Table, position: Position, column: int, rest: Pointer, free: Pointer) -> None:
    """Remove from `rest` each guess that tells no two answers apart unless `column` does too.

    Where every guess stays legal, splitting a group further never costs more, here or below.
    """
    pairs, free = carve(free, np.int64, 2 * position.size + 8)  # offsets of rows that `column` confuses
    cells, first_row = table.cells + column, search.scratch.tally
    clear(pairs, 8)
    end = 8
    for i in range(position.size):
        row = position.rows[i]
        feedback = cells[row * table.stride]
        if first_row[feedback]:
            pairs[end], pairs[end + 1] = (first_row[feedback] - 1) * table.stride, row * table.stride
            end += 2
        else:
            first_row[feedback] = row + 1
    for i in range(position.size):
        first_row[cells[position.rows[i] * table.stride]] = 0

    for block in range(table.columns.blocks):
        cells = table.cells + block * BLOCK
        coarser = rest[block]
        at = end
        while coarser and at > 8:
            at -= 8
            four = pairs + at
            coarser &= ~(
                _differ(cells, four) | _differ(cells, four + 2) | _differ(cells, four + 4) | _differ(cells, four + 6)
            )
        rest[block] ^= coarser
    spend(search.meter, 2 * table.columns.blocks + position.size)


@kernel
def _keep_finest(
    search: Search, table: Table, position: Position, listed: Candidates, count: int, free: Pointer
) -> int:
    """Take the guesses that an earlier one refines off the queue, and return how many are left."""
    rest, free = carve(free, np.int64, table.columns.blocks)
    for block in range(table.columns.blocks):
        rest[block] = position.legal[block]
    kept = ZERO
    for i in range(count):
        column = wide(listed.queue[i])
        if has(rest, column) or has(listed.members, column):  # a member may win at once, so it stays
            discard(rest, column)
            if not search.meter.stop[0]:
                _drop_coarser(search, table, position, column, rest, free)
            listed.queue[kept] = column
            kept += 1
    return kept


@inlined
def _store_column(tally: Pointer, ids: Pointer, size: int, cells: Pointer, stride: int) -> int:
    """Number one guess's feedback afresh, and return its groups."""
    groups = 0
    for row in range(size):
        known = tally[ids[row]]
        groups += known == 0
        tally[ids[row]] = known = known if known else groups
        cells[row * stride] = known - 1
    for row in range(size):
        tally[ids[row]] = 0
    return groups


@inlined
def _copy_columns(search: Search, old: Columns, kept: Pointer, count: int, free: Pointer) -> tuple[Columns, Pointer]:
    traits, blocks, span = search.traits, blocks_for(count), span_for(blocks_for(count))
    tiles = class_tiles(traits.tiles) if traits.kind_count else 0
    guess, free = carve(free, np.int32, count)
    holders, free = carve(free, np.int64, traits.total * span)
    classes, free = carve(free, np.uint8, blocks * tiles * BLOCK)
    clear(holders, traits.total * span)
    clear(classes, blocks * tiles * BLOCK)
    for column in range(count):
        source = kept[column]
        guess[column] = old.guess[source]
        for slot in range(2 * traits.tiles):
            add(holders + traits_at(traits, old, source)[slot] * span, column)
        for tile in range(tiles):
            tile_class = old.tile_classes[((source >> 6) * tiles + tile) * BLOCK + (source & 63)]
            classes[((column >> 6) * tiles + tile) * BLOCK + (column & 63)] = tile_class
    return Columns(blocks, guess, span, holders, classes), free


@inlined
def _copy_rows(old: Rows, position: Position, new_column: Pointer, free: Pointer) -> tuple[Rows, Pointer]:
    own, free = carve(free, np.int32, position.size)
    family, free = carve(free, np.int32, position.size)
    keys, free = carve(free, np.int64, 2 * position.size)
    families, free = carve(free, np.uint16, old.places * position.size)
    for row in range(position.size):
        source = position.rows[row]
        for place in range(old.places):
            families[row * old.places + place] = old.families[source * old.places + place]
        own[row], family[row] = new_column[old.own[source]], old.family[source]
        keys[2 * row], keys[2 * row + 1] = old.keys[2 * source], old.keys[2 * source + 1]
    return Rows(own, family, keys, families, old.places), free


@kernel
def _copy(
    search: Search, old: Table, position: Position, before: Candidates, count: int, free: Pointer
) -> tuple[Table, Position, Candidates, Pointer]:
    """The queued guesses, which include every member, in a table of their own."""
    size, blocks, kept = position.size, blocks_for(count), before.queue
    stride = stride_for(blocks) if _stores_cells(old, position) else ZERO
    new_column, free = carve(free, np.int32, old.columns.blocks * BLOCK)
    for column in range(count):
        new_column[kept[column]] = column
    rows, free = _copy_rows(old.rows, position, new_column, free)
    columns, free = _copy_columns(search, old.columns, kept, count, free)
    cells, free = carve(free, old.cells, size * stride)
    most, free = carve(free, np.int32, blocks)
    in_order, free = carve(free, np.int32, size)
    legal, free = carve(free, np.int64, blocks)
    after, free = reserve_candidates(blocks, free)
    ids, free = reserve_ids(size, free)
    clear(most, blocks)
    clear(legal, blocks)
    for row in range(size):
        in_order[row] = row
        add(after.members, rows.own[row])
    for column in range(count):
        source = wide(kept[column])
        add(legal, column)
        after.merit[column] = before.merit[source]
        if has(before.untried, source):
            add(after.untried, column)
        if stride:
            read_column(search, old, position, source, ids, free)
            groups = _store_column(search.scratch.tally, ids, size, cells + column, stride)
            most[column // BLOCK] = max(most[column // BLOCK], groups)
            if not is_weighted(search):
                after.merit[column] = groups + has(after.members, column)
        if has(before.uncounted, source) and (is_weighted(search) or not stride):
            add(after.uncounted, column)
    spend(search.meter, count * (10 + size if stride else 10))
    _, _, turns, _, key_low, key_high, profile, points = position
    copied = Position(in_order, size, turns, legal, key_low, key_high, profile, points)
    counting = way_to_count(search.traits, stride, blocks)
    return Table(cells, stride, most, rows, columns, counting), copied, after, free


@kernel
def compact(
    search: Search, table: Table, position: Position, candidates: Candidates, free: Pointer
) -> tuple[Table, Position, Candidates, Pointer]:
    """The same position and candidates in a table of their own."""
    drops_coarser, was_stored = search.traits.legality == KEEPS_ALL, table.stride != 0
    for _ in range(2 if drops_coarser and not was_stored else 1):  # only stored cells can be compared
        blocks, queue = table.columns.blocks, candidates.queue
        learns_something = most_catch(position, 1) + 1
        count = list_by_merit(blocks, candidates.merit, position.legal, learns_something, EVERY_GUESS, queue)
        if drops_coarser and table.stride:
            count = _keep_finest(search, table, position, candidates, count, free)
        table, position, candidates, free = _copy(search, table, position, candidates, count, free)
    return table, position, candidates, free
