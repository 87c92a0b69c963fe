"""The guess that makes the most groups of a position, or a proof that none makes more than some number.

In a position with points, `groups` here means a catch.
"""

from typing import NamedTuple

import numpy as np

from .caps import write_caps
from .cells import read_column, readable, reserve_ids
from .compiler import inlined, kernel, wide
from .counting import WHOLE_BLOCK, Bar, count_listed, count_stored, enqueue, uses_caps, work_a_guess
from .lanes import bits, count_ones, largest, load, lowest_bit
from .pointers import Pointer, carve
from .profiles import count_ids, with_profile
from .sieve import make_sieve, sift, worth_sifting
from .state import (
    BLOCK,
    NO_GUESS,
    STRIP,
    UNBOUNDED,
    ZERO,
    Columns,
    Position,
    Rows,
    Search,
    Table,
    add,
    clear,
    has,
    spend,
)
from .weights import groups_under, is_weighted, most_catch, weight_of

MEMBERS_TRIED = 64
_USUAL_SHARE = 0.6  # of the best guess's groups


class Finest(NamedTuple):
    """The finest split that was found, and what is proved about any."""

    groups: int
    column: int
    by_member: bool  # a member wins a tie
    ceiling: int  # no legal guess makes more groups
    is_best: bool  # whether every guess that could beat it was counted


@kernel
def _best_listed(
    search: Search,
    rows: Rows,
    columns: Columns,
    position: Position,
    queue: Pointer,
    count: int,
    best: Finest,
    enough: int,
    free: Pointer,
) -> Finest:
    bar = Bar(max(best.groups - 1, enough), int(_USUAL_SHARE * best.groups))
    counts = count_listed(search, rows, columns, position, queue, count, bar, free)
    for lane in range(count if bits(load(counts, BLOCK) >= best.groups) else 0):
        if counts[lane] >= best.groups:
            is_member = has(search.scratch.members, queue[lane])
            if counts[lane] > best.groups or is_member > best.by_member:
                best = Finest(wide(counts[lane]), wide(queue[lane]), is_member, best.ceiling, best.is_best)
    return best


@inlined
def _over(caps: Pointer, block: int, bar: int) -> int:
    return int(bits(load(caps + block * BLOCK, BLOCK) > bar))


@kernel
def _best_hopeful(
    search: Search,
    rows: Rows,
    columns: Columns,
    position: Position,
    caps: Pointer,
    best: Finest,
    enough: int,
    free: Pointer,
) -> Finest:
    traits, members, each = search.traits, search.scratch.members, work_a_guess(search.traits, position.size)
    queue, free = carve(free, np.int32, 3 * BLOCK)
    hopeful, free = carve(free, np.int64, STRIP)
    bar, count, passing = groups_under(position, max(best.groups, enough)), ZERO, ZERO
    for block in range(columns.blocks if traits.code_bytes != 1 else 0):
        passing += count_ones(_over(caps, block, bar))
    sifts = worth_sifting(traits, columns.blocks, position.size, bar, passing * each)
    if sifts:
        sieve, free = make_sieve(traits, rows, columns, position, search.meter, free)
    for first in range(0, columns.blocks, STRIP):
        bar, blocks = groups_under(position, max(best.groups, enough)), min(STRIP, columns.blocks - first)
        for block in range(STRIP):
            hopeful[block] = _over(caps, first + block, bar) if block < blocks else 0
        if sifts:
            sift(traits, rows, columns, position, sieve, first, hopeful, bar, each, search.meter)
        for block in range(first, first + blocks):
            chosen = hopeful[block - first]
            if members[block] and not best.by_member and best.groups > enough:  # a member need only tie
                chosen |= _over(caps, block, best.groups - 1) & members[block]
            count = enqueue(queue, count, block, chosen) if chosen else count
            if count >= BLOCK:
                count -= BLOCK
                best = _best_listed(search, rows, columns, position, queue + count, WHOLE_BLOCK, best, enough, free)
    return _best_listed(search, rows, columns, position, queue, count, best, enough, free)


@kernel
def _finest_by_caps(
    search: Search, rows: Rows, columns: Columns, position: Position, enough: int, free: Pointer
) -> Finest:
    position, free = with_profile(search.traits, rows, columns, position, free)
    caps, free = carve(free, np.uint16, columns.blocks * BLOCK)
    champions, free = carve(free, np.uint16, BLOCK)
    queue, free = carve(free, np.int32, BLOCK)
    write_caps(search.traits, columns, position, caps, champions, free)
    spend(search.meter, 300 + columns.blocks * (2 + search.traits.tiles))

    # 1. The highest cap of each lane. One of these is nearly the best, so few others get through.
    count = ceiling = ZERO
    for lane in range(BLOCK):
        queue[count] = column = champions[lane] * BLOCK + lane
        count, ceiling = count + (caps[column] > 0), max(ceiling, most_catch(position, caps[column]))
        caps[column] = 0
    best = Finest(ZERO, NO_GUESS, False, ceiling, False)
    best = _best_listed(search, rows, columns, position, queue, count, best, ZERO, free)

    # 2. All whose caps could beat both that and `enough`.
    if enough < ceiling and (best.groups < most_catch(position, position.size) or not best.by_member):
        best = _best_hopeful(search, rows, columns, position, caps, best, enough, free)
    return Finest(
        best.groups, best.column, best.by_member, max(best.groups, min(enough, ceiling)), best.groups > enough
    )


@inlined
def _finest_stored(search: Search, table: Table, position: Position, free: Pointer) -> Finest:
    members, counts = search.scratch.members, carve(free, np.uint16, BLOCK)[0]
    groups, column, by_member = ZERO, NO_GUESS, True
    for block in range(table.columns.blocks):
        to_beat = groups - (members[block] != 0 and not by_member)
        # A guess makes no more groups of some rows than of all rows.
        if most_catch(position, table.most[block]) > to_beat and position.legal[block]:
            count_stored(search, table, position, block, to_beat, counts)
            found = load(counts, BLOCK)
            if bits(found > to_beat):
                top = largest(found)
                best = bits(found == top)
                if top > groups or best & members[block]:
                    groups, by_member = top, best & members[block] != 0
                    column = block * BLOCK + lowest_bit(best & members[block] if by_member else best)
    return Finest(groups, column, by_member, groups, True)


@kernel
def finest_guess(search: Search, table: Table, position: Position, enough: int, free: Pointer) -> Finest:
    """The legal guess that makes the most groups. To show that none makes more than `enough` may be all it does."""
    for i in range(0 if is_weighted(search) else position.size):  # with weights a member's gain is no mere tie-break
        add(search.scratch.members, table.rows.own[position.rows[i]])
    if uses_caps(search, table, position.size):
        finest = _finest_by_caps(search, table.rows, table.columns, position, enough, free)
    else:
        finest = _finest_stored(search, table, position, free)
    clear(search.scratch.members, table.columns.blocks)
    return finest


@kernel
def finest_member(search: Search, table: Table, position: Position, free: Pointer) -> tuple[int, int]:
    """The most groups that one of the heaviest members makes, and its column; in a large set, of a few of them."""
    position, free = readable(search, table, position, free)
    tried, groups, column = min(position.size, MEMBERS_TRIED), ZERO, ZERO
    while weight_of(search, table, position.rows[tried - 1]) < weight_of(search, table, position.rows[0]):
        tried -= 1
    if tried >= BLOCK // 4 and not table.stride:
        queue, free = carve(free, np.int32, BLOCK)
        for member in range(tried):
            queue[member] = table.rows.own[position.rows[member]]
        counts = count_listed(search, table.rows, table.columns, position, queue, tried, Bar(ZERO, ZERO), free)
        for member in range(tried):
            if counts[member] > groups:
                groups, column = wide(counts[member]), wide(queue[member])
        return groups, column
    ids, free = reserve_ids(position.size, free)
    for member in range(tried):
        own = wide(table.rows.own[position.rows[member]])
        read_column(search, table, position, own, ids, free)
        count = count_ids(ids, position.size, position.points, UNBOUNDED, search.scratch.stamps)
        spend(search.meter, 8 + position.size // 2)
        if count > groups:
            groups, column = count, own
            if groups == position.size:
                break
    return groups, column
