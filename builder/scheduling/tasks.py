"""The kinds of task: what each sends to a worker, and what its result does to the ledger."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ...jit.pointers import Array
from ...ledger.book import Ledger
from ...ledger.entries import Entry, Move
from ...ledger.plans import GUESS
from ...ledger.positions import Position
from ..tables.feedback import WORK_A_PAIR, Stopped
from ..tables.ordering import Order, in_tiers, order_guesses
from ..tables.problem import Problem
from ..workers.alarm import Alarm
from .attempts import Attempt, Result, run_attempts
from .batches import Batch, Swept, explore, run_batch
from .stages import Stage
from .sweeps import Sweep
from .tuning import Room, Tuning


@dataclass
class Promise:
    """The order in which a fork's guesses are followed."""

    guesses: Array | None = None
    in_tiers: Array = field(default_factory=lambda: np.empty(0, np.int32))  # the same, for a sweep
    pairs: int = 0  # that it was asked to weigh
    is_complete: bool = False
    is_busy: bool = False


@dataclass
class Desk:
    """What the queue and its tasks share, and how things stand."""

    problem: Problem
    ledger: Ledger
    tuning: Tuning
    room: Room
    jobs: int = 1
    has_idle_workers: bool = False
    seconds_left: float = math.inf
    is_sketching: bool = False  # the time is up, and any trees will do
    busy: set[Entry] = field(default_factory=set)  # with an attempt
    sweeps: WeakKeyDictionary[Entry, Sweep] = field(default_factory=WeakKeyDictionary)
    _promises: WeakKeyDictionary[Entry, Promise] = field(default_factory=WeakKeyDictionary)
    _promise_at_the_start: Promise = field(default_factory=Promise)

    @property
    def cells(self) -> int:
        """That one worker's table may store. Many workers are likely to be on several machines."""
        return self.room.cells // min(max(self.jobs, 2), 8)

    @property
    def first_work(self) -> int:
        return self.tuning.first_work // self.tuning.growth**3 if self.is_sketching else self.tuning.first_work

    def first_allowance(self, entry: Entry) -> int:
        return self.first_work * len(entry.position.answers) // len(self.problem.answers)

    def sweep_of(self, entry: Entry) -> Sweep:
        if entry not in self.sweeps:
            self.sweeps[entry] = Sweep(self.tuning, entry, len(self.problem.words))
        return self.sweeps[entry]

    def promise_of(self, entry: Entry) -> Promise:
        """Prices hardly change it, so all starts share one."""
        return self._promises.setdefault(entry, Promise()) if entry.position.played else self._promise_at_the_start


class Route(NamedTuple):
    """The way down to an entry."""

    stage: Stage
    steps: tuple[tuple[Entry, Move], ...] = ()


class Task(ABC):
    """Making one claims what it works on, and `finish` lets that go."""

    def __init__(self, desk: Desk, route: Route, entries: Sequence[Entry], allowance: int) -> None:
        self.desk, self.route, self.entries, self.allowance = desk, route, entries, allowance

    @abstractmethod
    def call(self, alarm: Alarm) -> Callable[[], Any] | None:
        """What a worker is to run; None if the ledger alone has to change."""

    @abstractmethod
    def finish(self, result: Any) -> int:
        """Return the work that it took."""


class FollowTask(Task):
    """Give a guess entries for its parts; or bring one that has them up to date."""

    def __init__(self, desk: Desk, route: Route, entry: Entry, guess: int) -> None:
        super().__init__(desk, route, [entry], 0)
        self._entry, self._guess = entry, guess

    def call(self, alarm: Alarm) -> None:
        return None

    def finish(self, result: None) -> int:
        entry, ledger = self._entry, self.desk.ledger
        if move := ledger.fork(entry).followed.get(self._guess):
            ledger.add_up(entry, move)
        else:
            ledger.follow(entry, self._guess)
            entry.effort.entrants += 1
        return 0


class ShareTask(Task):
    """Let a position give way to its guesses."""

    def __init__(self, desk: Desk, route: Route, entry: Entry) -> None:
        super().__init__(desk, route, [entry], 0)

    def call(self, alarm: Alarm) -> None:
        return None

    def finish(self, result: None) -> int:
        (entry,) = self.entries
        entry.effort.is_shared = True
        self.desk.ledger.fork(entry)
        return 0


class AttemptsTask(Task):
    """Several at once, so that no task is tiny."""

    def __init__(self, desk: Desk, route: Route, attempts: dict[Entry, Attempt]) -> None:
        super().__init__(
            desk, route, list(attempts), sum(each.allowance + desk.tuning.least_work for each in attempts.values())
        )
        self._attempts = list(attempts.values())
        desk.busy.update(attempts)

    def call(self, alarm: Alarm) -> Callable[[], list[Result]]:
        return partial(run_attempts, self.desk.problem, self.desk.tuning, self.desk.cells, alarm, self._attempts)

    def finish(self, result: list[Result]) -> int:
        desk, total = self.desk, 0
        desk.busy.difference_update(self.entries)
        for entry, attempt, (findings, reach, needs_polish) in zip(self.entries, self._attempts, result, strict=False):
            for finding in findings:
                desk.ledger.take(entry, finding)
            work = reach.work - attempt.reach.work
            entry.effort.reach = reach
            entry.effort.spent += work
            total += work
            if (
                needs_polish and entry.floor < entry.cost
            ):  # no narrow search could match it, but its parts can be bettered
                desk.ledger.follow(entry, int(entry.best_plan()[0, GUESS]))
        return total


class OrderTask(Task):
    def __init__(self, desk: Desk, route: Route, entry: Entry, pairs: int) -> None:
        super().__init__(desk, route, [entry], WORK_A_PAIR * pairs)
        self._entry, self._pairs, self._promise = entry, pairs, desk.promise_of(entry)
        self._promise.is_busy = True

    def call(self, alarm: Alarm) -> Callable[[], Order | None]:
        return partial(_order_unless_stopped, self.desk.problem, self._entry.position, self._pairs, alarm)

    def finish(self, result: Order | None) -> int:
        promise = self._promise
        promise.is_busy = False
        if result is None:
            return 0
        promise.guesses, promise.pairs, promise.is_complete = result.guesses, self._pairs, bool(result.findings)
        promise.in_tiers = in_tiers(self.desk.problem, result.guesses)
        for finding in result.findings:
            self.desk.ledger.take(self._entry, finding)
        self._entry.effort.spent += WORK_A_PAIR * result.pairs
        return WORK_A_PAIR * result.pairs


def _order_unless_stopped(problem: Problem, position: Position, pairs: int, alarm: Alarm) -> Order | None:
    with suppress(Stopped):
        return order_guesses(problem, position, pairs, alarm.flag)
    return None


class BatchTask(Task):
    def __init__(self, desk: Desk, route: Route, entry: Entry, batch: Batch) -> None:
        super().__init__(desk, route, [entry], batch.in_all)
        self._entry, self._batch, self._sweep = entry, batch, desk.sweep_of(entry)
        self._sweep.is_busy[batch.guesses] = True
        self._charge(self.allowance)

    def _charge(self, work: int) -> None:
        if self._batch.method is explore:
            self._entry.effort.explored += work
        elif self._batch.tariff != self._entry.tariff:
            self._entry.effort.sifted += work
        else:
            self._entry.effort.swept += work

    def call(self, alarm: Alarm) -> Callable[[], Swept]:
        return partial(run_batch, self.desk.problem, alarm, self._batch)

    def finish(self, result: Swept) -> int:
        self._sweep.finish(self._batch, result)
        for finding in result.findings:
            self.desk.ledger.take(self._entry, finding)
        self._charge(result.work - self.allowance)
        self._entry.effort.spent += result.work
        return result.work
