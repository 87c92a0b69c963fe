"""The way in from Python. There is one, since each would carry its own copy of the compiled search."""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import entry_point, inlined, kernel, wide
from ...jit.pointers import Pointer, null, start_of
from .appraisal import IN_FULL, appraise, floor_by_catch
from .cells import readable
from .cores import is_loser, reserve_losers
from .counting import Bar, count_listed
from .finest import finest_guess
from .groups import Trial, reserve_groups
from .memo import EXACT
from .planning import write_plan
from .requests import APPRAISE, COUNT, SOLVE, Request, TableArrays, Workspace, pointer_or_null, starting_point
from .screening import crowds_refute, new_screen, worth_screening
from .search import cost_of_guess, solve
from .state import (
    BLOCK,
    UNBOUNDED,
    ZERO,
    Position,
    Search,
    Table,
    halted,
)
from .traps import find_traps
from .verdicts import counts_only_losses
from .weights import mass_of, with_points
from .winning import wins_every_game


class Reply(NamedTuple):
    cost: int  # of the plan, if there is one; else a floor, where the mode is about the position
    nodes: int  # in the plan
    ended: bool  # rather than was stopped, or ran out of its allowance
    work: int
    guesses_done: int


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
def _asks_for_one_loss(search: Search, position: Position, request: Request) -> bool:
    prices = search.prices
    return position.turns > 1 and counts_only_losses(prices, position.turns) and request.cutoff <= prices.lost_game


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
        bound = solve(search, table, position, request.cutoff, pointer_or_null(request.floors), free)
        if bound.kind == EXACT and bound.cost < request.cutoff:
            reply = _with_plan(search, table, position, bound.guess, start_of(request.plan), ZERO, free)
        else:
            reply = Reply(bound.cost, ZERO, not halted(search.meter), search.meter.spent[0], ZERO)
    elif _asks_for_one_loss(search, position, request):
        reply = _settle_each(search, table, position, request, free)
    else:
        reply = _refute(search, table, position, request, free)
    return reply.cost, reply.nodes, reply.ended, reply.work, reply.guesses_done
