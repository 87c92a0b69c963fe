"""The guesses that tell all of a position's answers apart. With two turns left, only those win every game.

A guess tells two answers apart if it has a trait in which they differ. Near pairs differ in few, so a dozen of them
often rule out every guess, a strip at a time, and no group is ever counted.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.lanes import bits, count_ones, filled, largest, load, lowest_bit, store, where
from ...jit.pointers import Pointer, address, carve
from .cores import add_losers
from .sieve import Holdings, list_lacking
from .state import BLOCK, STRIP, ZERO, Position, Search, Table, Traits, clear, fresh_position, spend, traits_at

MOST_COMPARED = BLOCK  # rows; of a larger position, only the first so many


class _Survivors(NamedTuple):
    columns: Pointer  # a set
    strips: Pointer  # the first block of each strip that has any


@inlined
def _write_distances(traits: Traits, table: Table, rows: Pointer, size: int, distances: Pointer, free: Pointer) -> None:
    """[i * BLOCK + j]: about how many tiles differ between two rows. It only sets the order of the pairs."""
    letters, _ = carve(free, np.uint8, traits.tiles * BLOCK)
    for i in range(size):
        own = traits_at(traits, table.columns, table.rows.own[rows[i]])
        for tile in range(traits.tiles):
            letters[tile * BLOCK + i] = own[2 * tile]
    for i in range(size):
        distance = filled(load(letters, BLOCK), 0)
        for tile in range(traits.tiles):
            is_same = load(letters + tile * BLOCK, BLOCK) == letters[tile * BLOCK + i]
            distance = where(is_same, distance, distance + 1)
        store(distances + i * BLOCK, distance)


@inlined
def _list_differences(traits: Traits, table: Table, row: int, other_row: int, out: Pointer) -> int:
    """As offsets in `holders`. Return how many there are."""
    columns = table.columns
    holdings = Holdings(columns.holders, columns.span)
    one, other = wide(table.rows.own[row]), wide(table.rows.own[other_row])
    count = list_lacking(traits, traits_at(traits, columns, one), holdings, other, columns.span, out)
    return count + list_lacking(traits, traits_at(traits, columns, other), holdings, one, columns.span, out + count)


@inlined
def _keep_those_with_any(survivors: _Survivors, strips: int, holders: Pointer, differences: Pointer, count: int) -> int:
    """Return how many strips still have a survivor."""
    kept = 0
    for strip in range(strips):
        first = survivors.strips[strip]
        telling = load(holders + (differences[0] + first), STRIP)
        for i in range(1, count):
            telling |= load(holders + (differences[i] + first), STRIP)
        alive = load(survivors.columns + first, STRIP) & telling
        store(survivors.columns + first, alive)
        survivors.strips[kept] = first
        kept += largest(alive != 0)
    return kept


@inlined
def _only(position: Position, chosen: int, free: Pointer) -> tuple[Position, Pointer]:
    """With just the rows whose bits are set."""
    rows, free = carve(free, np.int32, MOST_COMPARED)
    size = count_ones(chosen)
    for i in range(size):
        rows[i] = position.rows[lowest_bit(chosen)]
        chosen &= chosen - 1
    return fresh_position(rows, size, position.turns, position.legal, position.key_low, position.key_high), free


@kernel
def find_separators(
    search: Search, table: Table, position: Position, columns: Pointer, losers: Pointer, free: Pointer
) -> bool:
    """Write the set of legal guesses that tell the first `MOST_COMPARED` rows apart, and tell whether it has any.

    If not, the rows that it took to show that are a core, which adds to `losers` unless that is null.
    """
    traits, size, blocks = search.traits, min(position.size, MOST_COMPARED), table.columns.blocks
    live_strips, free = carve(free, np.int32, table.columns.span // STRIP)
    differences, free = carve(free, np.uint32, 4 * traits.tiles + 1)
    distances, free = carve(free, np.uint8, size * BLOCK)
    _write_distances(traits, table, position.rows, size, distances, free)
    spend(search.meter, 20 + size * traits.tiles // 2 + blocks // 8)

    survivors = _Survivors(columns, live_strips)
    for block in range(blocks):
        columns[block] = position.legal[block]
    clear(columns + blocks, table.columns.span - blocks)
    strips = ZERO
    for first in range(0, blocks, STRIP):
        live_strips[strips] = first
        strips += largest(load(columns + first, STRIP) != 0)

    compared = ZERO
    for distance in range(traits.tiles + 1):
        for i in range(1, size):
            earlier = bits(load(distances + i * BLOCK, BLOCK) == distance) & ((1 << i) - 1)
            while earlier:
                j = lowest_bit(earlier)
                earlier &= earlier - 1
                compared |= (1 << i) | (1 << j)
                count = _list_differences(traits, table, position.rows[i], position.rows[j], differences)
                spend(search.meter, traits.tiles + strips * (count + 2) // 8)
                strips = _keep_those_with_any(survivors, strips, table.columns.holders, differences, count)
                if not strips:
                    if address(losers):
                        core, free = _only(position, compared, free)
                        add_losers(search, table, core, losers, free)
                    return False
    return True
