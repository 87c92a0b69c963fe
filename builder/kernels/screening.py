"""Refuting guesses by their crowds alone, before any is split. It is for answers of equal weight.

Two more guesses find no more of a group than its finest split has parts. Each other answer is *late*: it needs a
further guess. A guess is refuted once so many are late. Each step is given how many more are *needed*, and returns
what is left of that.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.pointers import Pointer, carve
from ...ledger.bounds import guess_floor, price
from .appraisal import IN_FULL, counted_floor
from .candidates import Candidates, Merits, list_by_column
from .crowds import MOST_CROWDS, Crowds, find_crowds, reserve_crowds, subset_of
from .groups import sort_by
from .legality import restrict
from .precedents import Precedents, Subset, add_precedent, finest_by_precedent, reserve_precedents
from .profiles import with_profile
from .state import (
    KEEPS_ALL,
    Position,
    Search,
    Table,
    discard,
    fresh_position,
    halted,
    has,
    traits_at,
)
from .weights import is_weighted

_FEWEST_GUESSES = 30  # with fewer to try, splitting each is quicker than making a profile
_LEAST_SHARE = 5  # of the position's finest split, for the size of a crowd. From 4 to 8 do alike on English 5
_CROWDING = 0.75  # in `_usual_finest`. From 0.6 to 0.9 do alike there, and save a tenth over largest first


class Screen(NamedTuple):
    """What all of a position's guesses share."""

    position: Position
    most_groups: int  # that any guess makes of it
    crowds: Crowds
    late: Pointer  # [crowd]: so many of its answers are known to be
    precedents: Precedents


@inlined
def worth_screening(search: Search, turns: int, cutoff: int, guesses_to_try: int) -> bool:
    if not 0 < price(search.prices, turns - 3) < cutoff:  # one lost game is shown far sooner by separation
        return False
    return guesses_to_try > _FEWEST_GUESSES and search.traits.kind_count > 0 and not is_weighted(search)


@inlined
def _raise_late(screen: Screen, crowd: int, late: int) -> int:
    """Return by how many."""
    rise: int = max(late - screen.late[crowd], 0)
    screen.late[crowd] += rise
    return rise


@kernel
def _ask_precedents(search: Search, screen: Screen, asked: Pointer, count: int, needed: int, free: Pointer) -> int:
    """Large crowds go first."""
    crowds = screen.crowds
    sort_by(crowds.size, crowds.order, count)
    while count and needed > 0:
        count -= 1
        crowd = crowds.order[count]
        subset, _ = subset_of(search, screen.position, asked, crowds, crowd, free)
        enough = subset.size - screen.late[crowd] - needed
        finest = finest_by_precedent(search, screen.precedents, subset, enough)
        needed -= _raise_late(screen, crowd, subset.size - finest)
    return needed


@inlined
def _usual_finest(size: int, most_groups: int) -> float:
    """Nearly its size for a small set, and never as many as the whole position's."""
    return size * most_groups / (most_groups + _CROWDING * size)


@inlined
def _count_late(search: Search, table: Table, screen: Screen, column: int, subset: Subset, free: Pointer) -> int:
    """If that takes a count, the crowd becomes a precedent."""
    position, prices, size = screen.position, search.prices, subset.size
    rows, free = carve(free, np.int32, size)
    for i in range(size):
        rows[i] = position.rows[subset.places[i]]
    crowd = fresh_position(rows, size, position.turns - 1, position.legal, position.key_low, position.key_high)
    if search.traits.legality != KEEPS_ALL:
        legal, free = carve(free, np.int64, table.columns.blocks)
        crowd = restrict(search, table, crowd, column, legal)
    floor, finest = counted_floor(search, table, crowd, IN_FULL, free)
    if finest:
        add_precedent(screen.precedents, subset, finest)
    with_none_late = size * price(prices, crowd.turns) + (size - 1) * price(prices, crowd.turns - 1)
    return int((floor.cost - with_none_late) // price(prices, crowd.turns - 2))


@kernel
def _count_crowds(
    search: Search, table: Table, screen: Screen, column: int, count: int, needed: int, free: Pointer
) -> int:
    """Those go first whose precedents seem to fall furthest short."""
    crowds, asked = screen.crowds, traits_at(search.traits, table.columns, column)
    promise, free = carve(free, np.float64, MOST_CROWDS)
    for i in range(count):
        crowd = crowds.order[i]
        size = crowds.size[crowd]
        promise[crowd] = size - _usual_finest(size, screen.most_groups) - screen.late[crowd]
    sort_by(promise, crowds.order, count)
    while count and needed > 0:
        count -= 1
        crowd = crowds.order[count]
        subset, rest = subset_of(search, screen.position, asked, crowds, crowd, free)
        needed -= _raise_late(screen, crowd, _count_late(search, table, screen, column, subset, rest))
    return needed


@kernel
def new_screen(
    search: Search, table: Table, position: Position, most_groups: int, free: Pointer
) -> tuple[Screen, Pointer]:
    """Like guesses should follow each other, as columns do, and those with the commonest letters come first."""
    position, free = with_profile(search.traits, table.rows, table.columns, position, free)
    crowds, free = reserve_crowds(position, free)
    late, free = carve(free, np.int64, MOST_CROWDS)
    precedents, free = reserve_precedents(search, position.size, free)
    return Screen(position, most_groups, crowds, late, precedents), free


@kernel
def crowds_refute(search: Search, table: Table, screen: Screen, column: int, shortfall: int, free: Pointer) -> bool:
    """Whether late answers add that much to the floor that the guess has from its number of groups."""
    position, crowds = screen.position, screen.crowds
    further_guess = price(search.prices, position.turns - 3)
    needed = (shortfall + further_guess - 1) // further_guess
    asked = traits_at(search.traits, table.columns, column)
    least = 2 + max(screen.most_groups // _LEAST_SHARE, position.size // MOST_CROWDS)
    count = find_crowds(search, position, asked, least, crowds)
    undecided = 0
    for i in range(count):
        crowd = crowds.order[i]
        screen.late[crowd] = max(crowds.size[crowd] - screen.most_groups, 0)
        needed -= screen.late[crowd]
        undecided += crowds.size[crowd] - screen.late[crowd]
    if 0 < needed < undecided:
        needed = _ask_precedents(search, screen, asked, count, needed, free)
        if needed > 0:
            needed = _count_crowds(search, table, screen, column, count, needed, free)
    return needed <= 0


@kernel
def screen_guesses(
    search: Search, table: Table, position: Position, candidates: Candidates, merits: Merits, cutoff: int, free: Pointer
) -> int:
    """Take each guess that its crowds refute off the untried. Return how many others have the merit that is needed."""
    screen, free = new_screen(search, table, position, merits.top, free)
    left = count = list_by_column(table.columns.blocks, candidates, merits.needed)
    for i in range(count - 1, -1, -1):
        if halted(search.meter):
            break
        column = wide(candidates.queue[i])
        own = wide(has(candidates.members, column))
        floor = guess_floor(search.prices, position.size, position.turns, candidates.merit[column] - own, own)
        if crowds_refute(search, table, screen, column, cutoff - floor, free):
            discard(candidates.untried, column)
            left -= 1
    return left
