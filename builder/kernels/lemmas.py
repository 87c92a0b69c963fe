"""Spelling a proof out as *lemmas*: floors for positions, from which the checker's few rules give the rest.

The search serves as an oracle. It says which floors of its groups refute a guess, and each of those that is not
plain to see becomes a lemma, to be spelled out in its turn.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import constant, entry_point, inlined, kernel, wide
from ...jit.pointers import Array, Pointer, carve, null, start_of
from ...ledger.bounds import price, size_floor
from .candidates import count_hopeful, list_by_merit, merit_needed, rate_guesses, reserve_candidates
from .cells import readable
from .counting import uses_caps
from .groups import Groups, Trial, enter, members_only, reserve_groups, sort_by, split
from .memo import key_of
from .profiles import with_profile
from .requests import Request, TableArrays, Workspace, starting_point
from .search import cost_of_guess
from .state import EVERY_GUESS, KEEPS_ALL, KEEPS_SAME_TRAITS, ZERO, Position, Search, Table, halted, has, traits_at
from .weights import mass_of, unit_of, with_points

# A lemma's fields. Its position is what a column leaves of the parent's, if the answer in another column is the secret.
KEY_LOW, KEY_HIGH, FLOOR, PARENT, GUESS, ANSWER, TURNS = range(7)
FIELDS = 7
NOTED_FIELDS = 3  # the first few

DONE, STOPPED, FULL, REFUTED = map(constant, range(4))  # how a request ends

_NOT_LISTED = constant(-1)


class Notebook(NamedTuple):
    lemmas: Pointer
    count: Pointer
    room: int
    noted: Pointer  # this thread's earlier lemmas, by key; one that is lost here is only spelled out again
    slots: int
    asked: Pointer  # [trait]: how many of the guesses played have it


class Lemma(NamedTuple):
    number: int
    floor: int
    hints_low: int  # a key for its hints. The search's stands for the legal set, which the checker does not compare
    hints_high: int


@inlined
def _keys(search: Search, table: Table, notebook: Notebook, parent: Lemma, column: int, group: Position) -> Pointer:
    """Write a group's key, and then its hints' key, where the next lemma will go."""
    low, high, answer = parent.hints_low, parent.hints_high, wide(table.rows.own[group.rows[0]])
    traits = traits_at(search.traits, table.columns, column)
    binding_slots = 0 if search.traits.legality == KEEPS_ALL else 2 * search.traits.tiles
    for slot in range(binding_slots):
        shared = has(table.columns.holders + traits[slot] * table.columns.span, answer)
        if not notebook.asked[traits[slot]] and (shared or search.traits.legality == KEEPS_SAME_TRAITS):
            low ^= search.memo.trait_keys[2 * traits[slot]]
            high ^= search.memo.trait_keys[2 * traits[slot] + 1]
    keys = notebook.lemmas + FIELDS * notebook.count[0]
    keys[KEY_LOW], keys[KEY_HIGH] = key_of(search.memo, table.rows, group, low, high)
    keys[2], keys[3] = low, high
    return keys


@inlined
def _slot(notebook: Notebook, keys: Pointer) -> Pointer:
    return notebook.noted + NOTED_FIELDS * (keys[KEY_LOW] & (notebook.slots - 1))


@inlined
def _count_as_asked(search: Search, table: Table, notebook: Notebook, column: int, change: int) -> None:
    for slot in range(2 * search.traits.tiles):
        notebook.asked[traits_at(search.traits, table.columns, column)[slot]] += change


@kernel
def _shortfall(
    search: Search, table: Table, trial: Trial, notebook: Notebook, lemma: Lemma, count: int, known: Pointer
) -> int:
    """Write what the checker knows of each group's floor so far, and return how far that leaves the guess short."""
    position, groups = trial.position, trial.groups
    prices, turns = search.prices, position.turns
    if count == 1 and groups.size[0] == position.size:
        return ZERO
    short = lemma.floor - mass_of(search, table, position.rows, position.size).weight * price(prices, turns)
    for group in range(count):
        mass = mass_of(search, table, groups.rows + groups.start[group], groups.size[group])
        known[group] = size_floor(prices, mass, turns - 1, mass.size)
        short -= known[group]
    for group in range(count):
        if short > 0 and groups.size[group] > 2:
            keys = _keys(search, table, notebook, lemma, trial.column, members_only(trial, group))
            slot = _slot(notebook, keys)
            if slot[KEY_LOW] == keys[KEY_LOW] and slot[KEY_HIGH] == keys[KEY_HIGH]:
                short -= slot[FLOOR] - known[group]
                known[group] = slot[FLOOR]
    return short


@kernel
def _keep_only_what_is_needed(groups: Groups, count: int, known: Pointer, short: int, free: Pointer) -> None:
    """Lower the groups' floors until they just make up the shortfall: the smallest gains go first."""
    gain, free = carve(free, np.int64, count)
    spare = -short
    for group in range(count):
        gain[group] = max(groups.floor[group] - known[group], 0)
        groups.order[group] = group
        spare += gain[group]
    sort_by(gain, groups.order, count)
    for i in range(count):
        group = groups.order[i]
        dropped = 0
        if gain[group] <= spare or i == count - 1:
            dropped = min(gain[group], spare)
        groups.floor[group] = known[group] + gain[group] - dropped
        spare -= dropped


@kernel
def _unsettled_guesses(
    search: Search, table: Table, position: Position, floor: int, free: Pointer
) -> tuple[Pointer, int, int, Pointer]:
    """Those that their count may leave under the floor; how many; the most groups of any; and the free memory."""
    blocks, mass = table.columns.blocks, mass_of(search, table, position.rows, position.size)
    candidates, free = reserve_candidates(blocks, free)
    top = rate_guesses(search, table, position, candidates, free)
    needed = merit_needed(search.prices, mass, position.turns, unit_of(mass), floor)
    count = count_hopeful(search, table, position, candidates, needed, free)
    if count:
        count = list_by_merit(blocks, candidates.merit, candidates.untried, needed, EVERY_GUESS, candidates.queue)
    return candidates.queue, count, top, free


@kernel
def _spell_out(
    search: Search,
    table: Table,
    position: Position,
    notebook: Notebook,
    lemma: Lemma,
    guesses: Pointer,
    count: int,
    most_groups: int,
    free: Pointer,
) -> int:
    """Note the lemmas that a lemma rests on, for the listed guesses or else for all."""
    position, free = readable(search, table, position, free)
    if uses_caps(table, position.size):
        position, free = with_profile(search.traits, table.rows, table.columns, position, free)
    position, free = with_points(search, table, position, free)
    if count == _NOT_LISTED:
        guesses, count, most_groups, free = _unsettled_guesses(search, table, position, lemma.floor, free)
    groups, free = reserve_groups(table.columns.blocks, position.size, free)
    known, free = carve(free, np.int64, position.size)
    for i in range(count):
        column = wide(guesses[i])
        parts = split(search, table, position, column, groups, free)
        trial = Trial(position, column, groups, most_groups, null(np.int64))
        short = _shortfall(search, table, trial, notebook, lemma, parts, known)
        if short <= 0:
            continue
        total, _ = cost_of_guess(search, table, trial, lemma.floor, free)
        if total < lemma.floor:
            return STOPPED if halted(search.meter) else REFUTED
        _keep_only_what_is_needed(groups, parts, known, short, free)
        for group in range(parts):
            if groups.floor[group] > known[group]:
                if notebook.count[0] + 1 == notebook.room:
                    return FULL
                child = enter(search, table, trial, group)
                noted = _note(search, table, notebook, lemma, column, child, groups.floor[group])
                _count_as_asked(search, table, notebook, column, 1)
                end = _spell_out(search, table, child, notebook, noted, guesses, _NOT_LISTED, most_groups, free)
                _count_as_asked(search, table, notebook, column, -1)
                if end != DONE:
                    return end
    return DONE


@kernel
def _note(
    search: Search, table: Table, notebook: Notebook, parent: Lemma, column: int, child: Position, floor: int
) -> Lemma:
    fields = _keys(search, table, notebook, parent, column, child)
    lemma, slot = Lemma(notebook.count[0], floor, fields[2], fields[3]), _slot(notebook, fields)
    fields[FLOOR], fields[PARENT], fields[GUESS], fields[TURNS] = floor, parent.number, column, child.turns
    fields[ANSWER] = table.rows.own[child.rows[0]]
    slot[KEY_LOW], slot[KEY_HIGH], slot[FLOOR] = fields[KEY_LOW], fields[KEY_HIGH], floor
    notebook.count[0] += 1
    return lemma


@entry_point
def write_lemmas(
    arrays: TableArrays, workspace: Workspace, request: Request, lemmas: Array, noted: Array
) -> tuple[int, int]:
    """Show that each of the request's guesses costs its cutoff. Return how it ended, and the number of lemmas.

    Those that the request's own position rests on have the parent -1.
    """
    search, table, position, free = starting_point(arrays, workspace, request)
    count, free = carve(free, np.int64, 1)
    asked, free = carve(free, np.int64, search.traits.total)
    count[0] = 0
    for trait in range(search.traits.total):
        asked[trait] = 0
    notebook = Notebook(start_of(lemmas), count, len(lemmas), start_of(noted), len(noted), asked)
    lemma, guesses = Lemma(_NOT_LISTED, request.cutoff, request.key, ZERO), start_of(request.guesses)
    end = _spell_out(search, table, position, notebook, lemma, guesses, len(request.guesses), request.most_groups, free)
    return end, count[0]
