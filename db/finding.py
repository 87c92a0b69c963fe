"""The one rule for which stored tree answers, for every command, the agents and the service."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..games.game import Game
from ..games.tree import Node
from ..games.variant import Turn
from .files import SHIPPED, WAIT_SECONDS, Location, database_path, revision
from .reader import Reader
from .strategy import Stored, Strategy

Part = TypeVar("Part")


class Located(NamedTuple):
    path: Path
    strategy: Strategy


def list_strategies(db: Location = None) -> list[Strategy]:
    with Reader.open(database_path(db)) as reader:
        return reader.strategies()


def databases(db: Location) -> tuple[Path, Path]:
    """The user's, and the one that ships with the package."""
    return database_path(db), SHIPPED


def located(paths: Iterable[Path], wait: float = WAIT_SECONDS, **wanted: object) -> list[Located]:
    """The strategies in those databases whose fields have the wanted values."""
    found = []
    for path in paths:
        if path == SHIPPED:
            found += _shipped(revision(path), **wanted)
        else:
            with Reader.open(path, wait) as reader:
                found += [Located(path, strategy) for strategy in reader.strategies(**wanted)]
    return found


@lru_cache(maxsize=64)
def _shipped(_revision: object, **wanted: object) -> list[Located]:
    """Opening that file is a third of a lookup, so what it has is remembered."""
    with Reader.open(SHIPPED) as reader:
        return [Located(SHIPPED, strategy) for strategy in reader.strategies(**wanted)]


def game_fields(of: Game | Strategy) -> dict[str, object]:
    """What all strategies for one game have in common, whatever their first guesses."""
    names = "answers_id", "guesses_id", "weights_id", "long_opening"
    return vars(of.rules) | {name: getattr(of, name) for name in names}


def answering(strategies: Iterable[Located], opener: str | None) -> list[Located]:
    """Of one game's strategies, those that may answer for play that starts with `opener`, best first.

    Until an opener is chosen, only a tree that was free to choose its own may answer. The better tree comes
    first, then the one with more proved, then the user's own.
    """

    def preference(each: Located) -> tuple[object, ...]:
        claim = each.strategy.verdict.opener if opener else each.strategy.verdict.overall
        return claim.cost, not claim.optimal, -claim.bound, each.path == SHIPPED, not each.strategy.fixed_opener

    fitting = (
        each for each in strategies if (each.strategy.opener == opener if opener else not each.strategy.fixed_opener)
    )
    return sorted(fitting, key=preference)


def first_guess(game: Game, history: Sequence[Turn]) -> str | None:
    return history[0].guess if history else game.opener


def read_first(
    choices: Iterable[Located], read: Callable[[Reader, Strategy], Part | None], wait: float = WAIT_SECONDS
) -> tuple[Strategy, Part] | None:
    """From the first of the choices that has anything to read."""
    for path, chosen in choices:
        with Reader.open(path, wait) as reader:
            # A build may just have bettered it.
            if (strategy := reader.strategy(chosen.key)) and (part := read(reader, strategy)):
                return strategy, part
    return None


def _choices(game: Game, db: Location, opener: str | None) -> list[Located]:
    return answering(located(databases(db), WAIT_SECONDS, **game_fields(game)), opener)


def stored_node(game: Game, history: Sequence[Turn], db: Location = None) -> tuple[Strategy, Node] | None:
    """From the first tree that the game is still on."""
    choices = _choices(game, db, first_guess(game, history))
    return read_first(choices, lambda reader, strategy: reader.node(strategy, history))


def stored_tree(game: Game, db: Location = None) -> Stored | None:
    found = read_first(_choices(game, db, game.opener), lambda reader, strategy: reader.tree(strategy))
    return Stored(*found) if found else None


def stored_subtree(game: Game, history: Sequence[Turn], db: Location = None) -> Node | None:
    """As `stored_node`, with all that is below it."""
    choices = _choices(game, db, first_guess(game, history))
    found = read_first(choices, lambda reader, strategy: reader.tree(strategy).follow(history))
    return found[1] if found else None


def source_of(game: Game, db: Location = None) -> Path:
    """The database whose tree answers for a game that has one."""
    return _choices(game, db, game.opener)[0].path
