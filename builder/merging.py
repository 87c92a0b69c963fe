"""Taking from other databases whatever is better than what is stored."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from .. import InputError, user_path
from ..db import Location, Reader, Stored, database_path, list_strategies
from ..db.searches import BUILD, EVERY_OPENER, Records, saved_records, saved_searches
from ..db.strategy import Strategy, key_of, title_of
from ..games import Game
from .building import carry_on, is_proved
from .saving import SavedSearch
from .standings import read_standings, sealed
from .stored import check_figures


class _Offer(NamedTuple):
    game: Game
    stored: Stored | None
    searches: dict[str, Records]  # by task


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

    from ..db.writer import Writer

    writer = Writer(path)
    for offer in offers:
        if offer.stored:
            writer.store(offer.game, offer.stored)
        _take_searches(offer, path)
    stored = {each.key: each for each in list_strategies(path)}
    return [stored[key] for key in dict.fromkeys(key_of(offer.game) for offer in offers) if key in stored]


def _offers(source: Path) -> Iterator[_Offer]:
    with Reader.open(source) as reader:
        trees = {each.key: Stored(each, reader.tree(each)) for each in reader.strategies()}
        searches = saved_searches(reader)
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
        yield _Offer(game, stored, {task: each for (owner, task), each in records.items() if owner == key})


def _take_searches(offer: _Offer, path: Path) -> None:
    game, stored, searches = offer
    for task, theirs in searches.items():
        ours = SavedSearch(path, game, task, [theirs])
        if task == BUILD and (ours.records or not stored):  # their floors and ours may prove more than either
            carry_on(game, path, [theirs], time_limit=0)
        elif task == EVERY_OPENER:
            ours.save(sealed(ours.key, read_standings(ours.key, game, ours.records, theirs)))
        elif not ours.records and not (task == BUILD and is_proved(game, path)):
            ours.save(theirs)
