"""A search from start to finish: resume it, watch it, save it as it goes, and store its tree."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ...db import DamagedStrategy, Location, Reader, Strategy, database_path, key_of
from ...db.lending import playable_trees
from ...db.naming import SHORT_KEY, new_name, stored_names
from ...db.searches import BUILD, Records
from ...games import Game
from ...ledger import Contradiction
from .running import DEFAULT_SECONDS, Progress, check_limits, crew_for
from .saving import SavedSearch

_log = logging.getLogger(__name__)
_SECONDS_AN_ANSWER = 15e-6  # to replay a tree and write it


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM ended a build. Its best tree is stored."""

    def __init__(self, strategy: Strategy) -> None:
        super().__init__()
        self.strategy = strategy


def build(
    game: Game,
    db: Location = None,
    *,
    name: str | None = None,
    time_limit: float = DEFAULT_SECONDS,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Strategy:
    """Search until the best tree is proved or the time is up, store it, and return what is stored.

    The first complete tree is always finished. An unfinished search carries on in the next call.
    The strategy takes over the `name` from any other that has it.
    """
    check_limits(time_limit, jobs)
    path = database_path(db)
    if name is not None:
        name = new_name(name)
    try:
        strategy = carry_on(game, path, (), time_limit, jobs, scheduler, on_progress)
    except Interrupted as interruption:
        _give_name(path, name, interruption.strategy)
        raise
    _give_name(path, name, strategy)
    return strategy


def _give_name(path: Path, name: str | None, strategy: Strategy) -> None:
    if name is None:
        return

    from ...db.writer import Writer

    earlier = stored_names(path).get(name, strategy.key)
    Writer(path).give_name(name, strategy.key)
    if earlier != strategy.key:
        _log.info("%s now names this strategy. The earlier one stays, under the key %s.", name, earlier[:SHORT_KEY])


def is_proved(game: Game, db: Location = None) -> bool:
    with Reader.open(database_path(db)) as reader, suppress(DamagedStrategy):
        return any(each.optimal for each in reader.strategies(key=key_of(game)))
    return False


def carry_on(
    game: Game,
    path: Path,
    others: Sequence[Records],
    time_limit: float,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Strategy:
    """A build that also takes in what `others` have saved of the same search."""
    held = None
    with Reader.open(path) as reader, suppress(DamagedStrategy):
        held = reader.strategy(key_of(game))
        if held and held.optimal and reader.tree(held):  # reading the tree finds any damage
            return held

    from ...ledger.records import take_worst_bound
    from ..scheduling.search import Outcome, Search
    from ..tables.problem import Problem
    from .replaying import best_tree

    saved = SavedSearch(path, game, BUILD, others)
    writer = saved.writer  # a database that cannot be written should fail before the search
    seconds = max(time_limit - _SECONDS_AN_ANSWER * len(game.answers), 0)
    with crew_for(seconds, jobs, scheduler) as (crew, alarm, interrupted):
        problem, trees = Problem.of(game), playable_trees(game, (), game.answers, path)

        def searched(held: Strategy | None) -> Outcome:
            search = Search(problem, game.rules.max_guesses, game.opening)
            search.lend(trees)
            if held:
                take_worst_bound(search.ledger, held.verdict)
            saved.carry_on(search, crew, alarm, on_progress)
            return search.outcome()

        try:
            outcome = searched(held)
        except Contradiction as contradiction:
            if not (saved.was_found or held):
                raise
            _log.warning("%s The earlier search is dropped.", contradiction)
            saved.drop()
            outcome = searched(None)
        strategy = writer.store(game, best_tree(game, problem, outcome))
    if interrupted.is_set():
        raise Interrupted(strategy)
    return strategy
