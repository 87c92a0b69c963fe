"""A *batch*: several guesses of one position, each tried towards a goal with an allowance. It runs on a worker."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ...jit.compiler import clock
from ...jit.pointers import Array
from ...ledger import Tariff
from ...ledger.entries import Finding
from ...ledger.positions import Position
from ..tables.complete import count_groups, kept_table
from ..tables.feedback import WORK_A_PAIR, Query, Stopped
from ..tables.problem import Problem
from ..workers.alarm import Alarm


class Batch(NamedTuple):
    method: Callable[[Problem, Query, "Batch"], "Swept"]  # one of those below
    position: Position
    tariff: Tariff
    guesses: Array
    goal: int
    allowance: int  # for each guess
    in_all: int  # no further guess is begun after this much
    width: int = 0  # for `explore`


class Swept(NamedTuple):
    findings: list[Finding]
    tried: Array  # the first few of the guesses
    outlasting: Array  # those that ran out of their allowance
    work: int
    seconds: float = 0.0
    refuted: int = 0  # of the guesses


def run_batch(problem: Problem, alarm: Alarm, batch: Batch) -> Swept:
    query, began = Query(batch.position, batch.tariff, alarm.flag, batch.goal, batch.allowance, batch.in_all), clock()
    with suppress(Stopped):
        return batch.method(problem, query, batch)._replace(seconds=clock() - began)
    return Swept([], batch.guesses[:0], batch.guesses[:0], 0)


def refute(problem: Problem, query: Query, batch: Batch) -> Swept:
    """Raise each guess's floor to the goal, or find its best tree."""
    found, floors = kept_table(problem, query.position, query.stop).refute(query, batch.guesses)
    is_short = floors.costs < batch.goal
    refuted = int((~is_short).sum())
    if found.tree:
        is_short[-1] = False
    findings: list[Finding] = [floors, *filter(None, [found.tree])]
    return Swept(findings, floors.guesses, floors.guesses[is_short], found.work, refuted=refuted)


def explore(problem: Problem, query: Query, batch: Batch) -> Swept:
    """Look for a tree under each guess with a narrow search."""
    found, tried = kept_table(problem, query.position, query.stop).explore_each(query, batch.guesses, batch.width)
    return Swept([*filter(None, [found.tree])], batch.guesses[:tried], batch.guesses[:0], found.work)


def count(problem: Problem, query: Query, batch: Batch) -> Swept:
    """Where no table holds every guess, the number of groups that each makes still gives it a floor."""
    counts = count_groups(problem, query.position, batch.guesses, query.stop)
    work = WORK_A_PAIR * len(counts.guesses) * len(query.position.answers)
    return Swept([counts], counts.guesses, batch.guesses[:0], work)
