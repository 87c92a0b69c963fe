"""Copying a position's answers and useful guesses into a smaller table, best guesses first."""

import numpy as np

from .candidates import Candidates, list_by_merit, reserve_candidates
from .compiler import constant, inlined, kernel
from .lanes import bits, count_ones, load
from .pointers import Pointer, address, carve
from .state import (
    ALLOWED,
    BLOCK,
    EVERY_GUESS,
    KEEPS_ALL,
    SPENT,
    Position,
    Search,
    Table,
    add,
    discard,
    has,
    stride_for,
)

_ANY_USE = constant(2)  # the merit of a guess that learns something


@kernel
def worth_narrowing(search: Search, table: Table, position: Position, guesses_to_try: int, free: Pointer) -> bool:
    """Whether the copy fits in memory, and is likely to save more time than it takes."""
    legal = 0
    for block in range(table.blocks):
        legal += count_ones(position.legal[block])
    bytes_a_column = 2 * position.size + search.trait_count // 8 + 32
    if table.blocks == 1 or address(free) + (legal + 2 * BLOCK) * bytes_a_column > search.memory_end:
        return False
    if search.legality == KEEPS_ALL:
        affordable = legal * table.blocks // 4 < search.meter[ALLOWED] - search.meter[SPENT]  # it compares all pairs
        return bool(affordable) and guesses_to_try * position.size > legal
    return 2 * legal < table.blocks * BLOCK and guesses_to_try * table.blocks > legal


@inlined
def _differ(cells: Pointer, pair: Pointer) -> int:
    return int(bits(load(cells + pair[0], BLOCK) != load(cells + pair[1], BLOCK)))


@kernel
def _drop_coarser(search: Search, table: Table, position: Position, column: int, rest: Pointer, free: Pointer) -> None:
    """Remove from `rest` each guess that tells no two answers apart unless `column` does too.

    Where every guess stays legal, splitting a group further never costs more, here or below.
    """
    pairs, free = carve(free, np.int64, 2 * position.size + 8)  # offsets of rows that `column` confuses
    cells, first_row = table.cells + column, search.tally
    for i in range(8):
        pairs[i] = 0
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

    for block in range(table.blocks):
        cells, coarser, at = table.cells + block * BLOCK, rest[block], end
        while coarser and at > 8:
            at -= 8
            four = pairs + at
            coarser &= ~(
                _differ(cells, four) | _differ(cells, four + 2) | _differ(cells, four + 4) | _differ(cells, four + 6)
            )
        rest[block] ^= coarser
    search.meter[SPENT] += 4 * table.blocks


@kernel
def _useful_columns(
    search: Search, table: Table, position: Position, merit: Pointer, kept: Pointer, free: Pointer
) -> int:
    count = list_by_merit(table, merit, position.legal, _ANY_USE, EVERY_GUESS, kept)
    if search.legality != KEEPS_ALL:
        return count
    rest, free = carve(free, np.int64, table.blocks)
    members, free = carve(free, np.int64, table.blocks)
    for block in range(table.blocks):
        rest[block], members[block] = position.legal[block], 0
    for i in range(position.size):
        add(members, table.own[position.rows[i]])
    useful = 0
    for i in range(count):
        column = int(kept[i])
        if has(rest, column) or has(members, column):  # a member may win at once, so it stays
            discard(rest, column)
            if not search.stop[0]:
                _drop_coarser(search, table, position, column, rest, free)
            kept[useful] = column
            useful += 1
    return useful


@kernel
def _copy_column(search: Search, old: Table, position: Position, source: int, new: Table, column: int) -> None:
    """Copy one guess, numbering its feedback afresh."""
    cells, renumbered = old.cells + source, search.tally
    groups = 0
    for row in range(position.size):
        feedback = cells[position.rows[row] * old.stride]
        known = renumbered[feedback]
        groups += known == 0
        renumbered[feedback] = known if known else groups
        new.cells[row * new.stride + column] = renumbered[feedback] - 1
        if old.own[position.rows[row]] == source:
            new.own[row] = column
    for row in range(position.size):
        renumbered[cells[position.rows[row] * old.stride]] = 0
    new.most[column // BLOCK] = max(new.most[column // BLOCK], groups)
    new.guess[column] = old.guess[source]
    for slot in range(search.slots):
        add(new.holders + search.traits[new.guess[column] * search.slots + slot] * new.blocks, column)
    search.meter[SPENT] += 2 * position.size


@kernel
def narrow(
    search: Search, old: Table, position: Position, before: Candidates, free: Pointer
) -> tuple[Table, Position, Candidates, Pointer]:
    """The same position and candidates in a table of their own."""
    kept, size = before.queue, position.size
    count = _useful_columns(search, old, position, before.merit, kept, free)
    blocks = (count + BLOCK - 1) // BLOCK
    cells, free = carve(free, old.cells, size * stride_for(blocks))
    most, free = carve(free, np.int32, blocks)
    guess, free = carve(free, np.int32, count)
    own, free = carve(free, np.int32, size)
    family, free = carve(free, np.int32, size)
    keys, free = carve(free, np.int64, 2 * size)
    holders, free = carve(free, np.int64, search.trait_count * blocks)
    rows, free = carve(free, np.int32, size)
    legal, free = carve(free, np.int64, blocks)
    new = Table(cells, stride_for(blocks), blocks, most, guess, own, family, keys, holders)
    after, free = reserve_candidates(new, free)

    for block in range(blocks):
        most[block] = legal[block] = after.untried[block] = 0
    for i in range(search.trait_count * blocks):
        holders[i] = 0
    for row in range(size):
        rows[row], family[row] = row, old.family[position.rows[row]]
        keys[2 * row], keys[2 * row + 1] = old.keys[2 * position.rows[row]], old.keys[2 * position.rows[row] + 1]
    for column in range(count):
        source = int(kept[column])
        _copy_column(search, old, position, source, new, column)
        add(legal, column)
        after.merit[column] = before.merit[source]
        if has(before.untried, source):
            add(after.untried, column)
    return new, Position(rows, size, position.turns, legal, position.key_low, position.key_high), after, free
