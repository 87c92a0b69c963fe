"""A search from start to finish: resume it, watch it, save it as it goes, and store its tree."""

import logging
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from .. import InputError
from ..db import DamagedStrategy, Location, Reader, Strategy, database_path, key_of
from ..games import Figures, Game
from ..ledger import Contradiction

if TYPE_CHECKING:
    from ..db.writer import Writer
    from .searches import Search
    from .workers import Alarm, Crew

DEFAULT_SECONDS = 120.0
MOST_JOBS = 1024

_log = logging.getLogger(__name__)
_ENDING_SIGNALS = signal.SIGINT, signal.SIGTERM
_SAVE_SECONDS = 2.0
_SHOW_SECONDS = 0.2
_SECONDS_AN_ANSWER = 15e-6  # to replay a tree and write it


class Progress(NamedTuple):
    score: int
    lost: int  # games, or with weights their weight; counted under the `wins` objective only
    lower_bound: int
    openers_left: int  # that are not yet refuted
    seconds: float  # of the time limit that are used
    seconds_to_proof: float | None = None  # a rough estimate, once there is one


class Opener(NamedTuple):
    """`optimal` and `lower_bound` speak of trees with this opener."""

    opener: str
    score: int
    lost: int
    mean: float
    lower_bound: int
    optimal: bool


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM ended a build. Its best tree is stored."""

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
    check_limits(time_limit, jobs)
    path, key = database_path(db), key_of(game)
    with Reader.open(path) as reader, suppress(DamagedStrategy):
        if (stored := reader.strategy(key)) and stored.optimal and reader.tree(stored):
            return stored

    from ..db.writer import Writer
    from .searches import Search

    writer = Writer(path)
    with Reader.open(path) as reader:
        saved = reader.progress(key)
    finishing = _SECONDS_AN_ANSWER * len(game.answers)
    with _crew(max(time_limit - finishing, 0), jobs, scheduler) as (crew, interrupted):
        try:
            search = _carry_on(Search.of(game, crew), key, saved, writer, on_progress)
        except Contradiction as contradiction:
            if not saved:
                raise
            _log.warning("%s The earlier search is dropped.", contradiction)
            writer.drop_progress(key)
            crew.alarm.reset()
            search = _carry_on(Search.of(game, crew), key, {}, writer, on_progress)
        strategy = writer.store(game, search.best_tree(game))
    if interrupted.is_set():
        raise Interrupted(strategy)
    return strategy


def _carry_on(
    search: "Search",
    key: str,
    saved: dict[str, bytes],
    writer: "Writer",
    on_progress: Callable[[Progress], None] | None,
) -> "Search":
    from ..ledger.records import restore, unsaved_records

    def save() -> None:
        if search.ledger.leaders and not search.ledger.is_final():
            writer.save_progress(key, unsaved_records(search.ledger, key))

    if saved:
        _log.info("Carrying on from an earlier search.")
    if unusable := restore(search.ledger, key, saved):
        _log.info("%d of its records are damaged or out of date, so that work is done again.", unusable)
    search.run(_reporter(search, on_progress), _at_intervals(_SAVE_SECONDS, save))
    save()
    return search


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
    check_limits(time_limit, jobs)
    if count < 1:
        raise InputError("Ask for at least one opener.")

    from .searches import Search

    with _crew(time_limit, jobs, scheduler) as (crew, _):
        search = Search.of(game, crew, count)
        search.run(_reporter(search, on_progress))
    openers = []
    for opener, paths, claim in search.solutions():
        figures = Figures.of_paths(paths, game)
        openers.append(Opener(opener, figures.score, figures.lost, figures.mean, claim.bound, claim.optimal))
    return openers, search.ledger.is_final()


def check_limits(time_limit: float, jobs: int | None) -> None:
    if not time_limit >= 0:
        raise InputError("The time limit must be a number of seconds from 0 up, or inf.")
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"The number of jobs must be from 1 to {MOST_JOBS}.")


@contextmanager
def _crew(time_limit: float, jobs: int | None, scheduler: str | None) -> Iterator[tuple["Crew", threading.Event]]:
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


def _reporter(search: "Search", on_progress: Callable[[Progress], None] | None) -> Callable[[], None]:
    def report() -> None:
        if on_progress and search.ledger.leaders:
            (cost, bound, *_), _, left = search.ledger.verdict()
            seconds = search.crew.alarm.elapsed(), search.scheduler.seconds_to_a_proof()
            on_progress(Progress(cost.score, cost.lost, bound, left, *seconds))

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
