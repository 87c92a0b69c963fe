"""Refuting guesses by their largest groups alone, before any is split. It is for answers of equal weight.

Two more guesses find no more of a group than its finest split has parts, and each other answer needs a further guess.
A *crowd* is a group that is large enough for that to matter. Crowds are found as bit sets, from the position's profile.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.lanes import count_ones
from ...jit.pointers import Pointer, carve
from ...ledger.bounds import guess_floor, price
from .candidates import Candidates, Merits, list_by_merit
from .groups import sort_by
from .profiles import holder_count, rows_with, with_profile
from .regions import MOST_FACTS, WHOLE, Regions, finest_in, narrowed, note_a_refutation, reserve_regions
from .state import (
    EVERY_GUESS,
    ZERO,
    Position,
    Search,
    Table,
    blocks_for,
    discard,
    fill,
    first_of,
    halted,
    has,
    spend,
    traits_at,
)
from .weights import is_weighted

_MOST_CROWDS = 64
_FEWEST_GUESSES = 30  # with fewer to try, splitting each is quicker than making a profile
_LEAST_SHARE = 3  # a group is no crowd if it is this many times smaller than the position's finest split has parts


class Crowds(NamedTuple):
    """Room for those of one guess at a time."""

    rows: Pointer  # [crowd * blocks_for(the position's size)]: a set of the position's rows
    size: Pointer  # [crowd]
    order: Pointer  # smallest first
    region: Pointer  # [crowd]: the narrowest so far that holds it
    finest: Pointer  # [crowd]: no guess makes more groups of it


@inlined
def worth_finding_crowds(search: Search, turns: int, cutoff: int, guesses_to_try: int) -> bool:
    if not 0 < price(search.prices, turns - 3) < cutoff:  # one lost game is shown far sooner by separation
        return False
    return guesses_to_try > _FEWEST_GUESSES and search.traits.kind_count > 0 and not is_weighted(search)


@inlined
def _reserve_crowds(position: Position, free: Pointer) -> tuple[Crowds, Pointer]:
    rows, free = carve(free, np.int64, _MOST_CROWDS * blocks_for(position.size))
    size, free = carve(free, np.int64, _MOST_CROWDS)
    order, free = carve(free, np.int32, _MOST_CROWDS)
    region, free = carve(free, np.int64, _MOST_CROWDS)
    finest, free = carve(free, np.int64, _MOST_CROWDS)
    return Crowds(rows, size, order, region, finest), free


@inlined
def _divide(crowds: Crowds, crowd: int, count: int, holders: Pointer, words: int, least: int) -> int:
    """By a trait. The larger part takes its place, and the other is added if it is a crowd. Return the count."""
    rows = crowds.rows + crowd * words
    having = 0
    for word in range(words):
        having += count_ones(rows[word] & holders[word])
    lacking = crowds.size[crowd] - having
    flip = 0 if having > lacking else -1  # turns the holders into the larger part
    if min(having, lacking) >= least:
        for word in range(words):
            crowds.rows[count * words + word] = rows[word] & ~(holders[word] ^ flip)
        crowds.size[count] = min(having, lacking)
        count += 1
    for word in range(words):
        rows[word] &= holders[word] ^ flip
    crowds.size[crowd] = max(having, lacking)
    return count


@kernel
def _find_crowds(search: Search, position: Position, asked: Pointer, least: int, crowds: Crowds) -> int:
    """List in `order` the groups of at least that size, for a guess with the traits `asked`. Return how many."""
    words = blocks_for(position.size)
    fill(crowds.rows, position.size)
    crowds.size[0] = position.size
    count = 1
    divisions = 0
    for slot in range(2 * search.traits.tiles):
        if 0 < holder_count(position, asked[slot]) < position.size:
            for crowd in range(count):
                if crowds.size[crowd] >= least:
                    count = _divide(crowds, crowd, count, rows_with(position, asked[slot]), words, least)
                    divisions += 1
    found = ZERO
    for crowd in range(count):
        crowds.order[found] = crowd
        found += crowds.size[crowd] >= least
    spend(search.meter, 6 + divisions * (2 + words // 3))
    return found


@inlined
def _lower_finest(crowds: Crowds, crowd: int, finest: int) -> int:
    """Return how many more of its answers are now known to need a further guess."""
    fall: int = max(crowds.finest[crowd] - finest, 0)
    crowds.finest[crowd] -= fall
    return fall


@inlined
def _are_late_by_regions(
    search: Search, table: Table, regions: Regions, asked: Pointer, crowds: Crowds, count: int, late: int, free: Pointer
) -> bool:
    """Whether ever narrower regions show that so many more answers need a further guess. Large crowds go first."""
    sort_by(crowds.size, crowds.order, count)
    for _ in range(MOST_FACTS):
        for i in range(count - 1, -1, -1):
            crowd = crowds.order[i]
            row = first_of(crowds.rows + crowd * blocks_for(regions.position.size))
            crowds.region[crowd] = narrowed(search.traits, regions.position, crowds.region[crowd], asked, row)
            late -= _lower_finest(crowds, crowd, finest_in(search, table, regions, crowds.region[crowd], free))
            if late <= 0:
                note_a_refutation(regions)
                return True
    return False


@kernel
def drop_crowded(
    search: Search, table: Table, position: Position, candidates: Candidates, merits: Merits, cutoff: int, free: Pointer
) -> int:
    """Take each guess that its crowds refute off the untried. Return how many others have the merit that is needed."""
    prices, turns, queue = search.prices, position.turns, candidates.queue
    count = list_by_merit(table.columns.blocks, candidates.merit, candidates.untried, merits.needed, EVERY_GUESS, queue)
    further_guess = price(prices, turns - 3)
    position, free = with_profile(search.traits, table.rows, table.columns, position, free)
    crowds, free = _reserve_crowds(position, free)
    regions, free = reserve_regions(position, count, free)
    least = 2 + max(merits.top // _LEAST_SHARE, position.size // _MOST_CROWDS)
    left = count
    for i in range(count):
        if halted(search.meter):
            break
        column = wide(queue[i])
        own = wide(has(candidates.members, column))
        floor = guess_floor(prices, position.size, turns, candidates.merit[column] - own, own)
        late = (cutoff - floor + further_guess - 1) // further_guess  # the answers that must need a further guess
        asked = traits_at(search.traits, table.columns, column)
        found = _find_crowds(search, position, asked, least, crowds)
        undecided = 0
        for j in range(found):
            crowd = crowds.order[j]
            crowds.region[crowd], crowds.finest[crowd] = WHOLE, crowds.size[crowd]
            late -= _lower_finest(crowds, crowd, merits.top)
            undecided += crowds.finest[crowd]
        if late <= 0 or (
            late < undecided and _are_late_by_regions(search, table, regions, asked, crowds, found, late, free)
        ):
            discard(candidates.untried, column)
            left -= 1
    return left
