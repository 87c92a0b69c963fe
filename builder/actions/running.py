"""What every long search needs around it: limits, workers, Ctrl-C and progress."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from ... import InputError

if TYPE_CHECKING:
    from ..scheduling.search import Search
    from ..workers.alarm import Alarm
    from ..workers.crew import Crew

DEFAULT_SECONDS = 120.0
MOST_JOBS = 1024
SAVE_SECONDS, SHOW_SECONDS = 2.0, 0.2

_ENDING_SIGNALS = signal.SIGINT, signal.SIGTERM


class Gains(NamedTuple):
    """Since a search had its first tree, or carried on."""

    games_saved: int = 0  # or with a deadline, guesses off the longest game
    score: int = 0  # off the best tree's
    lower_bound: int = 0
    opener_bound: int = 0
    openers: int = 0  # that are ruled out
    openers_bounded: int = 0  # whose own bounds have risen, on the score or on the lost games


class Progress(NamedTuple):
    score: int
    lost: int  # games, or with weights their weight; counted under the `wins` objective
    lower_bound: int
    openers_left: int  # that are not yet refuted
    seconds: float  # of the time limit that are used
    seconds_to_proof: float | None = None  # a rough estimate, once there is one
    deadline: int | None = None  # under the `worst` objective, the best tree's longest game
    gains: Gains = Gains()


def reporter(search: "Search", alarm: "Alarm", on_progress: Callable[[Progress], None] | None) -> Callable[[], None]:
    """A function that tells `on_progress` how the search stands."""
    first = search.stages.verdict() if search.stages.has_a_tree() else None
    first_floors = search.opener_floors()

    def report() -> None:
        nonlocal first
        if on_progress is None or not search.stages.has_a_tree():
            return
        now = search.stages.verdict()
        first = first or now
        (foremost, score, _), before = now.overall.cost, first.overall.cost
        changes = (
            before.foremost - foremost,
            before.score - score,
            now.overall.bound - first.overall.bound,
            now.opener.bound - first.opener.bound,
            first.openers_left - now.openers_left,
            int((search.opener_floors() > first_floors).sum()),
        )
        gains = Gains(*(max(change, 0) for change in changes))
        lost, deadline = (0, foremost) if search.problem.rules.aim.has_deadline else (foremost, None)
        seconds = alarm.elapsed(), search.seconds_to_a_proof()
        on_progress(Progress(score, lost, now.overall.bound, now.openers_left, *seconds, deadline, gains))

    return report


def check_limits(time_limit: float, jobs: int | None) -> None:
    if not time_limit >= 0:
        raise InputError("The time limit must be a number of seconds from 0 up, or inf.")
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"The number of jobs must be from 1 to {MOST_JOBS}.")


@contextmanager
def crew_for(
    time_limit: float, jobs: int | None, scheduler: str | None
) -> Iterator[tuple["Crew", "Alarm", threading.Event]]:
    """Workers, the alarm for their time limit, and an event that is set if Ctrl-C rings it."""
    from ..workers.alarm import Alarm
    from ..workers.cluster import cluster
    from ..workers.crew import threads

    with cluster(scheduler, time_limit) if scheduler else threads(jobs) as crew:
        alarm = Alarm(time_limit)
        with _ctrl_c_rings(alarm) as interrupted:
            yield crew, alarm, interrupted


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
