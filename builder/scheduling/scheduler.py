"""Keeping every worker on the queue's best task, until the stages are settled or the time is up."""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from ...ledger import UNBOUNDED
from ...ledger.entries import Entry
from ..workers.alarm import Alarm
from ..workers.crew import Crew
from .queue import Queue
from .stages import Stage, Stages
from .tasks import Desk, Task

_GRACE_SECONDS = 2  # for tasks to hand in what they have, once they are told to stop


class Scheduler:
    """The trees that a stage needs are always finished.

    If it `is_punctual` they are sketched once the time is up. Otherwise the first has its full allowance.
    """

    def __init__(self, desk: Desk, stages: Stages, crew: Crew, alarm: Alarm, is_punctual: bool) -> None:
        self._desk, self._stages, self._crew, self._alarm, self._is_punctual = desk, stages, crew, alarm, is_punctual
        self._in_time = Alarm(alarm.left())
        self._to_the_end = Alarm()  # for work that the time limit must not stop
        self._running: dict[Future[Any], Task] = {}
        self._spent = Counter[Entry]()  # in this run, by a stage's start

    def run(self, watch: Callable[[], None]) -> None:
        """`watch` is called often, whenever the ledger may be read."""
        try:
            while stages := self._open_stages():
                if not self._hand_out(stages):
                    self._collect()
                watch()
            self._stop()
            give_up = time.monotonic() + _GRACE_SECONDS
            while self._running and time.monotonic() < give_up:
                self._collect()
        finally:
            self._stop()
            for future in self._running:
                future.cancel()
        self._desk.ledger.add_up_everything()

    def _open_stages(self) -> list[Stage]:
        stages = self._stages.open()
        if not self._alarm.has_rung():
            return stages
        if not self._in_time.flag[0]:
            self._crew.stop(self._in_time)
        return [stage for stage in stages if stage.question.trees() < stage.trees_needed]

    def _stop(self) -> None:
        for alarm in self._in_time, self._to_the_end:
            if self._running and not alarm.flag[0]:
                self._crew.stop(alarm)

    def _hand_out(self, stages: list[Stage]) -> bool:
        """Keep a task in hand beyond those that run. Stop at one that needs no worker, and tell if there was one."""
        desk, is_late = self._desk, bool(self._in_time.flag[0])
        is_patient = not self._is_punctual and not self._stages.has_a_tree()
        alarm = self._to_the_end if is_late or is_patient else self._in_time
        desk.jobs = self._crew.jobs
        desk.seconds_left = self._alarm.left()
        desk.is_sketching = is_late and not is_patient
        while len(self._running) <= desk.jobs:
            if not (task := Queue(desk).next_task({stage: self._spent[stage.question.start] for stage in stages})):
                break
            self._charge(task, task.allowance)
            if call := task.call(alarm):
                self._running[self._crew.start(call)] = task
            else:
                self._finish(task, None)
                return True
        desk.has_idle_workers = len(self._running) < desk.jobs
        return False

    def _collect(self) -> None:
        if not self._running:
            raise AssertionError("The search has work left, but no task.")
        for future in self._crew.finished(self._running):
            self._finish(self._running.pop(future), future.result())

    def _charge(self, task: Task, work: int) -> None:
        self._spent[task.route.stage.question.start] += work
        for entry, move in task.route.steps:
            entry.effort.spent += work
            move.spent += work

    def _finish(self, task: Task, result: Any) -> None:
        """Carry what it found up to the start."""
        self._charge(task, task.finish(result) - task.allowance)
        for entry in task.entries:
            self._tidy(entry, task.route.stage)
        for entry, move in reversed(task.route.steps):
            had_no_tree = move.cost == UNBOUNDED
            self._desk.ledger.add_up(entry, move)
            if had_no_tree and move.cost < UNBOUNDED:
                entry.effort.first_tree_work = move.spent
            self._tidy(entry, task.route.stage)

    def _tidy(self, entry: Entry, stage: Stage) -> None:
        ledger, start, wanted, ceiling = stage.question
        if entry is start:
            ledger.tidy(entry, wanted, ceiling, self._stages.trees_needed)
        elif entry.fork:
            ledger.tidy(entry)
