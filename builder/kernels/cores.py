"""A *core* is a set of answers that must lose a game with the turns that a guess leaves.

A tree for a set is a tree for any part of it, so every guess that leaves a core in one group loses a game too.
"""

import numpy as np

from ...jit.compiler import inlined, kernel
from ...jit.lanes import load, store
from ...jit.pointers import Pointer, address, carve, null
from .state import KEEPS_SAME_TRAITS, STRIP, ZERO, Position, Search, Table, clear, has, spend, traits_at


@inlined
def reserve_losers(search: Search, table: Table, cutoff: int, free: Pointer) -> tuple[Pointer, Pointer]:
    """An empty set of guesses; or null, unless one lost game refutes a guess and traits show which others lose it.

    In strict mode a core is bound by the traits that it lacks too, which only its own guess asked about.
    """
    traits = search.traits
    if cutoff > search.prices.lost_game or not traits.kind_count or traits.legality == KEEPS_SAME_TRAITS:
        return null(np.int64), free
    losers, free = carve(free, np.int64, table.columns.span)
    clear(losers, table.columns.span)
    return losers, free


@inlined
def is_loser(losers: Pointer, column: int) -> bool:
    return bool(address(losers) != 0 and has(losers, column))


@inlined
def _list_varying(search: Search, table: Table, core: Position, out: Pointer) -> int:
    """List the traits that only some of its answers have, and return how many. One that implies another is left out."""
    traits, tally = search.traits, search.scratch.tally
    for i in range(core.size):
        own = traits_at(traits, table.columns, table.rows.own[core.rows[i]])
        for slot in range(2 * traits.tiles):
            tally[own[slot]] += 1
    count = ZERO
    for i in range(core.size):
        own = traits_at(traits, table.columns, table.rows.own[core.rows[i]])
        for slot in range(0, 2 * traits.tiles, 2):
            narrow, broad = own[slot], own[slot + 1]
            is_implied = (broad >= traits.first_wide) & (tally[broad] < core.size)
            out[count] = narrow
            count += (tally[narrow] > 0) & (tally[narrow] < core.size) & (not is_implied)
            tally[narrow] = 0
    for i in range(core.size):
        own = traits_at(traits, table.columns, table.rows.own[core.rows[i]])
        for slot in range(1, 2 * traits.tiles, 2):
            broad = own[slot]
            out[count] = broad
            count += (tally[broad] > 0) & (tally[broad] < core.size)
            tally[broad] = 0
    return count


@kernel
def add_losers(search: Search, table: Table, core: Position, losers: Pointer, free: Pointer) -> None:
    """Add to the set each guess that has none of the traits in which the core's answers differ.

    In hard mode it must be legal in the core's position too. It then has every hint that bound the core, and so
    leaves no more guesses legal.
    """
    columns = table.columns
    varying, free = carve(free, np.int32, search.traits.total + 1)
    legal, free = carve(free, np.int64, columns.span)
    count = _list_varying(search, table, core, varying)
    for block in range(columns.blocks):
        legal[block] = core.legal[block]
    clear(legal + columns.blocks, columns.span - columns.blocks)
    for first in range(0, columns.blocks, STRIP):
        telling = load(legal + first, STRIP) ^ -1
        for i in range(count):
            telling |= load(columns.holders + (varying[i] * columns.span + first), STRIP)
        store(losers + first, load(losers + first, STRIP) | (telling ^ -1))
    spend(search.meter, 10 + core.size * search.traits.tiles + count * columns.blocks // 48)
