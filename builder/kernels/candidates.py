"""Which guesses to try in a position, and in what order.

A guess's *merit* is the groups that it makes, plus one if it is a member. Until a guess is counted,
its cap stands in for its groups, so a merit is never too low.
"""

from typing import NamedTuple

import numpy as np

from ...ledger.bounds import Prices, guess_floor, price
from .caps import write_caps
from .compiler import constant, inlined, kernel, wide
from .counting import Bar, count_listed, count_stored, enqueue, uses_caps
from .estimates import likely_cost
from .groups import sort_by
from .lanes import bits, count_ones, filled, largest, load, mask_of, store, where
from .pointers import Pointer, carve
from .state import BLOCK, ZERO, Position, Search, Table, add, discard, has, spend

LEARNS_SOMETHING = constant(2)  # as a merit
_MOST_RANKED = 400  # beyond four for each guess that is wanted


class Candidates(NamedTuple):
    merit: Pointer  # [column]
    members: Pointer  # a set of columns, as are the next two
    uncounted: Pointer
    untried: Pointer
    queue: Pointer  # the columns to try next


@kernel
def reserve_candidates(blocks: int, free: Pointer) -> tuple[Candidates, Pointer]:
    merit, free = carve(free, np.uint16, blocks * BLOCK)
    members, free = carve(free, np.int64, blocks)
    uncounted, free = carve(free, np.int64, blocks)
    untried, free = carve(free, np.int64, blocks)
    queue, free = carve(free, np.int32, (blocks + 2) * BLOCK)
    for block in range(blocks):
        members[block] = uncounted[block] = untried[block] = 0
    return Candidates(merit, members, uncounted, untried, queue), free


@kernel
def _top_merit(blocks: int, merit: Pointer, columns: Pointer) -> int:
    top = filled(load(merit, BLOCK), 0)
    for block in range(blocks):
        top = max(top, where(mask_of(columns[block]), load(merit + block * BLOCK, BLOCK), 0))
    return int(largest(top))


@inlined
def _with_merit(merit: Pointer, block: int, needed: int) -> int:
    return int(bits(load(merit + block * BLOCK, BLOCK) >= needed))


@kernel
def _count_queue(
    search: Search, table: Table, position: Position, candidates: Candidates, count: int, free: Pointer
) -> int:
    """Count the queued guesses, and return the highest merit among them."""
    top = ZERO
    for first in range(0, count, BLOCK):
        queue, queued = candidates.queue + first, min(count - first, BLOCK)
        counts = count_listed(search, table.rows, table.columns, position, queue, queued, Bar(ZERO, ZERO), free)
        for lane in range(queued):
            candidates.merit[queue[lane]] = merit = counts[lane] + has(candidates.members, queue[lane])
            discard(candidates.uncounted, queue[lane])
            top = max(top, merit)
    return top


@kernel
def count_hopeful(
    search: Search, table: Table, position: Position, candidates: Candidates, needed: int, free: Pointer
) -> int:
    """Make every merit from `needed` up exact, and return how many untried guesses have one."""
    count = hopeful = ZERO
    if needed > position.size + 1:
        return hopeful
    for block in range(table.columns.blocks):
        if candidates.uncounted[block]:
            unsure = _with_merit(candidates.merit, block, needed) & candidates.uncounted[block]
            count = enqueue(candidates.queue, count, block, unsure)
    _count_queue(search, table, position, candidates, count, free)
    for block in range(table.columns.blocks):
        hopeful += count_ones(_with_merit(candidates.merit, block, needed) & candidates.untried[block])
    return hopeful


@kernel
def survey(search: Search, table: Table, position: Position, candidates: Candidates, free: Pointer) -> int:
    """Give every legal guess a merit, and return the highest, which is exact. With caps it needs a profile."""
    blocks, merit, capped = table.columns.blocks, candidates.merit, uses_caps(search, table, position.size)
    champions, free = carve(free, np.uint16, BLOCK)
    if capped:
        write_caps(search.traits, table.columns, position, merit, champions, free)
        spend(search.meter, 300 + blocks * (2 + search.traits.tiles))
    for block in range(blocks):
        candidates.untried[block] = position.legal[block]
        if capped:
            candidates.uncounted[block] = position.legal[block]
        elif position.legal[block]:
            count_stored(search, table, position, block, ZERO, merit + block * BLOCK)
        else:
            store(merit + block * BLOCK, filled(load(merit, BLOCK), 0))
    for i in range(position.size):
        merit[table.rows.own[position.rows[i]]] += 1
        add(candidates.members, table.rows.own[position.rows[i]])
    if capped:
        count = ZERO
        for lane in range(BLOCK):
            candidates.queue[count] = column = champions[lane] * BLOCK + lane
            count += has(position.legal, column)
        count_hopeful(
            search,
            table,
            position,
            candidates,
            _count_queue(search, table, position, candidates, count, free) + 1,
            free,
        )
    return _top_merit(blocks, merit, position.legal)


@inlined
def merit_needed(prices: Prices, position: Position, cutoff: int) -> int:
    """The least merit with which `guess_floor` could be under `cutoff`."""
    second, third = price(prices, position.turns - 1), price(prices, position.turns - 2)
    # Merit counts winning at once as one more group. Where that is worth more, allow for it.
    with_no_merit = guess_floor(prices, position.size, position.turns, ZERO, ZERO) - max(second - third, 0)
    return max((with_no_merit - cutoff) // third + 1, LEARNS_SOMETHING)


@kernel
def list_by_merit(blocks: int, merit: Pointer, columns: Pointer, needed: int, limit: int, out: Pointer) -> int:
    """List up to `limit` of the columns with enough merit, highest first; return how many."""
    count = ZERO
    for tier in range(_top_merit(blocks, merit, columns), needed - 1, -1):
        for block in range(blocks):
            count = enqueue(out, count, block, bits(load(merit + block * BLOCK, BLOCK) == tier) & columns[block])
            if count >= limit:
                return limit
    return count


@kernel
def shortlist(
    search: Search,
    table: Table,
    position: Position,
    candidates: Candidates,
    top: int,
    needed: int,
    wanted: int,
    free: Pointer,
) -> int:
    """Queue the `wanted` guesses that look best, and return how many there are.

    Merit is blind to the sizes of groups, so a longer list by merit is ranked by those.
    """
    queue, blocks, longer, least = (
        candidates.queue,
        table.columns.blocks,
        4 * wanted + min(position.size, _MOST_RANKED),
        top,
    )
    while count_hopeful(search, table, position, candidates, max(least, needed), free) < longer and least > needed:
        least -= 1 + least // 16
    count = list_by_merit(blocks, candidates.merit, candidates.untried, max(least, needed), longer, queue)
    likely, free = carve(free, np.int64, blocks * BLOCK)
    for i in range(count):
        likely[queue[i]] = likely_cost(search, table, position, wide(queue[i]), free)
    sort_by(likely, queue, count)
    for i in range(min(count, wanted)):
        discard(candidates.untried, queue[i])
    return min(count, wanted)
