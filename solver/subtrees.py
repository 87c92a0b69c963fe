"""The whole tree for the rest of a game."""

from collections.abc import Iterable
from dataclasses import replace

from .. import InputError
from ..db import Location
from ..db.finding import stored_subtree
from ..db.misses import require_strategy
from ..games import Game, Node, replay
from ..games.typed import as_turns
from .advice import LIVE_SECONDS, Advice, best_play, live_summary, solved
from .situations import situation_after


def tree_after(
    game: Game, turns: Iterable[tuple[str, str]] = (), db: Location = None, time_limit: float = LIVE_SECONDS
) -> tuple[Node, Advice | None]:
    """From a stored tree; or if the turns have left those, from a live search, with what is proved of it."""
    if not (history := as_turns(game, turns)):
        return require_strategy(game, db).tree, None
    if solved(game, history):
        raise InputError("That game is won, so no tree is left.")
    if node := stored_subtree(game, history, db):
        return node, None
    situation = situation_after(game, history).with_stored_trees(game, history, db)
    paths, claim = best_play(situation, time_limit, None, game.fixed_after(history))
    rest = Game(replace(game.rules, mode="easy"), tuple(situation.answers), game.guesses)
    return replay(paths, rest)[0], live_summary(situation, paths, claim)
