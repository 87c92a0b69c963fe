"""A floor for one guess that needs no recursion: the sum of its groups' floors."""

import numpy as np

from ...ledger.bounds import Mass, price, size_floor
from .appraisal import EXACTLY, FEW, counted_floor, floor_for, is_trivial, member_floor
from .compiler import constant, inlined, kernel
from .counting import uses_caps
from .finest import MEMBERS_TRIED
from .groups import Groups, enter, members_only, sort_by, split
from .memo import UNCOUNTED, Known, is_exact
from .pointers import Pointer, carve
from .state import MOST_IDS, UNBOUNDED, ZERO, Position, Search, Table
from .weights import mass_of, unit_of, weight_of

_MANY = 300  # in a set over this size, a loose floor is much cheaper than an exact one
_CHEAP_SHARE, _CHEAP_SHARE_WIDE = 0.35, 0.85  # of what counting could add to its floor, by the width of codes
_ANY_NUMBER = constant(MOST_IDS - 1)


@inlined
def raise_floor(groups: Groups, group: int, known: Known) -> int:
    """Note what was learnt about a group, and return how much its floor rose."""
    rise: int = max(known.cost - groups.floor[group], 0)
    groups.floor[group] += rise
    groups.solved[group] = is_exact(known)
    return rise


@inlined
def _mass_of_group(search: Search, table: Table, groups: Groups, group: int) -> Mass:
    return mass_of(search, table, groups.rows + groups.start[group], groups.size[group])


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
def _count_groups(
    search: Search, table: Table, position: Position, column: int, groups: Groups, count: int, need: int, free: Pointer
) -> int:
    """Raise the groups' floors by their finest splits, until they have risen by `need`. Return what is left of it."""
    turns = position.turns - 1
    seen, free = carve(free, np.int64, count)  # the finest split seen of each large group

    # a. Largest first. A large group is only sampled, to learn how far its floor could rise.
    first, in_reach = count, ZERO
    cheap_share = _CHEAP_SHARE if search.traits.code_bytes == 1 else _CHEAP_SHARE_WIDE
    while first and need > cheap_share * in_reach:
        first -= 1
        group, seen[first] = groups.order[first], 0
        if not groups.solved[group]:
            child = enter(search, table, position, column, groups, group)
            sampled = child.size > _MANY and uses_caps(search, table, child.size)
            known, finest = counted_floor(search, table, child, _ANY_NUMBER if sampled else EXACTLY, free)
            need -= raise_floor(groups, group, known)
            if known.guess == UNCOUNTED:
                seen[first] = finest
                mass = _mass_of_group(search, table, groups, group)
                in_reach += max(floor_for(search, mass, turns, finest) - groups.floor[group], 0)

    # b. Each of those proves its share of what is still needed. c. If that falls short, all are counted in full.
    for exactly in range(2):
        for i in range(first if not exactly else 0, count):
            group = groups.order[i]
            if need > 0 and not groups.solved[group] and (i < first or seen[i]):
                mass, enough = _mass_of_group(search, table, groups, group), EXACTLY
                if not exactly and need < in_reach:
                    reach = max(floor_for(search, mass, turns, seen[i]) - groups.floor[group], 0)
                    goal = groups.floor[group] + int(np.ceil(reach * (need / in_reach)))
                    enough, in_reach = _groups_allowed(search, mass, turns, seen[i], goal), in_reach - reach
                child = enter(search, table, position, column, groups, group)
                need -= raise_floor(groups, group, counted_floor(search, table, child, enough, free)[0])
    return need


@kernel
def bound_guess(
    search: Search,
    table: Table,
    position: Position,
    column: int,
    groups: Groups,
    most_groups: int,
    cutoff: int,
    free: Pointer,
) -> tuple[int, int]:
    """A floor for one guess, raised in ever dearer stages until it reaches `cutoff`.

    Also returns how many groups `groups.order` lists. Their floors are part of the sum.
    """
    # 1. Sizes alone. No guess makes more groups of a subset than `most_groups`.
    prices, count, turns = search.prices, ZERO, position.turns - 1
    total = mass_of(search, table, position.rows, position.size).weight * price(prices, position.turns)
    for group in range(split(search, table, position, column, groups, free)):
        mass = _mass_of_group(search, table, groups, group)
        groups.weight[group], groups.floor[group] = mass.weight, size_floor(prices, mass, turns, most_groups)
        groups.solved[group] = False
        total += groups.floor[group]
        groups.order[count] = group
        count += not is_trivial(prices, groups.size[group], turns)

    # 2. Small groups try their own members. That adds one guess at most, which pays where counting is slow or
    # where little is missing.
    one_guess = price(prices, turns - 1) * weight_of(search, table, position.rows[0])
    slow = search.traits.kind_count > 0 and search.traits.code_bytes != 1 and not table.stride
    for i in range(count if cutoff < UNBOUNDED and (slow or cutoff - total <= count * one_guess) else 0):
        group = groups.order[i]
        if total < cutoff and groups.size[group] <= (MEMBERS_TRIED if slow else FEW):
            total += raise_floor(
                groups, group, member_floor(search, table, members_only(position, groups, group), free)
            )
    if total >= cutoff:
        return total, ZERO

    # 3. Each group's finest split.
    sort_by(groups.size, groups.order, count)
    if cutoff < UNBOUNDED:
        total = cutoff - _count_groups(search, table, position, column, groups, count, cutoff - total, free)
    return total, count
