"""Naming a stored game by the start of its key, or by the name that it ships under."""

from .. import InputError, quoted, suggestion
from ..games.game import Game
from .files import SHIPPED, Location
from .finding import databases, list_strategies
from .reader import Reader
from .searches import saved_searches
from .strategy import Strategy, title_of

SHORT_KEY = 8


def shipped_names() -> dict[str, str]:
    """The key for each."""
    return {_name(each): each.key for each in list_strategies(SHIPPED)}


def _name(strategy: Strategy) -> str:
    name = strategy.name if strategy.length else strategy.game
    return name if strategy.mode == "easy" else f"{name}-{strategy.mode}"


def stored_game(key: str, db: Location = None) -> Game:
    """It may have a strategy, or only an unfinished search."""
    names, typed = shipped_names(), str(key).strip().lower()
    start = names.get(typed, typed)
    found: dict[str, Game] = {}
    for path in reversed(databases(db)) if start else ():
        with Reader.open(path) as reader:
            found |= {each.key: each.game for each in saved_searches(reader, start) if each.game}
            strategies = (reader.strategy(whole) for whole in reader.stored_keys() if whole.startswith(start))
            found |= {each.key: reader.game(each) for each in strategies if each}
    if not found:
        hint = suggestion(typed, names) or " `guesstree list` shows the keys."
        raise InputError(f"No stored strategy has a key that starts with {quoted(typed)}.{hint}")
    if len(found) > 1:
        choices = "; ".join(f"{whole[:SHORT_KEY]} ({title_of(game)})" for whole, game in list(found.items())[:5])
        raise InputError(f"{len(found)} keys start with {quoted(typed)}, so give more of it: {choices}.")
    return found.popitem()[1]
