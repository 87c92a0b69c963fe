"""Whether every game of a *family*, such as `_ills`, can be won.

Its answers share all their traits but some that are each one's own. A guess *singles out* those whose own traits it
has, and leaves the *rest* together. So if no legal guess singles out more than k, t turns find 1 + (t - 1) k at most.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.lanes import bits, filled, largest, load, lowest_bit, mask_of, store, where
from ...jit.pointers import Pointer, carve
from .legality import restrict
from .memo import Bound, recall, remember
from .state import (
    BLOCK,
    KEEPS_ALL,
    KEEPS_SAME_TRAITS,
    ZERO,
    Position,
    Search,
    Table,
    clear,
    discard,
    fresh_position,
    halted,
    has,
    spend,
    traits_at,
)
from .verdicts import is_settled, lost, verdict_by_size, won

MOST_IN_A_FAMILY = 64


class Family(NamedTuple):
    position: Position
    singling: Pointer  # [i]: where `sets` has the guesses that single out the i-th answer
    sets: Pointer


@inlined
def _traits_of(search: Search, table: Table, row: int) -> Pointer:
    return traits_at(search.traits, table.columns, table.rows.own[row])


@inlined
def _count_holders(search: Search, table: Table, position: Position, change: int) -> None:
    for i in range(position.size):
        own = _traits_of(search, table, position.rows[i])
        for slot in range(2 * search.traits.tiles):
            search.scratch.tally[own[slot]] += change


@kernel
def is_family(search: Search, table: Table, position: Position) -> bool:
    if not search.traits.kind_count or position.size > MOST_IN_A_FAMILY:
        return False
    _count_holders(search, table, position, 1)
    shared_by_some = 0
    for i in range(position.size):
        own = _traits_of(search, table, position.rows[i])
        for slot in range(2 * search.traits.tiles):
            shared_by_some += 1 < search.scratch.tally[own[slot]] < position.size
    _count_holders(search, table, position, -1)
    spend(search.meter, position.size * search.traits.tiles)
    return shared_by_some == 0


@kernel
def as_family(search: Search, table: Table, position: Position, free: Pointer) -> tuple[Family, Pointer]:
    columns = table.columns
    singling, free = carve(free, np.int64, position.size)
    sets, free = carve(free, np.int64, position.size * columns.blocks)
    clear(sets, position.size * columns.blocks)
    _count_holders(search, table, position, 1)
    for i in range(position.size):
        singling[i] = i * columns.blocks
        guesses, own = sets + singling[i], _traits_of(search, table, position.rows[i])
        for slot in range(2 * search.traits.tiles):
            if search.scratch.tally[own[slot]] == 1:
                holders = columns.holders + own[slot] * columns.span
                for block in range(columns.blocks):
                    guesses[block] |= holders[block]
    _count_holders(search, table, position, -1)
    spend(search.meter, position.size * (search.traits.tiles + columns.blocks // 16))
    return Family(position, singling, sets), free


@kernel
def _count_singled_out(search: Search, blocks: int, family: Family, counts: Pointer) -> int:
    """By each guess, in the blocks that have a legal one. Return the most for any legal guess."""
    position = family.position
    most = zero = filled(load(counts, BLOCK), 0)
    counted = 0
    for block in range(blocks):
        if position.legal[block]:
            count = zero
            for i in range(position.size):
                count = where(mask_of(family.sets[family.singling[i] + block]), count + 1, count)
            store(counts + block * BLOCK, count)
            most = max(most, where(mask_of(position.legal[block]), count, 0))
            counted += 1
    spend(search.meter, 20 + blocks // 2 + counted * position.size // 4)
    return int(largest(most))


@kernel
def _rest_after(search: Search, table: Table, family: Family, column: int, free: Pointer) -> tuple[Family, Pointer]:
    position = family.position
    rows, free = carve(free, np.int32, position.size)
    singling, free = carve(free, np.int64, position.size)
    size = ZERO
    for i in range(position.size):
        rows[size] = position.rows[i]
        singling[size] = family.singling[i]
        size += not has(family.sets + family.singling[i], column)
    rest = fresh_position(rows, size, position.turns - 1, position.legal, position.key_low, position.key_high)
    if search.traits.legality != KEEPS_ALL and size > rest.turns:
        legal, free = carve(free, np.int64, table.columns.blocks)
        rest = restrict(search, table, rest, column, legal)
    return Family(rest, singling, family.sets), free


@kernel
def _drop_losers(search: Search, blocks: int, core: Family, untried: Pointer, free: Pointer) -> None:
    """As in `cores`, a guess loses too if it is legal for a core and singles none of it out."""
    hopeful, free = carve(free, np.int64, blocks)
    for block in range(blocks):
        hopeful[block] = ~core.position.legal[block]
    for i in range(core.position.size):
        guesses = core.sets + core.singling[i]
        for block in range(blocks):
            hopeful[block] |= guesses[block]
    for block in range(blocks):
        untried[block] &= hopeful[block]
    spend(search.meter, 30 + blocks * (8 + core.position.size) // 32)


@kernel
def settle_family(search: Search, table: Table, family: Family, free: Pointer) -> Bound:
    """As `winning.settle`. The guesses that single out most go first, since their cores refute most others."""
    position, blocks = family.position, table.columns.blocks
    verdict = verdict_by_size(search, table, position)
    if not is_settled(verdict):
        verdict = recall(search.memo, table.rows, position)
    if is_settled(verdict):
        return verdict

    counts, free = carve(free, np.uint8, blocks * BLOCK)
    untried, free = carve(free, np.int64, blocks)
    for block in range(blocks):
        untried[block] = position.legal[block]
    most = _count_singled_out(search, blocks, family, counts)
    needed = max(position.size - 1 - (position.turns - 2) * most, 1)
    for count in range(most, needed - 1, -1):
        for block in range(blocks):
            lanes = bits(load(counts + block * BLOCK, BLOCK) == count) if untried[block] else 0
            while lanes & untried[block]:
                column = block * BLOCK + wide(lowest_bit(lanes & untried[block]))
                rest, spare = _rest_after(search, table, family, column, free)
                if rest.position.size < 2 or settle_family(search, table, rest, spare).cost == 0:
                    remember(search.memo, table.rows, position, won(table, column))
                    return won(table, column)
                if halted(search.meter):
                    return lost(search)
                discard(untried, column)
                if search.traits.legality != KEEPS_SAME_TRAITS:
                    _drop_losers(search, blocks, rest, untried, spare)
    remember(search.memo, table.rows, position, lost(search))
    return lost(search)
