"""Finding a game's strategy, in the user's database and among those that ship with the package."""

from pathlib import Path
from typing import NamedTuple

from .. import InputError
from ..games import Game, Node
from .files import SHIPPED, Location, database_path
from .reader import Reader
from .strategy import Strategy


class Stored(NamedTuple):
    strategy: Strategy
    tree: Node


def list_strategies(db: Location = None) -> list[Strategy]:
    with Reader.open(database_path(db)) as reader:
        return reader.strategies()


def shelves(db: Location) -> tuple[Path, Path]:
    """The databases to look in, in order."""
    return database_path(db), SHIPPED


def find_strategies(reader: Reader, game: Game, opener: str | None) -> list[Strategy]:
    """The strategies for the game's rules and lists that start with `opener`; with None, the free one."""
    return [
        strategy
        for strategy in reader.strategies()
        if (strategy.rules, strategy.answers_id, strategy.guesses_id) == (game.rules, game.answers_id, game.guesses_id)
        and (strategy.opener == opener if opener else not strategy.fixed_opener)
    ]


def stored_tree(game: Game, db: Location = None) -> Stored | None:
    """The user's own tree for the game, else a shipped one."""
    for path in shelves(db):
        with Reader.open(path) as reader:
            if found := find_strategies(reader, game, game.opener):
                best = min(found, key=lambda strategy: (strategy.rank, not strategy.fixed_opener))
                return Stored(best, reader.tree(best))
    return None


def require_strategy(game: Game, db: Location = None) -> Stored:
    if stored := stored_tree(game, db):
        return stored
    near = [strategy.title for strategy in list_strategies(db) if strategy.answers_id == game.answers_id]
    hint = f" For these answers there is: {'; '.join(near)}." if near else ""
    raise InputError(f"No strategy is stored for this game. Run `guesstree build` with the same options.{hint}")
