"""The strategies for the same list at other lengths and in other modes. A name proves nothing, so content decides."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .. import InputError
from ..db import Location, Strategy, databases
from ..db.finding import answering, game_fields, located
from ..games import Game, load_games


def family_of(game: Game, strategy: Strategy, db: Location) -> list[Strategy]:
    """One for each length and mode, in order."""
    rules = game.rules
    stored = located(databases(db), game=rules.game, max_guesses=rules.max_guesses, objective=rules.objective)
    lengths = sorted({each.strategy.length for each in stored if each.strategy.length} - {game.length})
    family = {}
    for relative in [game, *_at_lengths(game, lengths)]:
        for mode in rules.variant.modes:
            fields = game_fields(relative) | {"mode": mode}
            for best in answering((each for each in stored if game_fields(each.strategy) == fields), game.opener)[:1]:
                family[relative.length or 0, mode] = best.strategy
    family[strategy.length or 0, strategy.mode] = strategy
    return [family[place] for place in sorted(family)]


def _at_lengths(game: Game, lengths: list[int]) -> list[Game]:
    if game.origin and lengths and not game.opening:
        with suppress(InputError), _no_notes():
            return load_games(game.origin.words, **{**game.origin.options, "length": lengths})
    return []


@contextmanager
def _no_notes() -> Iterator[None]:
    """The user has had them already."""
    log = logging.getLogger("guesstree.games")
    level = log.level
    log.setLevel(logging.WARNING)
    try:
        yield
    finally:
        log.setLevel(level)
