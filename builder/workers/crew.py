"""Handing tasks to workers, and taking their results as they come."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from ... import GuesstreeError
from .alarm import Alarm
from .cores import cores

Label = TypeVar("Label")
Result = TypeVar("Result")

_POLL_SECONDS = 0.02


class Crew:
    """Workers behind an executor."""

    def __init__(self, executor: Executor, jobs: int) -> None:
        self._executor = executor
        self.jobs = jobs  # how many tasks can run at once just now

    def start(self, task: Callable[[], Result]) -> Future[Result]:
        try:
            return self._executor.submit(task)
        except RuntimeError as error:
            raise GuesstreeError(f"The system refused a worker ({error}). Ask for fewer with --jobs.") from None

    def finished(self, running: Iterable[Future[Any]]) -> set[Future[Any]]:
        """Wait for some of them, but only briefly."""
        return wait(running, _POLL_SECONDS, FIRST_COMPLETED).done

    def stop(self, alarm: Alarm) -> None:
        """End the tasks that watch the alarm, wherever they run."""
        alarm.ring()

    def run(self, tasks: Iterable[tuple[Label, Callable[[], Result]]], alarm: Alarm) -> Iterator[tuple[Label, Result]]:
        """All of a fixed series of tasks, which watch the alarm."""
        waiting = iter(tasks)
        running: dict[Future[Result], Label] = {}
        try:
            while True:
                for label, task in itertools.islice(waiting, max(2 * self.jobs - len(running), 0)):
                    running[self.start(task)] = label
                if not running:
                    return
                for future in self.finished(running):
                    yield running.pop(future), future.result()
        finally:
            if running:
                self.stop(alarm)
                for future in running:
                    future.cancel()


@contextmanager
def threads(jobs: int | None = None) -> Iterator[Crew]:
    """Workers in this process; by default one for each core that it may use."""
    count = jobs or cores()
    with ThreadPoolExecutor(count) as executor:
        yield Crew(executor, count)
