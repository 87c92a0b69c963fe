"""Playing one guess: the groups that it leaves, and the position that each group is in."""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel
from ...jit.pointers import Pointer, carve, null
from .cells import read_column, reserve_ids
from .legality import restrict
from .state import KEEPS_ALL, Position, Search, Table, fresh_position, spend


class Groups(NamedTuple):
    """Room for the groups of one guess at a time."""

    rows: Pointer  # the answers, group by group
    start: Pointer  # [group]
    size: Pointer  # [group]
    weight: Pointer  # [group]
    order: Pointer  # the groups that need searching, smallest first
    floor: Pointer  # [group]
    solved: Pointer  # [group]: whether its floor is its cost
    legal: Pointer  # the legal set of the group last entered


class Trial(NamedTuple):
    """One guess in a position, with room for its groups."""

    position: Position
    column: int
    groups: Groups
    most_groups: int  # that any guess makes of the position, and so of any of those
    losers: Pointer  # the set of guesses that are known to lose a game here; null if that is of no use


@kernel
def reserve_groups(blocks: int, size: int, free: Pointer) -> tuple[Groups, Pointer]:
    rows, free = carve(free, np.int32, size + 1)
    start, free = carve(free, np.int32, size + 1)
    sizes, free = carve(free, np.int64, size + 1)
    weight, free = carve(free, np.int64, size)
    order, free = carve(free, np.int32, size + 1)
    floor, free = carve(free, np.int64, size)
    solved, free = carve(free, np.uint8, size)
    legal, free = carve(free, np.int64, blocks)
    return Groups(rows, start, sizes, weight, order, floor, solved, legal), free


@kernel
def split(search: Search, table: Table, position: Position, column: int, groups: Groups, free: Pointer) -> int:
    """Fill in the rows, start and size of each group, and return their number. The position must be `readable`.

    The guess itself, if it is an answer, is found and so in no group.
    """
    ids, free = reserve_ids(position.size, free)
    read_column(search, table, position, column, ids, free)
    tally = search.scratch.tally
    met = groups.order  # the ids in order of first appearance
    count = 0
    for i in range(position.size):
        met[count] = feedback = ids[i]
        so_far = tally[feedback]
        tally[feedback] = so_far + 1
        count += so_far == 0  # whether an id is new is a coin toss, so no branch depends on it
    end = 0
    for group in range(count):
        groups.start[group], groups.size[group] = end, tally[met[group]]
        tally[met[group]] = end
        end += groups.size[group]
    for i in range(position.size):
        feedback, row = ids[i], position.rows[i]
        place = tally[feedback]
        tally[feedback] = place + 1
        groups.rows[place] = row
    left = 0
    for group in range(count):
        tally[met[group]] = 0
        groups.start[left], groups.size[left] = groups.start[group], groups.size[group]
        left += table.rows.own[groups.rows[groups.start[group]]] != column
    spend(search.meter, 10 + position.size + count)
    return left


@inlined
def members_only(trial: Trial, group: int) -> Position:
    """A group's position, with no legal set or key. It is enough for trying members, which are always legal."""
    position, groups = trial.position, trial.groups
    rows, size = groups.rows + groups.start[group], groups.size[group]
    return fresh_position(rows, size, position.turns - 1, null(np.int64), position.key_low, position.key_high)


@inlined
def enter(search: Search, table: Table, trial: Trial, group: int) -> Position:
    """The position after the guess, if the answer is in that group."""
    position, groups = trial.position, trial.groups
    rows, size = groups.rows + groups.start[group], groups.size[group]
    child = fresh_position(rows, size, position.turns - 1, position.legal, position.key_low, position.key_high)
    if search.traits.legality == KEEPS_ALL:
        return child
    return restrict(search, table, child, trial.column, groups.legal)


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
