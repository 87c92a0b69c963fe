"""Whether every game can be won, where nothing else counts. One lost game refutes a guess, so the search looks first
where one is likeliest.

Numba cannot cache two functions that call each other, so `wins_every_game` is spliced into `settle`.
"""

import numpy as np

from ...jit.compiler import inlined, kernel, spliced, wide
from ...jit.pointers import Pointer, address, null
from .appraisal import FEW, appraise, two_turn_floor
from .candidates import FIRST_FEW, Merits, count_hopeful, list_by_merit, rate_guesses, reserve_candidates, shortlist
from .cells import readable
from .compaction import compact, worth_compacting
from .cores import add_losers, is_loser, reserve_losers
from .counting import uses_caps
from .families import as_family, is_family, settle_family
from .finest import finest_member
from .groups import Trial, enter, reserve_groups, sort_by, split
from .memo import Bound, recall, remember
from .profiles import with_profile
from .state import EVERY_GUESS, KEEPS_ALL, ZERO, Position, Search, Table, halted
from .traps import Traps, find_traps, hurdle, note_failure
from .verdicts import is_settled, lost, verdict_by_size, won
from .weights import most_catch, with_points


@kernel
def _list_risky_groups(search: Search, table: Table, trial: Trial, free: Pointer) -> int:
    """Split the position, and put in `order` the groups that have more answers than turns. Return how many.

    Where hints bind, small groups have few guesses and are soon settled. Elsewhere large ones are likelier to lose.
    """
    groups = trial.groups
    position, free = readable(search, table, trial.position, free)
    count = ZERO
    for group in range(split(search, table, position, trial.column, groups, free)):
        groups.order[count] = group
        groups.floor[group] = -groups.size[group] if search.traits.legality == KEEPS_ALL else groups.size[group]
        count += groups.size[group] >= position.turns
    sort_by(groups.floor, groups.order, count)
    return count


@spliced
def wins_every_game(search: Search, table: Table, trial: Trial, traps: Traps, free: Pointer) -> bool:
    """With that guess. False proves nothing if the search has halted."""
    for place in range(traps.found + 1):
        part = Trial(hurdle(trial.position, traps, place), trial.column, trial.groups, ZERO, trial.losers)
        for i in range(_list_risky_groups(search, table, part, free)):
            child = enter(search, table, part, trial.groups.order[i])
            if settle(search, table, child, null(np.int64), trial.losers, free).cost > 0:
                note_failure(traps, place)
                if address(trial.losers) and not halted(search.meter):
                    add_losers(search, table, child, trial.losers, free)
                return False
    return True


@inlined
def _plain_verdict(search: Search, table: Table, position: Position, parents_losers: Pointer, free: Pointer) -> Bound:
    """One that needs no search but a family's, if there is one."""
    verdict = verdict_by_size(search, table, position)
    if is_settled(verdict):
        return verdict
    if position.turns == 2 and search.traits.tiles:
        return two_turn_floor(search, table, position, parents_losers, free)
    if position.turns == 2:
        return appraise(search, table, position, free)
    verdict = recall(search.memo, table.rows, position)
    if is_settled(verdict):
        return verdict
    if is_family(search, table, position):
        family, free = as_family(search, table, position, free)
        return settle_family(search, table, family, free)
    if position.size <= FEW:
        groups, column = finest_member(search, table, position, free)
        largest_group = position.size - (groups - 1)
        if largest_group < position.turns:
            return won(table, column)
    return verdict


@kernel
def settle(
    search: Search, table: Table, position: Position, guess_floors: Pointer, parents_losers: Pointer, free: Pointer
) -> Bound:
    """The position's verdict. A lost game proves nothing if the search has halted.

    `guess_floors` are as for `solve`. Any core that is found adds to `parents_losers`, unless that is null.
    """
    verdict = _plain_verdict(search, table, position, parents_losers, free)
    if is_settled(verdict):
        return verdict

    if uses_caps(table, position.size):
        position, free = with_profile(search.traits, table.rows, table.columns, position, free)
    position, free = with_points(search, table, position, free)
    groups, free = reserve_groups(table.columns.blocks, position.size, free)
    candidates, free = reserve_candidates(table.columns.blocks, free)
    learns_something = most_catch(position, 1) + 1
    merits = Merits(rate_guesses(search, table, position, candidates, free), learns_something)
    proving, lost_game = search.width == EVERY_GUESS, search.prices.lost_game

    for batch in range(2 if proving else 1):
        if batch == 0:
            count = shortlist(search, table, position, candidates, merits, FIRST_FEW if proving else search.width, free)
        else:
            if search.traits.legality != KEEPS_ALL:  # elsewhere cores refute guesses sooner than they are counted
                count = count_hopeful(search, table, position, candidates, merits.needed, free)
                if worth_compacting(search, table, position, count, free):
                    table, position, candidates, free = compact(search, table, position, candidates, free)
            blocks, queue = table.columns.blocks, candidates.queue
            count = list_by_merit(blocks, candidates.merit, candidates.untried, merits.needed, EVERY_GUESS, queue)

        traps, free = find_traps(search, table, position, free)
        losers, free = reserve_losers(search, table, lost_game, free)
        for i in range(count):
            column = wide(candidates.queue[i])
            guess = wide(table.columns.guess[column])
            if is_loser(losers, column) or (address(guess_floors) and guess_floors[guess] >= lost_game):
                continue
            if wins_every_game(search, table, Trial(position, column, groups, ZERO, losers), traps, free):
                remember(search.memo, table.rows, position, won(table, column))
                return won(table, column)
            if halted(search.meter):
                return lost(search)
            if address(guess_floors):
                guess_floors[guess] = lost_game

    remember(search.memo, table.rows, position, lost(search))
    return lost(search)
