"""A floor for one guess that needs no recursion: the sum of its groups' floors.

Each step raises those floors further, and costs more. A step is given what is still *needed* to refute the guess, stops
once that is made up, and returns what is left of it.
"""

import numpy as np

from ...jit.compiler import constant, inlined, kernel
from ...jit.pointers import Pointer, carve
from ...ledger.bounds import Mass, price, size_floor
from .appraisal import FEW, IN_FULL, counted_floor, floor_for, is_trivial, member_floor, two_turn_floor
from .counting import uses_caps
from .finest import MEMBERS_TRIED
from .groups import Groups, Trial, enter, members_only, sort_by, split
from .memo import EXACT, LOOSE, Bound
from .state import MOST_IDS, UNBOUNDED, ZERO, Search, Table
from .weights import mass_of, unit_of, weight_of

_MANY = 300  # in a set over this size, a loose floor is much cheaper than an exact one
_ANY_NUMBER = constant(MOST_IDS - 1)  # of groups would be enough, so only a sample of the guesses is counted


@inlined
def raise_floor(groups: Groups, group: int, bound: Bound) -> int:
    """Note what was learnt about a group, and return how much its floor rose."""
    rise: int = max(bound.cost - groups.floor[group], 0)
    groups.floor[group] += rise
    groups.solved[group] = bound.kind == EXACT
    return rise


@inlined
def _mass_of_group(search: Search, table: Table, groups: Groups, group: int) -> Mass:
    return mass_of(search, table, groups.rows + groups.start[group], groups.size[group])


@inlined
def _floors_from_sizes(search: Search, table: Table, trial: Trial, free: Pointer) -> tuple[int, int]:
    """Split the position. Return the guess's floor, and how many groups need searching, which are put in `order`."""
    position, groups, prices = trial.position, trial.groups, search.prices
    total = mass_of(search, table, position.rows, position.size).weight * price(prices, position.turns)
    count = ZERO
    for group in range(split(search, table, position, trial.column, groups, free)):
        mass = _mass_of_group(search, table, groups, group)
        groups.weight[group] = mass.weight
        groups.floor[group] = size_floor(prices, mass, position.turns - 1, trial.most_groups)
        groups.solved[group] = False
        total += groups.floor[group]
        groups.order[count] = group
        count += not is_trivial(prices, groups.size[group], position.turns - 1)  # too hard to foresee for a branch
    return total, count


@inlined
def _try_members(search: Search, table: Table, trial: Trial, count: int, needed: int, free: Pointer) -> int:
    """That adds one guess to a group at most, which pays where counting is slow or where little is needed."""
    position, groups = trial.position, trial.groups
    one_guess = price(search.prices, position.turns - 2) * weight_of(search, table, position.rows[0])
    if table.counting.is_slow or needed <= count * one_guess:
        largest = MEMBERS_TRIED if table.counting.is_slow else FEW
        for i in range(count):
            group = groups.order[i]
            if needed > 0 and groups.size[group] <= largest:
                needed -= raise_floor(groups, group, member_floor(search, table, members_only(trial, group), free))
    return needed


@inlined
def _try_separating(search: Search, table: Table, trial: Trial, count: int, needed: int, free: Pointer) -> int:
    """Each group has two turns left, and one lost game is enough. The largest is the likeliest to lose one."""
    groups = trial.groups
    sort_by(groups.size, groups.order, count)
    while count and needed > 0:
        count -= 1
        group = groups.order[count]
        child = enter(search, table, trial, group)
        needed -= raise_floor(groups, group, two_turn_floor(search, table, child, trial.losers, free))
    return needed


@inlined
def _count(search: Search, table: Table, trial: Trial, group: int, enough: int, free: Pointer) -> tuple[Bound, int]:
    return counted_floor(search, table, enter(search, table, trial, group), enough, free)


@inlined
def _promise(search: Search, table: Table, trial: Trial, group: int, finest: int) -> int:
    """How far a group's floor would rise, if no guess made more groups of it than that."""
    mass = _mass_of_group(search, table, trial.groups, group)
    return int(max(floor_for(search, mass, trial.position.turns - 1, finest) - trial.groups.floor[group], 0))


@inlined
def _groups_allowed(search: Search, mass: Mass, turns: int, fewest: int, goal: int) -> int:
    """The most groups, from `fewest` up, that a guess could make with the floor still reaching `goal`."""
    most = mass.weight // unit_of(mass)
    while fewest < most:
        middle = (fewest + most + 1) // 2
        if floor_for(search, mass, turns, middle) >= goal:
            fewest = middle
        else:
            most = middle - 1
    return fewest


@kernel
def _count_groups(search: Search, table: Table, trial: Trial, count: int, needed: int, free: Pointer) -> int:
    """Raise the groups' floors by their finest splits."""
    groups = trial.groups
    sampled, free = carve(free, np.int64, count)  # the finest split in a group's sample; 0 if it was counted in full

    # a. Largest first, until the samples promise enough. A large group is only sampled, and a small one is counted.
    reached = count
    promised = ZERO
    while reached > 0 and needed > table.counting.cheap_share * promised:
        reached -= 1
        group = groups.order[reached]
        sampled[reached] = 0
        if not groups.solved[group]:
            is_large = groups.size[group] > _MANY and uses_caps(table, groups.size[group])
            bound, finest = _count(search, table, trial, group, _ANY_NUMBER if is_large else IN_FULL, free)
            needed -= raise_floor(groups, group, bound)
            if bound.kind == LOOSE:
                sampled[reached] = finest
                promised += _promise(search, table, trial, group, finest)

    # b. Each sampled group proves its share of what is still needed.
    for i in range(reached, count):
        group = groups.order[i]
        if needed > 0 and sampled[i] and not groups.solved[group]:
            enough = IN_FULL
            if needed < promised:
                own = _promise(search, table, trial, group, sampled[i])
                goal = groups.floor[group] + int(np.ceil(own * (needed / promised)))
                mass = _mass_of_group(search, table, groups, group)
                enough = _groups_allowed(search, mass, trial.position.turns - 1, sampled[i], goal)
                promised -= own
            needed -= raise_floor(groups, group, _count(search, table, trial, group, enough, free)[0])

    # c. If that falls short, the rest are counted in full.
    for i in range(count):
        group = groups.order[i]
        if needed > 0 and (i < reached or sampled[i]) and not groups.solved[group]:
            needed -= raise_floor(groups, group, _count(search, table, trial, group, IN_FULL, free)[0])
    return needed


@kernel
def bound_guess(search: Search, table: Table, trial: Trial, cutoff: int, free: Pointer) -> tuple[int, int]:
    """A floor for the guess, raised until it reaches `cutoff`; and how many groups its `order` lists."""
    total, count = _floors_from_sizes(search, table, trial, free)
    turns, lost_game = trial.position.turns, search.prices.lost_game
    # With three turns or more left for a group, its count hardly ever shows that it loses a game.
    needs_a_late_loss = turns > 3 and 0 < lost_game < 2 * (cutoff - total)
    is_worth_counting = cutoff < UNBOUNDED and not needs_a_late_loss
    if turns == 3 and search.traits.tiles and 0 < cutoff - total <= lost_game:
        total = cutoff - _try_separating(search, table, trial, count, cutoff - total, free)
    elif is_worth_counting:
        total = cutoff - _try_members(search, table, trial, count, cutoff - total, free)
    if total >= cutoff:
        return total, ZERO
    sort_by(trial.groups.size, trial.groups.order, count)
    if is_worth_counting:
        total = cutoff - _count_groups(search, table, trial, count, cutoff - total, free)
    return total, count
