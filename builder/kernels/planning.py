"""Writing out the tree that a search found."""

import numpy as np

from ...jit.compiler import kernel, wide
from ...jit.pointers import Pointer, carve, null
from ...ledger.bounds import is_free, price
from ...ledger.plans import FINDS, GUESS, NO_PARENT, PARENT
from .cells import readable
from .finest import finest_member
from .groups import reserve_groups, split
from .legality import restrict
from .search import solve
from .state import KEEPS_ALL, UNBOUNDED, ZERO, Position, Search, Table, fresh_position, halted
from .weights import mass_of


@kernel
def _node_position(
    search: Search, table: Table, root: Position, plan: Pointer, node: int, rows: Pointer, size: int, legal: Pointer
) -> Position:
    """The position at a node. Its ancestors apply in the order played, to give the search's key."""
    depth, ancestor = 0, plan[3 * node + PARENT]
    while ancestor != NO_PARENT:
        depth, ancestor = depth + 1, plan[3 * ancestor + PARENT]
    position = fresh_position(rows, size, root.turns - depth, root.legal, root.key_low, root.key_high)
    if search.traits.legality != KEEPS_ALL and not is_free(search.prices, position.turns - 2) and size > 2:
        for steps_up in range(depth, 0, -1):
            ancestor = node
            for _ in range(steps_up):
                ancestor = plan[3 * ancestor + PARENT]
            position = restrict(search, table, position, wide(plan[3 * ancestor + GUESS]), legal)
    return position


@kernel
def write_plan(
    search: Search, table: Table, root: Position, opener: int, plan: Pointer, free: Pointer
) -> tuple[int, int]:
    """Write the tree under `opener` breadth first, and return its cost and its number of nodes; 0 if it halted."""
    starts, free = carve(free, np.int32, 2 * root.size + 1)
    sizes, free = carve(free, np.int64, 2 * root.size + 1)
    all_rows, free = carve(free, np.int32, root.size)
    groups, free = reserve_groups(table.columns.blocks, root.size, free)
    for i in range(root.size):
        all_rows[i] = root.rows[i]
    starts[0], sizes[0] = 0, root.size
    plan[PARENT] = NO_PARENT
    cost = node = ZERO
    nodes = 1
    while node < nodes:
        rows = all_rows + starts[node]
        position = _node_position(search, table, root, plan, node, rows, sizes[node], groups.legal)
        position, rest = readable(search, table, position, free)
        if node == 0:
            column = opener
        elif not is_free(search.prices, position.turns - 2):
            column = solve(search, table, position, UNBOUNDED, null(np.int64), rest).guess
        else:  # the cost is settled, but the player still deserves a good guess
            column = finest_member(search, table, position, rest)[1]
        if halted(search.meter):
            return cost, ZERO
        cost += mass_of(search, table, rows, position.size).weight * price(search.prices, position.turns)
        plan[3 * node + GUESS] = column
        plan[3 * node + FINDS] = position.size  # less those that are left in groups
        for group in range(split(search, table, position, column, groups, rest)):
            start = groups.start[group]
            for i in range(start, start + groups.size[group]):
                rows[i] = groups.rows[i]
            starts[nodes], sizes[nodes] = starts[node] + start, groups.size[group]
            plan[3 * nodes + PARENT] = node
            plan[3 * node + FINDS] -= groups.size[group]
            nodes += 1
        node += 1
    return cost, nodes
