"""A search from start to finish: resume it, watch it, save it as it goes, and store its tree."""

import logging
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from .. import InputError
from ..db import Location, Reader, Strategy, database_path, key_of
from ..games import Figures, Game, replay

if TYPE_CHECKING:
    from .driver import Driver
    from .workers import Alarm

DEFAULT_SECONDS = 120.0
MOST_JOBS = 1024

_log = logging.getLogger(__name__)
_SAVE_SECONDS = 2.0
_SHOW_SECONDS = 0.2


class Progress(NamedTuple):
    score: int
    lost: int  # counted under the `wins` objective only
    lower_bound: int
    openers_left: int  # that are not yet refuted
    seconds: float  # of the time limit that are used


class Opener(NamedTuple):
    """`optimal` and `lower_bound` speak of trees with this opener."""

    opener: str
    score: int
    lost: int
    mean: float
    lower_bound: int
    optimal: bool


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a build. Its best tree is stored."""

    def __init__(self, strategy: Strategy) -> None:
        super().__init__()
        self.strategy = strategy


def build(
    game: Game,
    db: Location = None,
    *,
    time_limit: float = DEFAULT_SECONDS,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Strategy:
    """Search until the best tree is proved or the time is up, store it, and return what is stored.

    The first complete tree is always finished. An unfinished search carries on in the next call.
    """
    _check_limits(time_limit, jobs)
    path, key = database_path(db), key_of(game)
    with Reader.open(path) as reader:
        stored, saved = reader.strategy(key), reader.progress(key)
    if stored and stored.optimal:
        return stored

    from ..db.writer import Writer

    writer = Writer(path)
    if saved:
        _log.info("Carrying on from an earlier search.")
    with _searching(game, 1, time_limit, jobs, scheduler) as (driver, alarm, interrupted):
        save = _at_intervals(_SAVE_SECONDS, lambda: writer.save_progress(key, driver.standings.unsaved_records()))
        show = _reporter(driver, alarm, on_progress)

        def tick() -> None:
            show()
            if driver.standings.leaders:
                save()

        driver.run(alarm, saved, tick)
        proved, best = driver.standings.is_final(), driver.solutions()[0]
        if not proved:
            writer.save_progress(key, driver.standings.unsaved_records())
        root, figures = replay(best.paths, game)
        if figures.score != best.score:
            raise AssertionError(f"The search scored its tree {best.score}, but it plays {figures.score}.")
        strategy = writer.store(game, Strategy.of(game, root.guess, figures, driver.best_and_bound()[2], proved), root)
    if interrupted.is_set():
        raise Interrupted(strategy)
    return strategy


def best_openers(
    game: Game,
    count: int = 10,
    *,
    time_limit: float = DEFAULT_SECONDS,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> tuple[list[Opener], bool]:
    """The best first guesses in order, and whether it is proved that no other belongs among them."""
    _check_limits(time_limit, jobs)
    if count < 1:
        raise InputError("Ask for at least one opener.")
    with _searching(game, count, time_limit, jobs, scheduler) as (driver, alarm, _):
        driver.run(alarm, tick=_reporter(driver, alarm, on_progress))
    openers = []
    for each in driver.solutions():
        lost = Figures.of(map(len, each.paths), game.rules).lost
        openers.append(
            Opener(each.opener, each.score, lost, each.score / len(game.answers), each.lower_bound, each.optimal)
        )
    return openers, driver.standings.is_final()


def _check_limits(time_limit: float, jobs: int | None) -> None:
    if not time_limit >= 0:
        raise InputError("The time limit must be a number of seconds from 0 up, or inf.")
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"The number of jobs must be from 1 to {MOST_JOBS}.")


@contextmanager
def _searching(
    game: Game, wanted: int, time_limit: float, jobs: int | None, scheduler: str | None
) -> Iterator[tuple["Driver", "Alarm", threading.Event]]:
    from .cluster import cluster
    from .driver import Driver
    from .problem import Problem
    from .workers import Alarm, threads

    with cluster(scheduler) if scheduler else threads(jobs) as workers:
        alarm = Alarm(time_limit)
        with _ctrl_c_rings(alarm) as interrupted:
            problem = Problem(game.rules, game.guesses, game.answers, game.rules.max_guesses)
            yield Driver(problem, workers, game.opener, wanted), alarm, interrupted


@contextmanager
def _ctrl_c_rings(alarm: "Alarm") -> Iterator[threading.Event]:
    """The first Ctrl-C only ends the search, so that its tree is kept. A second is not caught."""
    interrupted = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield interrupted
        return

    def ring(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        interrupted.set()
        alarm.ring()

    usual = signal.signal(signal.SIGINT, ring)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


def _reporter(driver: "Driver", alarm: "Alarm", on_progress: Callable[[Progress], None] | None) -> Callable[[], None]:
    def report() -> None:
        if on_progress and driver.standings.leaders:
            on_progress(Progress(*driver.best_and_bound(), len(driver.standings.challengers()), alarm.elapsed()))

    return _at_intervals(_SHOW_SECONDS, report)


def _at_intervals(seconds: float, action: Callable[[], None]) -> Callable[[], None]:
    """A function that does `action` when it is due, and lets it take no more than a tenth of the time."""
    due = time.monotonic() + seconds

    def when_due() -> None:
        nonlocal due
        if (began := time.monotonic()) >= due:
            action()
            due = began + max(seconds, 10 * (time.monotonic() - began))

    return when_due
