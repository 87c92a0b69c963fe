"""The way in from Python. There is one, since each would carry its own copy of the compiled search."""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import entry_point, inlined, kernel, wide
from ...jit.pointers import Array, Pointer, address, carve, null, start_of
from ...ledger.bounds import Prices
from .appraisal import IN_FULL, appraise, floor_by_catch
from .cells import readable
from .cores import is_loser, reserve_losers
from .counting import Bar, count_listed, way_to_count
from .estimates import ScaleArrays, scales_of
from .finest import finest_guess
from .groups import Trial, reserve_groups
from .legality import restrict
from .memo import BUCKET_BYTES, EXACT
from .planning import write_plan
from .screening import crowds_refute, new_screen, worth_screening
from .search import cost_of_guess, solve
from .state import (
    BLOCK,
    KEEPS_ALL,
    UNBOUNDED,
    ZERO,
    Columns,
    Memo,
    Meter,
    Position,
    Rows,
    Scratch,
    Search,
    Table,
    Traits,
    clear,
    fresh_position,
    halted,
)
from .traps import find_traps
from .verdicts import counts_only_losses
from .weights import mass_of, with_points
from .winning import wins_every_game

# What a request asks for.
APPRAISE = 0  # a floor for the position, with no recursion
SOLVE = 1  # the position's best tree under the cutoff, among those that the search's width can find
REFUTE = 2  # a floor for each of `guesses`, as far as the first that has a tree under the cutoff
COUNT = 3  # the most groups that any guess makes of the position, in place of a cost


class TableArrays(NamedTuple):
    """What a `Table` and its `Traits` point to."""

    cells: Array
    most: Array
    own: Array
    family: Array
    families: Array
    keys: Array
    guess: Array
    holders: Array
    tile_classes: Array
    legal: Array
    answer_weights: Array
    traits: Array
    first_wide: int
    weights: Array
    code_bytes: int
    reach: Array
    kinds: Array
    legality: int
    trait_keys: Array
    turn_keys: Array
    scales: ScaleArrays


class Workspace(NamedTuple):
    """The memory that one thread searches in."""

    memo: Array
    memo_writes: Array
    tally: Array
    stamps: Array
    stack: Array


class Request(NamedTuple):
    mode: int
    rows: Array  # the position's answers
    played: Array  # the columns played since the table's own position
    turns: int
    prices: Prices
    key: int  # stands for the table and the prices in the memo
    width: int
    cutoff: int
    allowance: int  # of work; for each guess, where there are `guesses`
    in_all: int  # none of them is begun once this much is spent
    stop: Array
    most_groups: int  # that any guess makes of the position
    guesses: Array
    floors: Array  # raised in place. One for each of `guesses`; for SOLVE, one for each column, or none
    plan: Array
    screens: bool = False  # whether REFUTE tries crowds first


class Reply(NamedTuple):
    cost: int  # of the plan, if there is one; else a floor, where the mode is about the position
    nodes: int  # in the plan
    ended: bool  # rather than was stopped, or ran out of its allowance
    work: int
    guesses_done: int


@inlined
def _pointer_or_null(array: Array) -> Pointer:
    return start_of(array) if array.size else null(start_of(array))


@inlined
def set_up(arrays: TableArrays, workspace: Workspace, request: Request) -> tuple[Search, Table, Pointer]:
    blocks, free = len(arrays.legal), start_of(workspace.stack)
    free = free + (-address(free) & (BLOCK - 1))
    members, free = carve(free, np.int64, blocks)
    work, free = carve(free, np.int64, 2)
    clear(members, blocks)
    work[0], work[1] = 0, request.allowance
    traits = Traits(
        start_of(arrays.traits),
        arrays.traits.shape[1] // 2,
        len(arrays.holders),
        arrays.first_wide,
        start_of(arrays.weights),
        arrays.code_bytes,
        start_of(arrays.reach),
        start_of(arrays.kinds),
        len(arrays.kinds),
        arrays.legality,
    )
    buckets = len(workspace.memo) // BUCKET_BYTES
    turn_keys, trait_keys = start_of(arrays.turn_keys), start_of(arrays.trait_keys)
    memo = Memo(start_of(workspace.memo), buckets, start_of(workspace.memo_writes), turn_keys, trait_keys)
    # The other half of the stack is for the levels below a copy.
    scratch = Scratch(
        start_of(workspace.tally), start_of(workspace.stamps), members, address(free) + len(workspace.stack) // 2
    )
    meter = Meter(work, work + 1, start_of(request.stop))
    families, places = start_of(arrays.families), arrays.families.shape[1]
    rows = Rows(start_of(arrays.own), start_of(arrays.family), start_of(arrays.keys), families, places)
    span, holders = arrays.holders.shape[1], start_of(arrays.holders)
    columns = Columns(blocks, start_of(arrays.guess), span, holders, start_of(arrays.tile_classes))
    stride = arrays.cells.shape[1]
    counting = way_to_count(traits, stride, blocks)
    table = Table(start_of(arrays.cells), stride, start_of(arrays.most), rows, columns, counting)
    weights, scales = _pointer_or_null(arrays.answer_weights), scales_of(arrays.scales)
    return Search(request.prices, request.width, weights, traits, scales, memo, scratch, meter), table, free


@kernel
def _with_plan(
    search: Search, table: Table, position: Position, column: int, plan: Pointer, done: int, free: Pointer
) -> Reply:
    """A narrow search may choose otherwise the second time, so the plan's own cost is what counts."""
    ended = not halted(search.meter)
    search.meter.allowed[0] = UNBOUNDED
    cost, nodes = write_plan(search, table, position, column, plan, free)
    return Reply(cost if nodes else ZERO, nodes, ended and nodes > 0, search.meter.spent[0], done)


@kernel
def _floors_by_count(
    search: Search, table: Table, position: Position, guesses: Pointer, count: int, floors: Pointer, free: Pointer
) -> None:
    """For up to a block of guesses. With traits that is far quicker than a split, and most long words fall to it."""
    position, free = with_points(search, table, position, free)
    mass = mass_of(search, table, position.rows, position.size)
    counts = count_listed(search, table.rows, table.columns, position, guesses, count, Bar(ZERO, ZERO), free)
    for i in range(count):
        floors[i] = floor_by_catch(search.prices, mass, position.turns, wide(counts[i]))


@inlined
def _refute(search: Search, table: Table, position: Position, request: Request, free: Pointer) -> Reply:
    position, free = readable(search, table, position, free)
    groups, free = reserve_groups(table.columns.blocks, position.size, free)
    meter, guesses, floors = search.meter, start_of(request.guesses), start_of(request.floors)
    screens = request.screens and worth_screening(search, position.turns, request.cutoff, len(request.guesses))
    if screens:
        screen, free = new_screen(search, table, position, request.most_groups, free)
    for i in range(len(request.guesses)):
        if meter.stop[0] or meter.spent[0] > request.in_all:
            return Reply(ZERO, ZERO, False, meter.spent[0], i)
        if i % BLOCK == 0 and not table.stride:
            _floors_by_count(
                search, table, position, guesses + i, min(len(request.guesses) - i, BLOCK), floors + i, free
            )
        if floors[i] >= request.cutoff:
            continue
        meter.allowed[0] = meter.spent[0] + request.allowance
        if screens and crowds_refute(search, table, screen, wide(guesses[i]), request.cutoff - floors[i], free):
            floors[i] = request.cutoff
            continue
        trial = Trial(position, wide(guesses[i]), groups, request.most_groups, null(np.int64))
        total, is_cost = cost_of_guess(search, table, trial, request.cutoff, free)
        floors[i] = total
        if is_cost:
            return _with_plan(search, table, position, trial.column, start_of(request.plan), i + 1, free)
    return Reply(ZERO, ZERO, True, meter.spent[0], len(request.guesses))


@inlined
def _settle_each(search: Search, table: Table, position: Position, request: Request, free: Pointer) -> Reply:
    """As `_refute`, where one lost game is all that is asked for."""
    position, free = readable(search, table, position, free)
    groups, free = reserve_groups(table.columns.blocks, position.size, free)
    traps, free = find_traps(search, table, position, free)
    losers, free = reserve_losers(search, table, request.cutoff, free)
    meter = search.meter
    for i in range(len(request.guesses)):
        if meter.stop[0] or meter.spent[0] > request.in_all:
            return Reply(ZERO, ZERO, False, meter.spent[0], i)
        meter.allowed[0] = meter.spent[0] + request.allowance
        trial = Trial(position, wide(request.guesses[i]), groups, ZERO, losers)
        if not is_loser(losers, trial.column) and wins_every_game(search, table, trial, traps, free):
            return _with_plan(search, table, position, trial.column, start_of(request.plan), i + 1, free)
        if not halted(meter):
            request.floors[i] = search.prices.lost_game
    return Reply(ZERO, ZERO, True, meter.spent[0], len(request.guesses))


@inlined
def starting_point(
    arrays: TableArrays, workspace: Workspace, request: Request
) -> tuple[Search, Table, Position, Pointer]:
    search, table, free = set_up(arrays, workspace, request)
    legal, free = carve(free, np.int64, table.columns.blocks)
    rows, size = start_of(request.rows), len(request.rows)
    # The width is in the key, so that a narrow search's entries never meet a proof's.
    position = fresh_position(rows, size, request.turns, start_of(arrays.legal), request.key, request.width)
    if arrays.legality != KEEPS_ALL:
        for column in request.played:
            position = restrict(search, table, position, wide(column), legal)
    return search, table, position, free


@entry_point
def answer(arrays: TableArrays, workspace: Workspace, request: Request) -> tuple[int, int, bool, int, int]:
    """The fields of a `Reply`."""
    search, table, position, free = starting_point(arrays, workspace, request)
    if request.mode == APPRAISE:
        floor = appraise(search, table, position, free).cost
        reply = Reply(floor, ZERO, True, search.meter.spent[0], ZERO)
    elif request.mode == COUNT:
        groups = finest_guess(search, table, position, IN_FULL, free).ceiling
        reply = Reply(groups, ZERO, True, search.meter.spent[0], ZERO)
    elif request.mode == SOLVE:
        bound = solve(search, table, position, request.cutoff, _pointer_or_null(request.floors), free)
        if bound.kind == EXACT and bound.cost < request.cutoff:
            reply = _with_plan(search, table, position, bound.guess, start_of(request.plan), ZERO, free)
        else:
            reply = Reply(bound.cost, ZERO, not halted(search.meter), search.meter.spent[0], ZERO)
    elif counts_only_losses(search.prices, position.turns - 1) and request.cutoff <= search.prices.lost_game:
        reply = _settle_each(search, table, position, request, free)
    else:
        reply = _refute(search, table, position, request, free)
    return reply.cost, reply.nodes, reply.ended, reply.work, reply.guesses_done
