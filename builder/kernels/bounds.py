"""Floors that need no recursion, for a position and for one guess in it."""

from .compiler import inlined, kernel
from .counting import finest_guess, finest_member
from .groups import Groups, enter, glance, sort_by, split
from .memo import recall, remember
from .state import NO_GUESS, UNBOUNDED, Position, Search, Table

_FEW = 12  # in a set up to this size, one of its own members is often the best guess


@inlined
def size_floor(size: int, most_groups: int, turns: int, loss: int) -> int:
    """If no guess makes more than k groups, t guesses find at most k ** (t - 1) answers."""
    cost, left, found = 0, size, 1
    for _ in range(turns):
        cost += left
        left = size - found
        if left <= 0:
            return cost
        found *= most_groups
    return cost + left * loss


@inlined
def is_trivial(size: int, turns: int) -> bool:
    """Any member is then a best guess, and `size_floor` is the cost."""
    return size <= 2 or turns <= 1


@inlined
def _member_floor(search: Search, table: Table, position: Position) -> tuple[int, int]:
    """The cost and column of a member that no guess can beat, or else a floor and NO_GUESS.

    A member that tells all others apart costs 2n - 1. Without one every guess costs 2n or more,
    which a member reaches if it leaves one pair and there is time to try both.
    """
    size = position.size
    groups, column = finest_member(search, table, position)
    if groups == size:
        return 2 * size - 1, column
    return 2 * size, column if groups == size - 1 and position.turns >= 3 else NO_GUESS


@kernel
def _counted_floor(search: Search, table: Table, position: Position) -> tuple[int, int]:
    """The floor that the finest split gives, with the guess if that is also the cost."""
    floor, guess = recall(search, table, position)
    if floor:
        return floor, guess
    size = position.size
    groups, column, is_member = finest_guess(search, table, position)
    floor = size_floor(size, groups, position.turns, search.loss)
    if not is_member:
        # It cannot win at once, and a member makes a group less: either way, one more guess.
        floor += 1
    if groups == size or position.turns == 2:
        guess = table.guess[column]
    remember(search, table, position, floor, guess)
    return floor, guess


@kernel
def appraise(search: Search, table: Table, position: Position) -> tuple[int, int]:
    """A position's cost and best guess where they are plain to see; else a floor and NO_GUESS."""
    if is_trivial(position.size, position.turns):
        floor = size_floor(position.size, position.size, position.turns, search.loss)
        return floor, int(table.guess[table.own[position.rows[0]]])
    if position.size <= _FEW:
        floor, column = _member_floor(search, table, position)
        if column != NO_GUESS:
            return floor, int(table.guess[column])
    return _counted_floor(search, table, position)


@kernel
def bound_guess(
    search: Search, table: Table, position: Position, column: int, groups: Groups, most_groups: int, cutoff: int
) -> tuple[int, int]:
    """A floor for one guess, raised in ever dearer stages until it reaches `cutoff`.

    Also returns how many groups `groups.order` lists. Their floors are part of the sum.
    """
    # 1. Sizes alone. No guess makes more groups of a subset than `most_groups`.
    total, count, turns = position.size, 0, position.turns - 1
    for group in range(split(search, table, position, column, groups)):
        groups.floor[group] = size_floor(groups.size[group], most_groups, turns, search.loss)
        groups.solved[group] = False
        total += groups.floor[group]
        groups.order[count] = group
        count += not is_trivial(groups.size[group], turns)

    # 2. Small groups try their own members.
    for i in range(count):
        group = groups.order[i]
        if total >= cutoff:
            return total, 0
        if groups.size[group] <= _FEW:
            floor, member = _member_floor(search, table, glance(position, groups, group))
            total += raise_floor(groups, group, floor, member)

    # 3. Each group's finest split, largest group first.
    sort_by(groups.size, groups.order, count)
    for i in range(count - 1, -1, -1):
        group = groups.order[i]
        if total >= cutoff or cutoff > UNBOUNDED // 2:
            break
        if not groups.solved[group]:
            floor, guess = _counted_floor(search, table, enter(search, table, position, column, groups, group))
            total += raise_floor(groups, group, floor, guess)
    return total, count


@inlined
def raise_floor(groups: Groups, group: int, floor: int, guess: int) -> int:
    """Note what was learnt about a group, and return how much its floor rose."""
    rise: int = max(floor - groups.floor[group], 0)
    groups.floor[group] += rise
    groups.solved[group] = guess != NO_GUESS
    return rise
