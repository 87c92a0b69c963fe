"""A *trap* is some of a position's answers that are hard to tell apart: a family such as `_ills`, or several.

A tree for all the answers is a tree for any of them, so a guess that loses a game of a trap alone is refuted. A trap
is small, and its groups recur under many guesses, so that is shown far sooner.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.pointers import Pointer, carve
from .groups import sort_by
from .state import KEEPS_ALL, ZERO, Position, Search, Table, fresh_position, spend

_MOST_UNIONS = 8
_GROWTH = 6  # from one union to the next. From 4 to 8 do alike on four lists


class Traps(NamedTuple):
    """Single families come first, and then ever larger *unions* of the largest ones."""

    families: int
    found: int
    order: Pointer  # the likeliest to fail a guess first
    start: Pointer  # [trap]: in `rows`, where the next one's start is its end
    rows: Pointer


@inlined
def _families_of(table: Table, position: Position, i: int) -> Pointer:
    return table.rows.families + position.rows[i] * table.rows.places


@inlined
def _tally_families(table: Table, position: Position, tally: Pointer, change: int) -> None:
    for i in range(position.size):
        for place in range(table.rows.places):
            tally[_families_of(table, position, i)[place]] += change
    tally[0] = 0  # which stands for no family


@kernel
def _list_families(search: Search, table: Table, position: Position, traps: Traps, free: Pointer) -> int:
    """Those that could outlast the turns, from the tally of their sizes. Return how many."""
    tally, places = search.scratch.tally, table.rows.places
    # A turn tries one word of a family if hints bind, and else at least two, as a rule.
    safe = 2 * (position.turns - 1) if search.traits.legality == KEEPS_ALL else position.turns
    names, free = carve(free, np.int32, position.size * places)
    end, free = carve(free, np.int64, position.size * places)
    found = ZERO
    for i in range(position.size):
        for place in range(places):
            name = _families_of(table, position, i)[place]
            if safe < tally[name] < position.size:
                names[found] = name
                end[found] = traps.start[found]
                traps.start[found + 1] = traps.start[found] + tally[name]
                found += 1
                tally[name] = -found  # so that its later rows find its trap
            if tally[name] < 0:
                trap = -tally[name] - 1
                traps.rows[end[trap]] = position.rows[i]
                end[trap] += 1
    others = end  # [trap]: the answers that are not in it
    for trap in range(found):
        tally[names[trap]] = traps.start[trap + 1] - traps.start[trap]
        others[trap] = position.size - tally[names[trap]]
        traps.order[trap] = trap
    sort_by(others, traps.order, found)
    return found


@kernel
def _add_unions(search: Search, table: Table, position: Position, traps: Traps, found: int, free: Pointer) -> int:
    """Each has the answers whose largest family is of some size or more. Return how many traps there are then."""
    largest, free = carve(free, np.int64, position.size)  # [i]
    with_largest, free = carve(free, np.int64, position.size + 1)  # [size]: how many answers
    for size in range(position.size + 1):
        with_largest[size] = 0
    for i in range(position.size):
        largest[i] = 0
        for place in range(table.rows.places):
            largest[i] = max(largest[i], search.scratch.tally[_families_of(table, position, i)[place]])
        with_largest[largest[i]] += 1

    wanted = position.size // _GROWTH
    while wanted // _GROWTH > 3 * position.turns:
        wanted //= _GROWTH
    answers = 0
    for least in range(position.size, 1, -1):
        answers += with_largest[least]
        if position.turns < wanted <= answers <= position.size // 2:
            end = traps.start[found]
            for i in range(position.size):
                traps.rows[end] = position.rows[i]
                end += largest[i] >= least
            traps.order[found] = found
            traps.start[found + 1] = end
            found += 1
            while wanted <= answers:
                wanted *= _GROWTH
    return found


@kernel
def find_traps(search: Search, table: Table, position: Position, free: Pointer) -> tuple[Traps, Pointer]:
    """It needs two turns or more."""
    places = table.rows.places
    order, free = carve(free, np.int32, position.size * places // 3 + _MOST_UNIONS)
    start, free = carve(free, np.int32, position.size * places // 3 + _MOST_UNIONS + 1)
    rows, free = carve(free, np.int32, position.size * (places + 2))
    start[0] = 0
    room = Traps(ZERO, ZERO, order, start, rows)
    _tally_families(table, position, search.scratch.tally, 1)
    families = _list_families(search, table, position, room, free)
    found = _add_unions(search, table, position, room, families, free)
    _tally_families(table, position, search.scratch.tally, -1)
    spend(search.meter, 10 + 2 * position.size * places)
    return Traps(families, found, order, start, rows), free


@inlined
def hurdle(position: Position, traps: Traps, place: int) -> Position:
    """What a guess is tried on: each trap in turn, and then the position itself."""
    if place == traps.found:
        return position
    trap = traps.order[place]
    rows, size = traps.rows + traps.start[trap], wide(traps.start[trap + 1] - traps.start[trap])
    return fresh_position(rows, size, position.turns, position.legal, position.key_low, position.key_high)


@inlined
def note_failure(traps: Traps, place: int) -> None:
    """The family that failed one guess is likely to fail the next, so it goes first."""
    if place < traps.families:
        trap = traps.order[place]
        for i in range(place, 0, -1):
            traps.order[i] = traps.order[i - 1]
        traps.order[0] = trap
