"""Floors that need no recursion, for a position and for one guess in it."""

import numpy as np

from ...ledger.bounds import Prices, finest_split_floor, price, size_floor
from .compiler import constant, inlined, kernel, wide
from .counting import uses_caps
from .finest import MEMBERS_TRIED, finest_guess, finest_member
from .groups import Groups, enter, members_only, sort_by, split
from .memo import COUNTED, UNCOUNTED, Known, is_exact, recall, remember
from .pointers import Pointer, carve
from .state import UNBOUNDED, ZERO, Position, Search, Table

_FEW = 12  # in a set up to this size, one of its own members is often the best guess
_MANY = 300  # in a set over this size, a loose floor is much cheaper than an exact one
_CHEAP_SHARE, _CHEAP_SHARE_WIDE = 0.35, 0.85  # of what counting could add to its floor, by the width of codes
_EXACTLY = constant(0)  # as a number of groups that would be enough


@inlined
def is_trivial(prices: Prices, size: int, turns: int) -> bool:
    """Any member is then a best guess, and `size_floor` is the cost."""
    return size <= 2 or price(prices, turns - 2) == 0


@kernel
def _member_floor(search: Search, table: Table, position: Position, free: Pointer) -> Known:
    """A member that tells all others apart is best. Failing that, so is one that leaves a pair and time for both."""
    prices, size, turns = search.prices, position.size, position.turns
    groups, column = finest_member(search, table, position, free)
    floor = finest_split_floor(prices, size, turns, size, groups == size)
    if groups == size or (groups == size - 1 and price(prices, turns - 2) <= price(prices, turns - 1)):
        return Known(floor, wide(table.columns.guess[column]))
    return Known(floor, UNCOUNTED)


@kernel
def _counted_floor(search: Search, table: Table, position: Position, enough: int, free: Pointer) -> tuple[Known, int]:
    """The floor that the finest split gives, and the groups of the finest that was seen, if any was counted."""
    if position.size <= _FEW:
        known = _member_floor(search, table, position, free)
        if is_exact(known):
            return known, ZERO
    known = recall(search.memo, table.rows, position)
    if known.guess != UNCOUNTED:
        return known, ZERO
    prices, size, turns = search.prices, position.size, position.turns
    finest = finest_guess(search, table, position, enough, free)
    floor = finest_split_floor(prices, size, turns, finest.ceiling, finest.by_member or not finest.is_best)
    guess = COUNTED if finest.is_best else UNCOUNTED
    # The floor is reached if the groups need no search: each is one answer, or wins one game and loses the rest.
    ends = finest.groups == size or price(prices, turns - 3) == 0
    if finest.is_best and ends and (finest.by_member or price(prices, turns - 1) <= price(prices, turns - 2)):
        guess = wide(table.columns.guess[finest.column])
    known = Known(max(floor, known.cost), guess)
    remember(search.memo, table.rows, position, known)
    return known, finest.groups


@kernel
def appraise(search: Search, table: Table, position: Position, free: Pointer) -> Known:
    """A position's cost and best guess where they are plain to see; else a floor."""
    if is_trivial(search.prices, position.size, position.turns):
        floor = size_floor(search.prices, position.size, position.turns, position.size)
        return Known(floor, wide(table.columns.guess[table.rows.own[position.rows[0]]]))
    return _counted_floor(search, table, position, _EXACTLY, free)[0]


@inlined
def raise_floor(groups: Groups, group: int, known: Known) -> int:
    """Note what was learnt about a group, and return how much its floor rose."""
    rise: int = max(known.cost - groups.floor[group], 0)
    groups.floor[group] += rise
    groups.solved[group] = is_exact(known)
    return rise


@inlined
def _groups_allowed(prices: Prices, size: int, turns: int, fewest: int, goal: int) -> int:
    """The most groups, from `fewest` up, that a guess could make with the floor still reaching `goal`."""
    most = size
    while fewest < most:
        middle = (fewest + most + 1) // 2
        if size_floor(prices, size, turns, middle) >= goal:
            fewest = middle
        else:
            most = middle - 1
    return fewest


@kernel
def _count_groups(
    search: Search, table: Table, position: Position, column: int, groups: Groups, count: int, need: int, free: Pointer
) -> int:
    """Raise the groups' floors by their finest splits, until they have risen by `need`. Return what is left of it."""
    prices, turns = search.prices, position.turns - 1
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
            known, finest = _counted_floor(search, table, child, child.size if sampled else _EXACTLY, free)
            need -= raise_floor(groups, group, known)
            if known.guess == UNCOUNTED:
                seen[first] = finest
                in_reach += max(size_floor(prices, child.size, turns, finest) - groups.floor[group], 0)

    # b. Each of those proves its share of what is still needed. c. If that falls short, all are counted in full.
    for exactly in range(2):
        for i in range(first if not exactly else 0, count):
            group = groups.order[i]
            if need > 0 and not groups.solved[group] and (i < first or seen[i]):
                size, enough = groups.size[group], _EXACTLY
                if not exactly and need < in_reach:
                    reach = max(size_floor(prices, size, turns, seen[i]) - groups.floor[group], 0)
                    goal = groups.floor[group] + int(np.ceil(reach * (need / in_reach)))
                    enough, in_reach = _groups_allowed(prices, size, turns, seen[i], goal), in_reach - reach
                child = enter(search, table, position, column, groups, group)
                need -= raise_floor(groups, group, _counted_floor(search, table, child, enough, free)[0])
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
    total = position.size * price(prices, position.turns)
    for group in range(split(search, table, position, column, groups, free)):
        groups.floor[group] = size_floor(prices, groups.size[group], turns, most_groups)
        groups.solved[group] = False
        total += groups.floor[group]
        groups.order[count] = group
        count += not is_trivial(prices, groups.size[group], turns)

    # 2. Small groups try their own members. That adds one guess at most, which pays where counting is slow or
    # where little is missing.
    slow = search.traits.kind_count > 0 and search.traits.code_bytes != 1 and not table.stride
    for i in range(count if cutoff < UNBOUNDED and (slow or cutoff - total <= count * price(prices, turns - 1)) else 0):
        group = groups.order[i]
        if total < cutoff and groups.size[group] <= (MEMBERS_TRIED if slow else _FEW):
            total += raise_floor(
                groups, group, _member_floor(search, table, members_only(position, groups, group), free)
            )
    if total >= cutoff:
        return total, ZERO

    # 3. Each group's finest split.
    sort_by(groups.size, groups.order, count)
    if cutoff < UNBOUNDED:
        total = cutoff - _count_groups(search, table, position, column, groups, count, cutoff - total, free)
    return total, count
