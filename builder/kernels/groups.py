"""Playing one guess: the groups that it leaves, and the position that each group is in."""

from typing import NamedTuple

import numpy as np

from .compiler import inlined, kernel
from .legality import restrict
from .pointers import Pointer, carve
from .state import KEEPS_ALL, SPENT, Position, Search, Table


class Groups(NamedTuple):
    """Room for the groups of one guess at a time."""

    rows: Pointer  # the answers, group by group
    start: Pointer  # [group]
    size: Pointer  # [group]
    order: Pointer  # the groups that need searching, smallest first
    floor: Pointer  # [group]
    solved: Pointer  # [group]: whether its floor is its cost
    legal: Pointer  # the legal set of the group last entered


@kernel
def reserve_groups(table: Table, size: int, free: Pointer) -> tuple[Groups, Pointer]:
    rows, free = carve(free, np.int32, size)
    start, free = carve(free, np.int32, size)
    sizes, free = carve(free, np.int64, size)
    order, free = carve(free, np.int32, size)
    floor, free = carve(free, np.int64, size)
    solved, free = carve(free, np.uint8, size)
    legal, free = carve(free, np.int64, table.blocks)
    return Groups(rows, start, sizes, order, floor, solved, legal), free


@kernel
def split(search: Search, table: Table, position: Position, column: int, groups: Groups) -> int:
    """Fill in the rows, start and size of each group, and return their number.

    The guess itself, if it is an answer, is found and so in no group.
    """
    cells, tally, ids = table.cells + column, search.tally, groups.order
    count = 0
    for i in range(position.size):
        row = position.rows[i]
        if table.own[row] != column:
            feedback = cells[row * table.stride]
            ids[count] = feedback
            count += tally[feedback] == 0
            tally[feedback] += 1
    end = 0
    for group in range(count):
        groups.start[group], groups.size[group] = end, tally[ids[group]]
        tally[ids[group]] = end
        end += groups.size[group]
    for i in range(position.size):
        row = position.rows[i]
        if table.own[row] != column:
            feedback = cells[row * table.stride]
            groups.rows[tally[feedback]] = row
            tally[feedback] += 1
    for group in range(count):
        tally[ids[group]] = 0
    search.meter[SPENT] += 4 * position.size
    return count


@inlined
def glance(position: Position, groups: Groups, group: int) -> Position:
    """A group's answers and turns. Its legal set and key are not worked out, so do not use them."""
    rows = groups.rows + groups.start[group]
    return Position(rows, groups.size[group], position.turns - 1, position.legal, position.key_low, position.key_high)


@inlined
def enter(search: Search, table: Table, position: Position, column: int, groups: Groups, group: int) -> Position:
    """The position after a guess, if the answer is in that group."""
    child = glance(position, groups, group)
    if search.legality == KEEPS_ALL:
        return child
    return restrict(search, table, child, column, groups.legal)


@kernel
def sort_by(values: Pointer, order: Pointer, count: int) -> None:
    """Shell-sort the indices in `order` by their values, lowest first."""
    gap = 1
    while gap < count // 4:
        gap = 3 * gap + 1
    while gap:
        for i in range(gap, count):
            index, j = order[i], i
            while j >= gap and values[order[j - gap]] > values[index]:
                order[j] = order[j - gap]
                j -= gap
            order[j] = index
        gap //= 3
