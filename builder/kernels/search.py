"""Branch and bound over a table of feedback ids."""

from .bounds import appraise, bound_guess, raise_floor
from .candidates import count_hopeful, list_by_merit, merit_needed, reserve_candidates, shortlist, survey
from .compiler import constant, kernel
from .groups import enter, reserve_groups
from .memo import remember
from .narrowing import narrow, worth_narrowing
from .pointers import Pointer, address, null_like
from .state import EVERY_GUESS, NO_GUESS, Position, Search, Table, halted

_FIRST_FEW = constant(3)  # guesses that a proof tries first, to have a cost to beat


@kernel
def solve(
    search: Search, table: Table, position: Position, cutoff: int, only: int, settled: Pointer, free: Pointer
) -> tuple[int, int]:
    """The least cost and its guess if that is under `cutoff`; else a floor >= `cutoff` and NO_GUESS.

    A cost at or over the cutoff comes with its guess too, where it is known anyway.
    `only` is the one column to try, or NO_GUESS for a free choice. `settled` flags guesses that
    are known not to beat the cutoff, and gains those tried; it is null below the first position.
    If the search halts, a guess that is returned does cost that much, but may not be the best.

    This is one function because Numba cannot cache two that call each other.
    """
    floor, most_groups = 0, position.size
    if only == NO_GUESS:
        floor, guess = appraise(search, table, position)
        if guess != NO_GUESS or floor >= cutoff:
            return floor, guess

    groups, free = reserve_groups(table, position.size, free)
    candidates, free = reserve_candidates(table, free)
    if only == NO_GUESS:
        most_groups = survey(search, table, position, candidates)
    proving = search.width == EVERY_GUESS and only == NO_GUESS
    best, best_guess = cutoff, NO_GUESS

    for batch in range(2 if proving else 1):
        # 1. Choose the guesses to try: a few likely ones, and then, for a proof, all that could win.
        needed = merit_needed(position, best)
        if only != NO_GUESS:
            candidates.queue[0], count = only, 1
        elif proving and batch == 0:
            count = shortlist(search, table, position, candidates, needed, _FIRST_FEW, free)
        else:
            count = min(count_hopeful(table, candidates, needed), search.width)
            if worth_narrowing(search, table, position, count, free):
                table, position, candidates, free = narrow(search, table, position, candidates, free)
            if proving:
                count = list_by_merit(table, candidates.merit, candidates.untried, needed, count, candidates.queue)
            else:
                count = shortlist(search, table, position, candidates, needed, count, free)

        for i in range(count):
            column = int(candidates.queue[i])
            guess = int(table.guess[column])
            if only == NO_GUESS and candidates.merit[column] < merit_needed(position, best):
                continue
            if address(settled) and settled[guess]:
                continue

            # 2. Try to refute the guess without recursion.
            total, open_groups = bound_guess(search, table, position, column, groups, most_groups, best)

            # 3. Solve its groups, smallest first, so that the dearest has the tightest cutoff.
            for j in range(open_groups):
                group = groups.order[j]
                if total < best and not groups.solved[group]:
                    child = enter(search, table, position, column, groups, group)
                    room = best - total + groups.floor[group]
                    cost, reply = solve(search, table, child, room, NO_GUESS, null_like(settled), free)
                    total += raise_floor(groups, group, cost, reply)
            if halted(search):
                return best, best_guess

            if address(settled):
                settled[guess] = True
            if total < best:
                best, best_guess = total, guess
                if best <= floor:
                    break
        if best <= floor:
            break

    if only == NO_GUESS and not address(settled):
        remember(search, table, position, best, best_guess)
    return best, best_guess
