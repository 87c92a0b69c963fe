"""Where tasks run: threads of this process or a Dask cluster, behind one interface."""

import math
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np

from .kernels.compiler import clock
from .running import cores

Label = TypeVar("Label")
Result = TypeVar("Result")

_POLL_SECONDS = 0.05
_FADING = 0.7
_LEAST_SECONDS = 0.01
_USUAL_RATE = 3e8  # work a second on one core, until it has been measured
_GRACE_SECONDS = 2  # for tasks to hand in what they have, once the alarm has rung


class Alarm:
    """Rings at the time limit, on demand, or when an `outer` one does. Kernels watch `flag`."""

    def __init__(self, seconds: float = math.inf, outer: "Alarm | None" = None) -> None:
        self.flag, self._outer = np.zeros(1, np.uint8), outer
        self._start = clock()
        self._deadline = self._start + seconds

    def elapsed(self) -> float:
        return clock() - self._start

    def left(self) -> float:
        return self._deadline - clock()

    def is_near(self) -> bool:
        """Whether less than a quarter of the time is left."""
        return 3 * self.left() < self.elapsed()

    def ring(self) -> None:
        self.flag[0] = 1

    def reset(self) -> None:
        self.flag[0] = 0

    def has_rung(self) -> bool:
        if clock() >= self._deadline or (self._outer and self._outer.has_rung()):
            self.ring()
        return bool(self.flag[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return _remote_alarm, (self.left(),)


def _remote_alarm(seconds: float) -> Alarm:
    """On another machine nothing polls the alarm, so a timer rings it."""
    alarm = Alarm()
    if seconds < threading.TIMEOUT_MAX:
        timer = threading.Timer(seconds, alarm.flag.fill, [1])
        timer.daemon = True
        timer.start()
        weakref.finalize(alarm, timer.cancel)
    return alarm


class Workers(NamedTuple):
    executor: Executor
    jobs: Callable[[], int]  # how many tasks can run at once just now


@dataclass
class Crew:
    """Workers with a deadline. The `watchers` are called often, whenever the ledger may be read."""

    workers: Workers
    alarm: Alarm
    watchers: list[Callable[[], None]] = field(default_factory=list)
    _recent_work: float = 0.0
    _recent_seconds: float = 0.0

    @property
    def jobs(self) -> int:
        return self.workers.jobs()

    def work_a_second(self) -> float:
        return (self._recent_work + _USUAL_RATE * self.jobs * _LEAST_SECONDS) / (self._recent_seconds + _LEAST_SECONDS)

    def count_work(self, work: int) -> None:
        """Of the tasks just run. A unit's time depends on the kind of work, so the past fades."""
        self._recent_work, self._recent_seconds = _FADING * (self._recent_work + work), _FADING * self._recent_seconds

    def run(
        self, tasks: Iterable[tuple[Label, Callable[[], Result]]], alarm: Alarm | None = None
    ) -> Iterator[tuple[Label, Result]]:
        """Yield results as they come. Tasks are drawn late, so each can use what earlier ones found."""
        alarm, waiting, jobs, give_up, began = alarm or self.alarm, iter(tasks), self.jobs, math.inf, clock()
        running: dict[Future[Result], Label] = {}
        try:
            while time.monotonic() < give_up:
                if alarm.has_rung():
                    give_up = min(give_up, time.monotonic() + _GRACE_SECONDS)
                while len(running) < 2 * jobs and give_up == math.inf and (task := next(waiting, None)):
                    running[self.workers.executor.submit(task[1])] = task[0]
                if not running:
                    return
                if not (done := wait(running, _POLL_SECONDS, FIRST_COMPLETED).done):
                    jobs = self.jobs  # workers may have come or gone
                for future in done:
                    yield running.pop(future), future.result()
                for watch in self.watchers:
                    watch()
        finally:
            self._recent_seconds += clock() - began
            if running:
                alarm.ring()
                for future in running:
                    future.cancel()


@contextmanager
def threads(jobs: int | None = None) -> Iterator[Workers]:
    """Workers in this process; by default one for each core that it may use."""
    count = jobs or cores()
    with ThreadPoolExecutor(count) as executor:
        yield Workers(executor, lambda: count)


class _ThisThread(Executor):
    def submit(self, task: Callable[..., Result], /, *args: Any, **keywords: Any) -> Future[Result]:
        future = Future[Result]()
        future.set_result(task(*args, **keywords))
        return future


ALONE = Workers(_ThisThread(), lambda: 1)  # for a search that is itself a task
