"""The guess that makes the most groups of a position, or a proof that none makes more than some number.

With weights, each answer is so many points, and a split is measured by its catch: see `weights`. Without them that is
its number of groups, so the same code serves, and says "groups" for both.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.lanes import bits, count_ones, largest, load, lowest_bit
from ...jit.pointers import Pointer, carve
from .caps import write_caps
from .cells import read_column, readable, reserve_ids
from .counting import WHOLE_BLOCK, Bar, count_listed, count_stored, enqueue, uses_caps, work_a_guess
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
    Traits,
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


class _Hunt(NamedTuple):
    """What stays the same while guesses are counted. To show that none makes more than `enough` groups would do."""

    rows: Rows
    columns: Columns
    position: Position
    enough: int


@kernel
def _best_listed(search: Search, hunt: _Hunt, queue: Pointer, count: int, best: Finest, free: Pointer) -> Finest:
    """Of `best` and up to a block of listed guesses."""
    bar = Bar(max(best.groups - 1, hunt.enough), int(_USUAL_SHARE * best.groups))
    counts = count_listed(search, hunt.rows, hunt.columns, hunt.position, queue, count, bar, free)
    if not bits(load(counts, BLOCK) >= best.groups):
        return best
    for lane in range(count):
        if counts[lane] >= best.groups:
            is_member = has(search.scratch.members, queue[lane])
            if counts[lane] > best.groups or (is_member and not best.by_member):
                best = Finest(wide(counts[lane]), wide(queue[lane]), is_member, best.ceiling, best.is_best)
    return best


@inlined
def _over(caps: Pointer, block: int, bar: int) -> int:
    return int(bits(load(caps + block * BLOCK, BLOCK) > bar))


@inlined
def _bar_for(hunt: _Hunt, best: Finest) -> int:
    """A guess that makes no more groups than this does not matter."""
    return groups_under(hunt.position, max(best.groups, hunt.enough))


@inlined
def _wants_a_sieve(traits: Traits, hunt: _Hunt, caps: Pointer, bar: int) -> bool:
    if traits.code_bytes == 1:  # those are counted as quickly as they are sifted
        return False
    passing = ZERO
    for block in range(hunt.columns.blocks):
        passing += count_ones(_over(caps, block, bar))
    size = hunt.position.size
    return worth_sifting(hunt.columns.blocks, size, bar, passing * work_a_guess(traits, size))


@kernel
def _best_hopeful(search: Search, hunt: _Hunt, caps: Pointer, best: Finest, free: Pointer) -> Finest:
    """Of `best` and all guesses whose caps let them through, a strip at a time."""
    members = search.scratch.members
    queue, free = carve(free, np.int32, 3 * BLOCK)
    hopeful, free = carve(free, np.int64, STRIP)
    sifts = _wants_a_sieve(search.traits, hunt, caps, _bar_for(hunt, best))
    if sifts:
        sieve, free = make_sieve(search, hunt.rows, hunt.columns, hunt.position, free)
    count = ZERO
    for first in range(0, hunt.columns.blocks, STRIP):
        bar = _bar_for(hunt, best)
        blocks = min(STRIP, hunt.columns.blocks - first)
        for block in range(STRIP):
            hopeful[block] = _over(caps, first + block, bar) if block < blocks else 0
        if sifts:
            sift(search, sieve, first, hopeful, bar, work_a_guess(search.traits, hunt.position.size))
        for block in range(first, first + blocks):
            chosen = hopeful[block - first]
            if members[block] and not best.by_member and best.groups > hunt.enough:  # a member need only tie
                chosen |= _over(caps, block, best.groups - 1) & members[block]
            if chosen:
                count = enqueue(queue, count, block, chosen)
            if count >= BLOCK:
                count -= BLOCK
                best = _best_listed(search, hunt, queue + count, WHOLE_BLOCK, best, free)
    return _best_listed(search, hunt, queue, count, best, free)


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
        column = champions[lane] * BLOCK + lane
        queue[count] = column
        count += caps[column] > 0  # an illegal guess is written over
        ceiling = max(ceiling, most_catch(position, caps[column]))
        caps[column] = 0
    nothing_yet = Finest(ZERO, NO_GUESS, False, ceiling, False)
    best = _best_listed(search, _Hunt(rows, columns, position, ZERO), queue, count, nothing_yet, free)

    # 2. All whose caps could beat both that and `enough`.
    is_unbeatable = best.by_member and best.groups >= most_catch(position, position.size)
    if enough < ceiling and not is_unbeatable:
        best = _best_hopeful(search, _Hunt(rows, columns, position, enough), caps, best, free)
    ceiling = max(best.groups, min(enough, ceiling))
    return Finest(best.groups, best.column, best.by_member, ceiling, best.groups > enough)


@inlined
def _finest_stored(search: Search, table: Table, position: Position, free: Pointer) -> Finest:
    members = search.scratch.members
    counts, free = carve(free, np.uint16, BLOCK)
    groups = ZERO
    column = NO_GUESS
    by_member = True
    for block in range(table.columns.blocks):
        to_beat = groups - 1 if members[block] and not by_member else groups  # a member need only tie
        # A guess makes no more groups of some rows than of all rows.
        if most_catch(position, table.most[block]) <= to_beat or not position.legal[block]:
            continue
        count_stored(search, table, position, block, to_beat, counts)
        found = load(counts, BLOCK)
        if bits(found > to_beat):
            top = largest(found)
            best = bits(found == top)
            best_members = best & members[block]
            if top > groups or best_members:
                groups = top
                by_member = best_members != 0
                column = block * BLOCK + lowest_bit(best_members if by_member else best)
    return Finest(groups, column, by_member, groups, True)


@kernel
def finest_guess(search: Search, table: Table, position: Position, enough: int, free: Pointer) -> Finest:
    """The legal guess that makes the most groups. To show that none makes more than `enough` may be all it does."""
    if not is_weighted(search):  # with weights a member's gain is no mere tie-break
        for i in range(position.size):
            add(search.scratch.members, table.rows.own[position.rows[i]])
    if uses_caps(table, position.size):
        finest = _finest_by_caps(search, table.rows, table.columns, position, enough, free)
    else:
        finest = _finest_stored(search, table, position, free)
    clear(search.scratch.members, table.columns.blocks)
    return finest


@kernel
def finest_member(search: Search, table: Table, position: Position, free: Pointer) -> tuple[int, int]:
    """The most groups that one of the heaviest members makes, and its column; in a large set, of a few of them."""
    position, free = readable(search, table, position, free)
    groups = column = ZERO
    tried = min(position.size, MEMBERS_TRIED)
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
