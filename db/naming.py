"""Naming a stored game: by a name that it was given or ships under, or by the start of its key."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from .. import InputError, quoted, suggestion
from ..games.game import Game
from .files import SHIPPED, Location, database_path
from .finding import databases, list_strategies
from .reader import Reader
from .searches import saved_searches
from .strategy import Strategy

SHORT_KEY = 8
_LONGEST_NAME = 40


def shipped_names() -> dict[str, str]:
    """The key for each."""
    return {_shipped_name(each): each.key for each in list_strategies(SHIPPED)}


def _shipped_name(strategy: Strategy) -> str:
    name = strategy.name if strategy.length else strategy.game
    return name if strategy.mode == "easy" else f"{name}-{strategy.mode}"


def stored_names(db: Location = None) -> dict[str, str]:
    """The key for each name, given or shipped."""
    with Reader.open(database_path(db)) as reader:
        return shipped_names() | reader.names()


def _spelling(typed: object) -> str:
    return unicodedata.normalize("NFC", str(typed).strip().lower())


def new_name(typed: str) -> str:
    """As it is stored. It must fit in a URL and a table, and must not hide another strategy."""
    name = _spelling(typed)
    is_plain = all(unicodedata.category(each)[0] in "LMN" or each in "._-" for each in name)
    if not (is_plain and name[:1].isalnum() and len(name) <= _LONGEST_NAME):
        rule = f"1 to {_LONGEST_NAME} letters, digits, hyphens, underscores and full stops"
        raise InputError(f"{quoted(name)} cannot be a name, which has {rule}, and starts with a letter or digit.")
    if name in shipped_names():
        raise InputError(f"{name} is the name of a strategy that comes with guesstree. Choose another.")
    if len(name) >= SHORT_KEY and re.fullmatch("[0-9a-f]+", name):
        raise InputError(f"{name} could be taken for a key. Choose another name.")
    return name


def whole_key(typed: str, names: Mapping[str, str], keys: Iterable[str]) -> str:
    """The one of `keys` that has that name, or else starts so."""
    name = _spelling(typed)
    found = sorted({key for key in keys if name and key.startswith(names.get(name, name))})
    if not found:
        hint = suggestion(name, names) or " `guesstree list` shows them."
        raise InputError(f"No stored strategy has the name {quoted(name)}, or a key that starts with it.{hint}")
    if len(found) > 1:
        choices = ", ".join(key[:SHORT_KEY] for key in found[:5])
        raise InputError(f"{len(found)} keys start with {quoted(name)}, so give more of it: {choices}.")
    return found[0]


def stored_game(typed: str, db: Location = None) -> Game:
    """It may have a strategy, or only an unfinished search."""
    holders: dict[str, Path] = {}
    for path in reversed(databases(db)):
        with Reader.open(path) as reader:
            searched = [re.split("[ /]", key)[0] for key in reader.progress_keys()]
            holders |= dict.fromkeys([*searched, *reader.stored_keys()], path)
    key = whole_key(typed, stored_names(db), holders)
    with Reader.open(holders[key]) as reader:
        if strategy := reader.strategy(key):
            return reader.game(strategy)
        for search in saved_searches(reader, key):
            if search.game:
                return search.game
    raise InputError(f"The unfinished search {key[:SHORT_KEY]} does not record its game. Name that by its options.")
