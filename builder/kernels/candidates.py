"""Which guesses to try in a position, and in what order.

A guess's *merit* is the groups that it makes, plus one if it could be the answer. With three
turns or more it costs at least 3n - merit: of each group, all but one need two more guesses.
"""

from typing import NamedTuple

import numpy as np

from .compiler import inlined, kernel
from .counting import count_groups
from .estimates import likely_cost
from .groups import sort_by
from .lanes import bits, count_ones, largest, load, lowest_bit, mask_of, where
from .pointers import Pointer, carve
from .state import BLOCK, Position, Search, Table, discard


class Candidates(NamedTuple):
    merit: Pointer  # [column]
    untried: Pointer  # a set of columns
    queue: Pointer  # the columns to try next


@kernel
def reserve_candidates(table: Table, free: Pointer) -> tuple[Candidates, Pointer]:
    merit, free = carve(free, table.cells, table.blocks * BLOCK)
    untried, free = carve(free, np.int64, table.blocks)
    queue, free = carve(free, np.int32, table.blocks * BLOCK)
    return Candidates(merit, untried, queue), free


@kernel
def survey(search: Search, table: Table, position: Position, candidates: Candidates) -> int:
    """Work out every legal guess's merit, and return the most groups that any makes."""
    count_groups(search, table, position, candidates.merit)
    most_groups = _top_merit(table, candidates.merit, position.legal)
    for i in range(position.size):
        candidates.merit[table.own[position.rows[i]]] += 1
    for block in range(table.blocks):
        candidates.untried[block] = position.legal[block]
    return most_groups


@kernel
def _top_merit(table: Table, merit: Pointer, columns: Pointer) -> int:
    top = 0
    for block in range(table.blocks):
        merits = where(mask_of(columns[block]), load(merit + block * BLOCK, BLOCK), 0)
        if bits(merits > top):
            top = largest(merits)
    return top


@inlined
def merit_needed(position: Position, cutoff: int) -> int:
    """The least merit that could cost under `cutoff`. A guess with less than 2 learns nothing."""
    return max(3 * position.size - cutoff + 1, 2)


@kernel
def count_hopeful(table: Table, candidates: Candidates, needed: int) -> int:
    count = 0
    if needed <= _top_merit(table, candidates.merit, candidates.untried):
        for block in range(table.blocks):
            enough = bits(load(candidates.merit + block * BLOCK, BLOCK) >= needed)
            count += count_ones(enough & candidates.untried[block])
    return count


@kernel
def list_by_merit(table: Table, merit: Pointer, columns: Pointer, needed: int, limit: int, out: Pointer) -> int:
    """List up to `limit` of the columns with enough merit, highest first; return how many."""
    count = 0
    for tier in range(_top_merit(table, merit, columns), needed - 1, -1):
        for block in range(table.blocks):
            found = bits(load(merit + block * BLOCK, BLOCK) == tier) & columns[block]
            while found:
                if count == limit:
                    return count
                lane = lowest_bit(found)
                found ^= 1 << lane
                out[count] = block * BLOCK + lane
                count += 1
    return count


@kernel
def shortlist(
    search: Search, table: Table, position: Position, candidates: Candidates, needed: int, wanted: int, free: Pointer
) -> int:
    """Queue the `wanted` guesses that look best, and return how many there are.

    Merit is blind to the sizes of groups, so a longer list by merit is ranked by those.
    """
    queue = candidates.queue
    count = list_by_merit(table, candidates.merit, candidates.untried, needed, 4 * wanted + position.size, queue)
    likely, free = carve(free, np.int64, table.blocks * BLOCK)
    for i in range(count):
        likely[queue[i]] = likely_cost(search, table, position, int(queue[i]))
    sort_by(likely, queue, count)
    for i in range(min(count, wanted)):
        discard(candidates.untried, queue[i])
    return min(count, wanted)
