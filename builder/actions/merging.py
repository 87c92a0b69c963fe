"""Taking from other databases whatever is better than what is stored."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ... import InputError, user_path
from ...db import Location, Reader, Stored, database_path, list_strategies
from ...db.naming import SHORT_KEY, stored_names
from ...db.rankings import ranking_in
from ...db.searches import BUILD, Records, saved_records, saved_searches
from ...db.strategy import Strategy, key_of, title_of
from ...games import Game
from .building import carry_on, is_proved
from .saving import SavedSearch
from .stored import check_figures

if TYPE_CHECKING:
    from ...db.writer import Writer

_log = logging.getLogger(__name__)


class _Offer(NamedTuple):
    game: Game
    stored: Stored | None
    built: str | None
    searches: dict[str, Records]  # by task
    finished: set[str]  # those tasks that are


def merge(files: Iterable[str | Path], db: Location = None) -> list[Strategy]:
    """Take in trees, bounds and unfinished searches. Return what is now stored for each game that the files have.

    Each tree is replayed, and nothing is written unless all of them pass. Bounds are taken on trust.
    """
    path, names = database_path(db), [files] if isinstance(files, str | Path) else files
    sources = list(map(user_path, names))
    for source in sources:
        if not source.is_file():
            raise InputError(f"{source} is not a file, so it cannot be merged.")
    offers = [offer for source in sources for offer in _offers(source)]

    from ...db.writer import Writer

    writer = Writer(path)
    for offer in offers:
        if offer.stored:
            writer.store(offer.game, offer.stored, offer.built)
        _take_searches(offer, path)
    for source in sources:
        _take_names_and_rankings(source, path, writer)
    stored = {each.key: each for each in list_strategies(path)}
    return [stored[key] for key in dict.fromkeys(key_of(offer.game) for offer in offers) if key in stored]


def _offers(source: Path) -> Iterator[_Offer]:
    with Reader.open(source) as reader:
        trees = {each.key: Stored(each, reader.tree(each)) for each in reader.strategies()}
        searches, dates = saved_searches(reader), reader.dates()
        games = {each.key: each.game for each in searches if each.game}
        games |= {key: reader.game(stored.strategy) for key, stored in trees.items()}
        records = {each[:2]: saved_records(reader, each.key + each.task) for each in searches}
    for key, game in games.items():
        try:
            if key != key_of(game):
                raise InputError("it is stored under another game's key")
            stored = check_figures(game, trees[key]) if key in trees else None
        except InputError as fault:
            cause = f"{source} has a faulty tree for {title_of(game)}: {fault}"
            raise InputError(f"Nothing was merged, since {cause}.") from None
        own = {task: each for (owner, task), each in records.items() if owner == key}
        finished = {each.task for each in searches if each.key == key and each.is_finished}
        yield _Offer(game, stored, dates.get(key), own, finished)


def _take_names_and_rankings(source: Path, path: Path, writer: "Writer") -> None:
    with Reader.open(source) as reader:
        names, rankings = reader.names(), {key: ranking_in(reader, key) for key in reader.ranking_records()}
    for key, ranking in rankings.items():
        if ranking:
            writer.store_ranking(key, ranking)
    taken = stored_names(path)
    for name, key in names.items():
        if name not in taken:
            writer.give_name(name, key)
        elif taken[name] != key:
            _log.info(
                "The name %s is in use here, so %s's strategy has only its key, %s.", name, source, key[:SHORT_KEY]
            )


def _take_searches(offer: _Offer, path: Path) -> None:
    """Their floors and ours may prove more than either."""
    game = offer.game
    for task, theirs in offer.searches.items():
        ours, is_finished = SavedSearch(path, game, task, [theirs]), task in offer.finished
        if task == BUILD and (ours.records or not offer.stored):
            carry_on(game, path, [theirs], time_limit=0)
        elif ours.records:
            from ...ledger.book import Ledger
            from ..tables.problem import Problem

            problem = Problem.of(game)
            ours.restore(
                ledger := Ledger(problem, game.rules.tariff, game.rules.max_guesses, problem.index_of(game.opening))
            )
            ours.save(ledger, is_finished)
        elif not (task == BUILD and is_proved(game, path)):
            ours.copy(theirs, is_finished)
