"""Reading one guess's feedback from a table, whether or not its cells are stored."""

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.pointers import Pointer, carve
from .profiles import with_profile, write_ids
from .state import BLOCK, Position, Search, Table, traits_at


@inlined
def reserve_ids(size: int, free: Pointer) -> tuple[Pointer, Pointer]:
    ids, free = carve(free, np.uint16, size + BLOCK)
    return ids, free


@inlined
def readable(search: Search, table: Table, position: Position, free: Pointer) -> tuple[Position, Pointer]:
    """The position with all that `read_column` needs."""
    if table.stride:
        return position, free
    return with_profile(search.traits, table.rows, table.columns, position, free)


@kernel
def read_column(search: Search, table: Table, position: Position, column: int, ids: Pointer, free: Pointer) -> int:
    """Write an id for each row's feedback to a guess, in the position's order. Return a limit on the ids."""
    if not table.stride:
        return write_ids(
            search.traits, traits_at(search.traits, table.columns, column), position, position.size, ids, free
        )
    cells = table.cells + column
    for i in range(position.size):
        ids[i] = cells[position.rows[i] * table.stride]
    return wide(table.most[column // BLOCK])
