"""The way in from Python: search a whole table, and write out the tree that was found."""

from typing import NamedTuple

import numpy as np

from .compiler import entry_point, kernel
from .counting import finest_member
from .estimates import Weights, scales_of
from .groups import reserve_groups, split
from .legality import restrict
from .memo import BUCKET_BYTES
from .pointers import Array, Pointer, address, carve, null_like, start_of
from .search import solve
from .state import ALLOWED, BLOCK, KEEPS_ALL, NO_GUESS, UNBOUNDED, Position, Search, Table, halted

# The fields of a node in a plan. FINDS is 1 if its guess is one of its answers.
GUESS, PARENT, FINDS = 0, 1, 2
NO_PARENT = -1


class TableArrays(NamedTuple):
    """What `Table` and the rules in `Search` point to."""

    cells: Array
    most: Array
    guess: Array
    own: Array
    family: Array
    keys: Array
    holders: Array
    legal: Array
    traits: Array
    trait_keys: Array
    turn_keys: Array
    weights: Weights
    legality: int
    loss: int
    turns: int


class Workspace(NamedTuple):
    """The memory that one thread searches in."""

    memo: Array
    tally: Array
    last_seen: Array
    meter: Array
    stack: Array


@kernel
def _node_position(
    search: Search, table: Table, root: Position, plan: Pointer, node: int, rows: Pointer, size: int, legal: Pointer
) -> Position:
    """The position at a node. Its ancestors apply in the order played, to give the search's key."""
    depth, ancestor = 0, plan[3 * node + PARENT]
    while ancestor != NO_PARENT:
        depth, ancestor = depth + 1, plan[3 * ancestor + PARENT]
    position = Position(rows, size, root.turns - depth, root.legal, root.key_low, root.key_high)
    if search.legality != KEEPS_ALL and position.turns > 1 and size > 2:
        for steps_up in range(depth, 0, -1):
            ancestor = node
            for _ in range(steps_up):
                ancestor = plan[3 * ancestor + PARENT]
            position = restrict(search, table, position, int(plan[3 * ancestor + GUESS]), legal)
    return position


@kernel
def _write_plan(
    search: Search, table: Table, root: Position, opener: int, plan: Pointer, none: Pointer, free: Pointer
) -> tuple[int, int]:
    """Write the tree under `opener` breadth first, and return its cost and its number of nodes."""
    starts, free = carve(free, np.int32, 2 * root.size + 1)
    sizes, free = carve(free, np.int64, 2 * root.size + 1)
    groups, free = reserve_groups(table, root.size, free)
    starts[0], sizes[0], plan[PARENT] = 0, root.size, NO_PARENT
    cost, node, nodes = 0, 0, 1
    while node < nodes and not halted(search):
        rows = root.rows + starts[node]
        position = _node_position(search, table, root, plan, node, rows, sizes[node], groups.legal)
        if node == 0:
            column = opener
        elif position.turns > 1:
            column = solve(search, table, position, UNBOUNDED, NO_GUESS, none, free)[1]
        else:  # the cost is settled, but the player still deserves a good guess
            column = finest_member(search, table, position)[1]
        if column == NO_GUESS:
            break
        if position.turns >= 0:
            cost += position.size * (1 if position.turns else search.loss)
        plan[3 * node + GUESS], plan[3 * node + FINDS] = column, position.size
        for group in range(split(search, table, position, column, groups)):
            start = groups.start[group]
            for i in range(start, start + groups.size[group]):
                rows[i] = groups.rows[i]
            starts[nodes], sizes[nodes], plan[3 * nodes + PARENT] = starts[node] + start, groups.size[group], node
            plan[3 * node + FINDS] -= groups.size[group]
            nodes += 1
        node += 1
    return cost, nodes


@entry_point
def search_table(
    arrays: TableArrays,
    workspace: Workspace,
    stop: Array,
    key: tuple[int, int],
    width: int,
    cutoff: int,
    only: int,
    settled: Array,
    plan: Array,
) -> tuple[int, int, bool]:
    """Run `solve` on every row. Return its result, the nodes written to `plan`, and whether it ended.

    There is a plan, whose cost is the result, only if it beats `cutoff`. If `stop` is set, the plan is void.
    """
    size, blocks = len(arrays.own), len(arrays.most)
    free = start_of(workspace.stack)
    free = free + (-address(free) & (BLOCK - 1))
    members, free = carve(free, np.int64, blocks)
    for block in range(blocks):
        members[block] = 0
    search = Search(
        arrays.loss,
        width,
        arrays.legality,
        start_of(arrays.traits),
        arrays.traits.shape[1],
        len(arrays.holders),
        start_of(arrays.trait_keys),
        start_of(arrays.turn_keys),
        start_of(workspace.memo),
        len(workspace.memo) // BUCKET_BYTES,
        start_of(workspace.tally),
        start_of(workspace.last_seen),
        members,
        scales_of(arrays.weights),
        start_of(workspace.meter),
        start_of(stop),
        address(free) + len(workspace.stack) // 2,  # the other half is for the levels below a copy
    )
    table = Table(
        start_of(arrays.cells),
        arrays.cells.shape[1],
        blocks,
        start_of(arrays.most),
        start_of(arrays.guess),
        start_of(arrays.own),
        start_of(arrays.family),
        start_of(arrays.keys),
        start_of(arrays.holders),
    )
    rows, free = carve(free, np.int32, size)
    for row in range(size):
        rows[row] = row
    root = Position(rows, size, arrays.turns, start_of(arrays.legal), key[0], key[1])

    none = null_like(start_of(settled))
    cost, opener = solve(search, table, root, cutoff, only, start_of(settled) if len(settled) else none, free)
    ended = not halted(search)
    if cost >= cutoff:
        return cost, 0, ended
    search.meter[ALLOWED] = UNBOUNDED
    planned, nodes = _write_plan(search, table, root, opener, start_of(plan), none, free)
    # A narrow search may choose otherwise the second time, so the plan's own cost is what counts.
    return (cost if halted(search) else planned), nodes, ended
