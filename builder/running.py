"""What every long search needs around it: limits, workers, Ctrl-C and progress."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from .. import InputError

if TYPE_CHECKING:
    from .workers import Alarm, Crew

DEFAULT_SECONDS = 120.0
MOST_JOBS = 1024
SAVE_SECONDS, SHOW_SECONDS = 2.0, 0.2

_ENDING_SIGNALS = signal.SIGINT, signal.SIGTERM


class Progress(NamedTuple):
    score: int
    lost: int  # games, or with weights their weight; counted under the `wins` objective, or past a `deadline`
    lower_bound: int
    openers_left: int  # that are not yet refuted
    seconds: float  # of the time limit that are used
    seconds_to_proof: float | None = None  # a rough estimate, once there is one
    deadline: int | None = None  # under the `worst` objective, the guesses that are being tried for


def cores() -> int:
    """That this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_limits(time_limit: float, jobs: int | None) -> None:
    if not time_limit >= 0:
        raise InputError("The time limit must be a number of seconds from 0 up, or inf.")
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"The number of jobs must be from 1 to {MOST_JOBS}.")


@contextmanager
def crew_for(time_limit: float, jobs: int | None, scheduler: str | None) -> Iterator[tuple["Crew", threading.Event]]:
    from .cluster import cluster
    from .workers import Alarm, Crew, threads

    with cluster(scheduler, time_limit) if scheduler else threads(jobs) as workers:
        alarm = Alarm(time_limit)
        with _ctrl_c_rings(alarm) as interrupted:
            yield Crew(workers, alarm), interrupted


@contextmanager
def _ctrl_c_rings(alarm: "Alarm") -> Iterator[threading.Event]:
    """The first Ctrl-C or SIGTERM only ends the search, so that its tree is kept. A second is not caught."""
    interrupted = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield interrupted
        return

    def ring(*_: object) -> None:
        for number in _ENDING_SIGNALS:
            signal.signal(number, signal.default_int_handler)
        interrupted.set()
        alarm.ring()

    usual = {number: signal.signal(number, ring) for number in _ENDING_SIGNALS}
    try:
        yield interrupted
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def at_intervals(seconds: float, action: Callable[[], None]) -> Callable[[], None]:
    """A function that does `action` when it is due, and lets it take no more than a tenth of the time."""
    due = time.monotonic() + seconds

    def when_due() -> None:
        nonlocal due
        if (began := time.monotonic()) >= due:
            action()
            due = began + max(seconds, 10 * (time.monotonic() - began))

    return when_due
