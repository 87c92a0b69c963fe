"""Branch and bound over a table of feedback ids.

Numba cannot cache two functions that call each other, so `cost_of_guess` is spliced into `solve`.
"""

import math

from ...jit.compiler import inlined, kernel, spliced, wide
from ...jit.pointers import Pointer, address, null
from ...ledger.bounds import Prices
from .appraisal import appraise
from .bounds import bound_guess, raise_floor
from .candidates import (
    FIRST_FEW,
    Merits,
    count_hopeful,
    list_by_merit,
    merit_needed,
    rate_guesses,
    reserve_candidates,
    shortlist,
)
from .compaction import compact, worth_compacting
from .cores import add_losers, is_loser, reserve_losers
from .counting import uses_caps
from .groups import Groups, Trial, enter, reserve_groups
from .memo import COUNTED, EXACT, Bound, at_least, exact, remember
from .profiles import with_profile
from .screening import screen_guesses, worth_screening
from .state import EVERY_GUESS, KEEPS_ALL, UNBOUNDED, Position, Search, Table, halted
from .verdicts import counts_only_losses
from .weights import mass_of, unit_of, with_points
from .winning import settle


@inlined
def _headroom(search: Search, groups: Groups, group: int) -> float:
    """A group's part of the shortfall is what it is likely to cost beyond its floor.

    That is about its weight times the cube of the share that its finest split leaves together.
    """
    weight = groups.weight[group]
    together = min(abs(groups.floor[group] / search.prices.guess / weight - 2), 1.0)
    # Where hints bind, small groups are traps that cost far more than their floors.
    damping = 1.0 if search.traits.legality == KEEPS_ALL else math.sqrt(groups.size[group])
    return 0.0 if groups.solved[group] else float(0.01 + weight * together**3 / damping)


@inlined
def _rounded_up(prices: Prices, goal: int, weight: int) -> int:
    """Part of a lost game is as hard to prove as a whole one, since no cost lies between."""
    if prices.lost_game:
        rest = goal % prices.lost_game
        if rest > weight * (2 * prices.penalty + prices.guess):
            return goal + prices.lost_game - rest
    return goal


@spliced
def cost_of_guess(search: Search, table: Table, trial: Trial, cutoff: int, free: Pointer) -> tuple[int, bool]:
    """The cost of the best play that starts with a guess, and True; or a floor, and False.

    The floor is at least `cutoff`, unless the search halted.
    """
    # 1. Try to refute the guess without recursion.
    total, count = bound_guess(search, table, trial, cutoff, free)

    # 2. Ask each group for its share of the shortfall, smallest first. A floor short of a group's cost is far
    # cheaper to prove than the cost, so a poor guess is refuted with little work.
    groups = trial.groups
    unsolved = count
    eagerness = 1.0 if search.width == EVERY_GUESS else 1e9
    while unsolved and total < cutoff and not halted(search.meter):
        headroom = 0.0
        for i in range(count):
            headroom += _headroom(search, groups, groups.order[i])
        unsolved = 0
        for i in range(count):
            group = groups.order[i]
            if total < cutoff and not groups.solved[group]:
                own = _headroom(search, groups, group)
                goal = UNBOUNDED
                if cutoff < UNBOUNDED:
                    share = 1 + int((cutoff - total) * min(eagerness * own / max(headroom, own), 1.0))
                    goal = groups.floor[group] + min(max(share, search.prices.guess), cutoff - total)
                    goal = _rounded_up(search.prices, goal, groups.weight[group])
                child = enter(search, table, trial, group)
                bound = solve(search, table, child, goal, null(groups.floor), free)
                if halted(search.meter):
                    return total, False
                if address(trial.losers) and bound.cost >= search.prices.lost_game:
                    add_losers(search, table, child, trial.losers, free)
                total += raise_floor(groups, group, bound)
                headroom -= own
            if not groups.solved[group]:
                unsolved += 1
        eagerness *= 4
    return total, total < cutoff and not unsolved


@kernel
def solve(search: Search, table: Table, position: Position, cutoff: int, guess_floors: Pointer, free: Pointer) -> Bound:
    """The exact cost and its guess if that is under `cutoff`; else a floor that is at least `cutoff`.

    A cost at or over the cutoff is exact too, where it is known anyway.
    `guess_floors`, unless null, has a floor for each guess, and is raised for those that are tried.
    If the search halts, a guess that is returned does cost that much, but may not be the best.
    """
    if counts_only_losses(search.prices, position.turns):
        verdict = settle(search, table, position, guess_floors, null(guess_floors), free)
        if verdict.kind == EXACT or verdict.cost >= cutoff or halted(search.meter):
            return verdict
    plain = appraise(search, table, position, free)
    if plain.kind == EXACT or plain.cost >= cutoff:
        return plain

    if uses_caps(table, position.size):
        position, free = with_profile(search.traits, table.rows, table.columns, position, free)
    position, free = with_points(search, table, position, free)
    mass = mass_of(search, table, position.rows, position.size)
    groups, free = reserve_groups(table.columns.blocks, position.size, free)
    candidates, free = reserve_candidates(table.columns.blocks, free)
    top = rate_guesses(search, table, position, candidates, free)
    proving = search.width == EVERY_GUESS
    best = at_least(cutoff, COUNTED)

    for batch in range(2 if proving else 1):
        # Choose the guesses to try: a few likely ones, and then, for a proof, all that could win.
        needed = merit_needed(search.prices, mass, position.turns, unit_of(mass), best.cost)
        if proving and batch == 0:
            count = shortlist(search, table, position, candidates, Merits(top, needed), FIRST_FEW, free)
        else:
            count = count_hopeful(search, table, position, candidates, needed, free) if proving else search.width
            if proving and worth_screening(search, position.turns, best.cost, count):
                count = screen_guesses(search, table, position, candidates, Merits(top, needed), best.cost, free)
            if worth_compacting(search, table, position, count, free):
                table, position, candidates, free = compact(search, table, position, candidates, free)
            if proving:
                blocks, queue = table.columns.blocks, candidates.queue
                count = list_by_merit(blocks, candidates.merit, candidates.untried, needed, EVERY_GUESS, queue)
            else:
                count = shortlist(search, table, position, candidates, Merits(top, needed), count, free)

        losers, free = reserve_losers(search, table, cutoff, free)
        for i in range(count):
            column = wide(candidates.queue[i])
            guess = wide(table.columns.guess[column])
            if candidates.merit[column] < needed or (address(guess_floors) and guess_floors[guess] >= best.cost):
                continue
            if is_loser(losers, column):
                continue
            trial = Trial(position, column, groups, top, losers)
            total, is_cost = cost_of_guess(search, table, trial, best.cost, free)
            if address(guess_floors):
                guess_floors[guess] = max(guess_floors[guess], total)
            if is_cost:
                best = exact(total, guess)
                needed = merit_needed(search.prices, mass, position.turns, unit_of(mass), total)
            if halted(search.meter):
                return best
            if best.cost <= plain.cost:
                break
        if best.cost <= plain.cost:
            break

    remember(search.memo, table.rows, position, best)
    return best
