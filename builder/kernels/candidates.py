"""Which guesses to try in a position, and in what order.

A guess's *merit* is the groups that it makes, plus one if it is a member; with weights, its catch plus its own
points. Until a guess is counted, its cap stands in for its groups, so a merit is never too low.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import constant, inlined, kernel, wide
from ...jit.lanes import bits, count_ones, filled, largest, load, mask_of, store, where
from ...jit.pointers import Pointer, carve
from ...ledger.bounds import Mass, Prices, guess_floor, price
from .caps import write_caps
from .counting import Bar, count_listed, count_stored, enqueue, uses_caps
from .estimates import likely_cost
from .groups import sort_by
from .state import BLOCK, EVERY_GUESS, ZERO, Position, Search, Table, add, discard, has, spend
from .weights import is_weighted, most_catch, points_of_member, points_of_row

FIRST_FEW = constant(3)  # guesses that a proof tries first, since one of them is often the best
_MOST_TIERS = 64
_MOST_RANKED = 400  # beyond four for each guess that is wanted


class Candidates(NamedTuple):
    merit: Pointer  # [column]
    members: Pointer  # a set of columns, as are the next two
    uncounted: Pointer
    untried: Pointer
    queue: Pointer  # the columns to try next


class Merits(NamedTuple):
    top: int  # of any guess
    needed: int  # by one that is worth trying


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
            own = points_of_member(search, table, position, queue[lane]) if has(candidates.members, queue[lane]) else 0
            candidates.merit[queue[lane]] = merit = counts[lane] + own
            discard(candidates.uncounted, queue[lane])
            top = max(top, merit)
    return top


@kernel
def count_hopeful(
    search: Search, table: Table, position: Position, candidates: Candidates, needed: int, free: Pointer
) -> int:
    """Make every merit from `needed` up exact, and return how many untried guesses have one."""
    count = hopeful = ZERO
    if needed > most_catch(position, position.size) + most_catch(position, 1):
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
def rate_guesses(search: Search, table: Table, position: Position, candidates: Candidates, free: Pointer) -> int:
    """Give each legal guess a merit; return the highest, which is exact. It needs any points and profile."""
    blocks, merit = table.columns.blocks, candidates.merit
    capped = uses_caps(table, position.size)
    champions, free = carve(free, np.uint16, BLOCK)
    if capped:
        write_caps(search.traits, table.columns, position, merit, champions, free)
        spend(search.meter, 300 + blocks * (2 + search.traits.tiles))
        if is_weighted(search):
            for column in range(blocks * BLOCK):
                merit[column] = position.points[merit[column]]
    for block in range(blocks):
        candidates.untried[block] = position.legal[block]
        if capped:
            candidates.uncounted[block] = position.legal[block]
        elif position.legal[block]:
            count_stored(search, table, position, block, ZERO, merit + block * BLOCK)
        else:
            store(merit + block * BLOCK, filled(load(merit, BLOCK), 0))
    for i in range(position.size):
        merit[table.rows.own[position.rows[i]]] += points_of_row(position.points, i)
        add(candidates.members, table.rows.own[position.rows[i]])
    if capped:
        count = ZERO
        for lane in range(BLOCK):
            candidates.queue[count] = column = champions[lane] * BLOCK + lane
            count += has(position.legal, column)
        top = _count_queue(search, table, position, candidates, count, free)
        count_hopeful(search, table, position, candidates, top + 1, free)
    return _top_merit(blocks, merit, position.legal)


@inlined
def merit_needed(prices: Prices, mass: Mass, turns: int, unit: int, cutoff: int) -> int:
    """The least merit with which a guess learns something, and `guess_floor` could be under `cutoff`."""
    second, third = price(prices, turns - 1), price(prices, turns - 2)
    # Merit counts winning at once as one more group. Where that is worth more, allow for it.
    with_no_merit = guess_floor(prices, mass.weight, turns, ZERO, ZERO) - max(second - third, 0) * mass.heaviest
    return max((with_no_merit - cutoff) // max(third, 1) // unit, (mass.heaviest + unit - 1) // unit) + 1


@kernel
def list_by_merit(blocks: int, merit: Pointer, columns: Pointer, needed: int, limit: int, out: Pointer) -> int:
    """List up to `limit` of the columns with enough merit, about the highest first; return how many."""
    count = ZERO
    top = _top_merit(blocks, merit, columns)
    step = 1 + max(top - needed, 0) // _MOST_TIERS
    for high in range(top, needed - 1, -step):
        low = max(high - step + 1, needed)
        for block in range(blocks):
            in_tier = bits(load(merit + block * BLOCK, BLOCK) - low < high - low + 1) & columns[block]
            count = enqueue(out, count, block, in_tier) if in_tier else count
            if count >= limit:
                return limit
    return count


@kernel
def list_by_column(blocks: int, candidates: Candidates, needed: int) -> int:
    """Queue the untried guesses that have enough merit, and return how many there are."""
    count = ZERO
    for block in range(blocks):
        hopeful = _with_merit(candidates.merit, block, needed) & candidates.untried[block]
        if hopeful:
            count = enqueue(candidates.queue, count, block, hopeful)
    return count


@kernel
def shortlist(
    search: Search, table: Table, position: Position, candidates: Candidates, merits: Merits, wanted: int, free: Pointer
) -> int:
    """Queue the `wanted` guesses that look best, and return how many there are.

    Merit is blind to the sizes of groups, so a longer list by merit is ranked by those.
    """
    queue, blocks = candidates.queue, table.columns.blocks
    least, needed = merits
    # A proof tries all the rest anyway, so its first few matter less.
    longer = 4 * wanted + min(position.size // (16 if search.width == EVERY_GUESS else 1), _MOST_RANKED)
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
