"""A *cap* is a proved limit on the groups that a guess makes. Most guesses fall to theirs, and are never counted.

Add a guess's tiles one at a time. Each colour of a tile but its commonest makes at most one new group from each
old one, and at most one for each row that has that colour. Any order gives a cap; strong tiles first gives a low one.

A vector can look up only 32 figures, so each column names one of 32 *classes* for each of its tiles. Rare kinds of
tile share a class, which takes the largest of their figures.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel, share_with_kernels
from ...jit.lanes import Lanes, filled, load, lookup, mask_of, saturated_sum, shaped_like, store, where, widened
from ...jit.pointers import Pointer, carve, local_bytes
from .profiles import holder_count
from .state import BLOCK, ZERO, Columns, Position, Traits, clear

CLASSES = 32
FEW_TILES = 5

_RANKED_BYTES = 2 * FEW_TILES * BLOCK
_SORTING_NETWORK = ((0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3))


def class_tiles(tiles: int) -> int:
    """Shorter words are padded with tiles that tell nothing."""
    return max(tiles, FEW_TILES)


share_with_kernels(class_tiles)


class Minorities(NamedTuple):
    """For each tile and class, the rows that have its less common colours, in units of 2 ** `shift` rounded up."""

    second: Pointer
    third: Pointer
    spare: Pointer  # the rows that a further yes-or-no question sets apart; it is asked after all tiles
    shift: int


@inlined
def _minorities(size: int, narrow: int, wide: int, nested: bool) -> tuple[int, int, int]:
    if not nested:
        narrow, wide = min(narrow, size - narrow), min(wide, size - wide)
        return max(narrow, wide), 0, min(narrow, wide)
    least, most = min(narrow, wide - narrow, size - wide), max(narrow, wide - narrow, size - wide)
    return size - least - most, least, 0


@inlined
def _measure(traits: Traits, position: Position, free: Pointer) -> tuple[Minorities, Pointer]:
    places, shift = class_tiles(traits.tiles) * CLASSES, ZERO
    while position.size >> shift > 500 and traits.tiles > FEW_TILES:
        shift += 1
    figures, free = carve(free, np.uint8, 3 * places)
    clear(figures, 3 * places)
    found, round_up = Minorities(figures, figures + places, figures + 2 * places, shift), (1 << shift) - 1
    for kind in range(traits.kind_count):
        narrow, wide, place = traits.kinds[3 * kind], traits.kinds[3 * kind + 1], traits.kinds[3 * kind + 2]
        second, third, spare = _minorities(
            position.size, holder_count(position, narrow), holder_count(position, wide), wide >= traits.first_wide
        )
        found.second[place] = max(found.second[place], min((second + round_up) >> shift, 255))
        found.third[place] = max(found.third[place], min((third + round_up) >> shift, 255))
        found.spare[place] = max(found.spare[place], min((spare + round_up) >> shift, 255))
    return found, free


@inlined
def _look_up(minorities: Minorities, classes: Pointer, tile: int, ranked: Pointer) -> Lanes:
    """Write a tile's second and third figures to its place in `ranked`, and return its spare one."""
    index = load(classes + tile * BLOCK, BLOCK)
    store(ranked + 2 * tile * BLOCK, lookup(minorities.second + tile * CLASSES, index))
    store(ranked + (2 * tile + 1) * BLOCK, lookup(minorities.third + tile * CLASSES, index))
    return lookup(minorities.spare + tile * CLASSES, index)


@inlined
def _put_stronger_first(ranked: Pointer, early: int, late: int) -> None:
    first, last = ranked + 2 * early * BLOCK, ranked + 2 * late * BLOCK
    a, b, a_third, b_third = (
        load(first, BLOCK),
        load(last, BLOCK),
        load(first + BLOCK, BLOCK),
        load(last + BLOCK, BLOCK),
    )
    store(first, max(a, b))
    store(last, min(a, b))
    store(first + BLOCK, where(b > a, b_third, a_third))
    store(last + BLOCK, where(b > a, a_third, b_third))


@inlined
def _add_tile(cap: Lanes, ranked: Pointer, tile: int, shift: int) -> Lanes:
    second = shaped_like(cap, load(ranked + 2 * tile * BLOCK, BLOCK)) << shift
    third = shaped_like(cap, load(ranked + (2 * tile + 1) * BLOCK, BLOCK)) << shift
    return saturated_sum(saturated_sum(cap, min(cap, second)), min(cap, third))


@inlined
def _cap_few_tiles(classes: Pointer, minorities: Minorities) -> Lanes:
    """So few tiles make under 255 groups, and are sorted in registers by a fixed network."""
    ranked = local_bytes(_RANKED_BYTES)
    spare = _look_up(minorities, classes, ZERO, ranked)
    for tile in range(1, FEW_TILES):
        spare = saturated_sum(spare, _look_up(minorities, classes, tile, ranked))
    for early, late in _SORTING_NETWORK:
        _put_stronger_first(ranked, early, late)
    cap = filled(spare, 1)
    for tile in range(FEW_TILES):
        cap = _add_tile(cap, ranked, tile, ZERO)
    return widened(saturated_sum(cap, spare))


@inlined
def _cap_many_tiles(tiles: int, classes: Pointer, minorities: Minorities, ranked: Pointer) -> Lanes:
    spare = filled(widened(load(classes, BLOCK)), 0)
    for tile in range(tiles):
        spare = saturated_sum(spare, widened(_look_up(minorities, classes, tile, ranked)) << minorities.shift)
    for parity in range(tiles):  # an odd-even sort
        for early in range(parity & 1, tiles - 1, 2):
            _put_stronger_first(ranked, early, early + 1)
    cap = filled(spare, 1)
    for tile in range(tiles):
        cap = _add_tile(cap, ranked, tile, minorities.shift)
    return saturated_sum(cap, spare)


@kernel
def write_caps(
    traits: Traits, columns: Columns, position: Position, caps: Pointer, champions: Pointer, free: Pointer
) -> None:
    """Write each column's cap, or 0 if it is illegal; and for each lane, the block with its highest cap."""
    minorities, free = _measure(traits, position, free)
    ranked = carve(free, np.uint8, 2 * BLOCK * traits.tiles)[0]
    highest = best_block = zero = filled(load(caps, BLOCK), 0)
    for block in range(columns.blocks):
        cap = zero
        if position.legal[block]:
            classes = columns.tile_classes + block * class_tiles(traits.tiles) * BLOCK
            if traits.tiles <= FEW_TILES:
                cap = _cap_few_tiles(classes, minorities)
            else:
                cap = _cap_many_tiles(traits.tiles, classes, minorities, ranked)
            cap = where(mask_of(position.legal[block]), cap, 0)
            best_block, highest = where(cap > highest, filled(zero, block), best_block), max(cap, highest)
        store(caps + block * BLOCK, min(cap, position.size))
    store(champions, best_block)
