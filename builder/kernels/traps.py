"""A *trap* is a family among a position's answers that could outlast its turns, such as `_ills`.

A search for a tree that loses nothing tries each guess on the traps first, since a tree for all the answers is a tree
for any of them. A trap is small, and its groups recur under many guesses, so a guess fails on one far sooner.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.pointers import Pointer, carve
from .cells import readable
from .groups import sort_by
from .state import KEEPS_ALL, ZERO, Position, Search, Table, fresh_position

_MOST_TRAPS = 8


class Traps(NamedTuple):
    found: int
    order: Pointer  # the likeliest to fail a guess first
    start: Pointer  # [trap]: in the position's rows, where each family lies together
    size: Pointer  # [trap]


@kernel
def find_traps(search: Search, table: Table, position: Position, cutoff: int, free: Pointer) -> tuple[Traps, Pointer]:
    """The largest few; or none, unless the search only asks whether every game can be won."""
    room = position.size // 2 + 1
    order, free = carve(free, np.int32, room)
    start, free = carve(free, np.int32, room)
    size, free = carve(free, np.int32, room)
    found = first = ZERO
    counts_only_losses = search.prices.grace > position.turns and cutoff <= search.prices.lost_game
    if counts_only_losses:
        # A turn tries one word of a family if hints bind, and else at least two, as a rule.
        safe = max(1, 2 * (position.turns - 1) if search.traits.legality == KEEPS_ALL else position.turns)
        family = table.rows.family
        others, _ = carve(free, np.int64, room)  # [trap]: the answers that are not in it
        for end in range(1, position.size + 1):
            if end == position.size or family[position.rows[end]] != family[position.rows[first]]:
                if safe < end - first <= position.size // 2:
                    order[found] = found
                    start[found], size[found] = first, end - first
                    others[found] = position.size - size[found]
                    found += 1
                first = end
        sort_by(others, order, found)
    return Traps(min(found, _MOST_TRAPS), order, start, size), free


@inlined
def hurdle(
    search: Search, table: Table, position: Position, traps: Traps, place: int, free: Pointer
) -> tuple[Position, Pointer]:
    """What a guess is tried on: each trap in turn, and then the position itself."""
    if place == traps.found:
        return position, free
    trap = traps.order[place]
    rows, size = position.rows + traps.start[trap], wide(traps.size[trap])
    alone = fresh_position(rows, size, position.turns, position.legal, position.key_low, position.key_high)
    return readable(search, table, alone, free)


@inlined
def note_failure(traps: Traps, place: int) -> None:
    """The trap that failed one guess is likely to fail the next, so it goes first."""
    if place < traps.found:
        trap = traps.order[place]
        for i in range(place, 0, -1):
            traps.order[i] = traps.order[i - 1]
        traps.order[0] = trap
