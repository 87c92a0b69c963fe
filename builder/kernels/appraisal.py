"""Floors that need no recursion, for a position."""

import numpy as np

from ...jit.compiler import constant, inlined, kernel, wide
from ...jit.pointers import Pointer, carve
from ...ledger.bounds import Mass, Prices, finest_split_floor, guess_floor, is_free, price, size_floor
from .cells import read_column, readable, reserve_ids
from .finest import MEMBERS_TRIED, Finest, finest_guess, finest_member
from .memo import COUNTED, EXACT, LOOSE, Bound, at_least, exact, recall, remember
from .separation import MOST_COMPARED, find_separators
from .state import ZERO, Position, Search, Table, first_of, has, spend
from .weights import is_weighted, mass_of, most_catch, unit_of, weight_of, with_points

FEW = 12  # in a set up to this size, one of its own members is often the best guess
IN_FULL = constant(0)  # as a number of groups that would be enough
_WEIGHED_MEMBERS = 24


@inlined
def is_trivial(prices: Prices, size: int, turns: int) -> bool:
    """The heaviest member is then a best guess, and `size_floor` is the cost."""
    return size <= 2 or is_free(prices, turns - 2)


@inlined
def _guess_for(table: Table, position: Position, member: int) -> int:
    return wide(table.columns.guess[table.rows.own[position.rows[member]]])


@inlined
def _weigh_member(search: Search, table: Table, position: Position, member: int, free: Pointer) -> tuple[int, int]:
    """Its exact catch, and the size of its largest group."""
    ids, free = reserve_ids(position.size, free)
    read_column(search, table, position, wide(table.rows.own[position.rows[member]]), ids, free)
    tally = search.scratch.tally
    catch = largest = ZERO
    for i in range(position.size):
        catch += weight_of(search, table, position.rows[i]) if tally[ids[i]] == 0 else 0
        tally[ids[i]] += 1
        largest = max(largest, tally[ids[i]])
    for i in range(position.size):
        tally[ids[i]] = 0
    spend(search.meter, 8 + position.size)
    return catch, largest


@kernel
def _weighted_floor(search: Search, table: Table, position: Position, ceiling: int, free: Pointer) -> Bound:
    """The least `guess_floor`, given that no guess catches over `ceiling`. It is exact if no group needs search.

    A heavy member may beat a finer split, so members are weighed one by one, as long as they could.
    """
    position, free = readable(search, table, position, free)
    prices, turns = search.prices, position.turns
    weight = mass_of(search, table, position.rows, position.size).weight
    best = at_least(guess_floor(prices, weight, turns, ceiling, ZERO), LOOSE)
    for member in range(position.size):
        own = weight_of(search, table, position.rows[member])
        hope = guess_floor(prices, weight, turns, ceiling, own)
        if hope >= best.cost:
            break
        if member == _WEIGHED_MEMBERS:
            return at_least(hope, LOOSE)
        catch, largest = _weigh_member(search, table, position, member, free)
        floor = guess_floor(prices, weight, turns, catch, own)
        is_reached = largest <= 2 or is_free(prices, turns - 3)
        if is_reached and floor <= best.cost:
            best = exact(floor, _guess_for(table, position, member))
        elif floor < best.cost:
            best = at_least(floor, LOOSE)
    return best


@inlined
def floor_by_catch(prices: Prices, mass: Mass, turns: int, points: int) -> int:
    """For any guess that catches no more points than that."""
    return guess_floor(prices, mass.weight, turns, min(points * unit_of(mass), mass.weight), mass.heaviest)


@inlined
def floor_for(search: Search, mass: Mass, turns: int, finest: int) -> int:
    """If no guess makes more groups than that, or with weights catches more points."""
    if is_weighted(search):
        return floor_by_catch(search.prices, mass, turns, finest)
    return size_floor(search.prices, mass, turns, finest)


@kernel
def member_floor(search: Search, table: Table, position: Position, free: Pointer) -> Bound:
    """A member that tells all others apart is best. Failing that, so is one that leaves a pair and time for both."""
    prices, size, turns = search.prices, position.size, position.turns
    mass = mass_of(search, table, position.rows, size)
    if is_weighted(search):
        return _weighted_floor(search, table, position, mass.weight, free)
    groups, column = finest_member(search, table, position, free)
    floor = finest_split_floor(prices, mass, turns, size, groups == size)
    if groups == size or (groups == size - 1 and price(prices, turns - 2) <= price(prices, turns - 1)):
        return exact(floor, wide(table.columns.guess[column]))
    return at_least(floor, LOOSE)


@inlined
def _floor_from(search: Search, table: Table, position: Position, finest: Finest, free: Pointer) -> Bound:
    """It is reached if no group needs search: each is one answer, or wins one game and loses the rest."""
    prices, turns = search.prices, position.turns
    mass = mass_of(search, table, position.rows, position.size)
    all_apart = finest.groups == most_catch(position, position.size)
    is_reached = finest.is_best and (all_apart or (is_free(prices, turns - 3) and unit_of(mass) == 1))
    if not is_weighted(search):
        floor = finest_split_floor(prices, mass, turns, finest.ceiling, finest.by_member or not finest.is_best)
        is_reached = is_reached and (finest.by_member or price(prices, turns - 1) <= price(prices, turns - 2))
    elif mass.size > MEMBERS_TRIED or not finest.is_best:
        floor = floor_for(search, mass, turns, finest.ceiling)
        is_reached = False
    else:
        ceiling = min(finest.ceiling * unit_of(mass), mass.weight)
        weighed = _weighted_floor(search, table, position, ceiling, free)
        if weighed.kind == EXACT:
            return weighed
        floor = weighed.cost
        is_reached = is_reached and floor == guess_floor(prices, mass.weight, turns, ceiling, ZERO)
    if is_reached:
        return exact(floor, wide(table.columns.guess[finest.column]))
    return at_least(floor, COUNTED if finest.is_best else LOOSE)


@kernel
def counted_floor(search: Search, table: Table, position: Position, enough: int, free: Pointer) -> tuple[Bound, int]:
    """The floor that the finest split gives, and the groups of the finest that was seen, if any was counted."""
    if position.size <= FEW:
        by_members = member_floor(search, table, position, free)
        if by_members.kind == EXACT:
            return by_members, ZERO
    recalled = recall(search.memo, table.rows, position)
    if recalled.kind != LOOSE:
        return recalled, ZERO
    position, free = with_points(search, table, position, free)
    finest = finest_guess(search, table, position, enough, free)
    counted = _floor_from(search, table, position, finest, free)
    bound = Bound(max(counted.cost, recalled.cost), counted.kind, counted.guess)
    remember(search.memo, table.rows, position, bound)
    return bound, finest.groups


@kernel
def two_turn_floor(search: Search, table: Table, position: Position, losers: Pointer, free: Pointer) -> Bound:
    """Where losses come first: the cost if every game can be won, and else a floor of one lost game.

    A guess must then tell all the answers apart, and the heaviest member that does so is best.
    """
    if position.size <= FEW:
        by_members = member_floor(search, table, position, free)
        if by_members.kind == EXACT:
            return by_members
    prices, recalled = search.prices, recall(search.memo, table.rows, position)
    if recalled.kind == EXACT or recalled.cost >= prices.lost_game:
        return recalled
    weight = mass_of(search, table, position.rows, position.size).weight
    separators, free = carve(free, np.int64, table.columns.span)
    if not find_separators(search, table, position, separators, losers, free):
        heaviest = weight_of(search, table, position.rows[0])
        bound = at_least(guess_floor(prices, weight, position.turns, weight - 1, heaviest), LOOSE)
    elif position.size > MOST_COMPARED:
        return recalled
    else:
        column, own = first_of(separators), ZERO
        for member in range(position.size):
            row = position.rows[member]
            if has(separators, table.rows.own[row]):
                column, own = wide(table.rows.own[row]), weight_of(search, table, row)
                break
        bound = exact(guess_floor(prices, weight, position.turns, weight, own), wide(table.columns.guess[column]))
    remember(search.memo, table.rows, position, bound)
    return bound


@kernel
def appraise(search: Search, table: Table, position: Position, free: Pointer) -> Bound:
    """A position's cost and best guess where they are plain to see; else a floor."""
    if is_trivial(search.prices, position.size, position.turns):
        mass = mass_of(search, table, position.rows, position.size)
        return exact(size_floor(search.prices, mass, position.turns, position.size), _guess_for(table, position, ZERO))
    return counted_floor(search, table, position, IN_FULL, free)[0]
