"""Stored trees that could play a game which they were not built for. A search starts from them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from ..games import Game, Node, Turn
from ..games.tree import Path
from .files import DamagedStrategy, Location
from .finding import databases
from .reader import Reader
from .strategy import Strategy


def playable_trees(game: Game, history: Sequence[Turn], answers: Collection[str], db: Location) -> list[list[Path]]:
    """Each legal way to find those answers after those turns that a tree for the same words has, as paths."""
    wanted, trees = frozenset(answers), []
    for node in _nodes_reached(game, history, db):
        paths = list(_legal_paths(game, node, tuple(history), wanted))
        if len(paths) == len(wanted):
            trees.append([path[len(history) :] for path in paths])
    return trees


def _nodes_reached(game: Game, history: Sequence[Turn], db: Location) -> list[Node]:
    nodes = []
    for path in databases(db):
        with Reader.open(path) as reader:
            for key in reader.stored_keys():
                with suppress(DamagedStrategy):  # it is reported where it is asked for by name
                    strategy = reader.strategy(key)
                    if strategy and _shares_words(game, strategy) and reader.node(strategy, history):
                        nodes.append(reader.tree(strategy).follow(history))
    return [node for node in nodes if node]


def _shares_words(game: Game, strategy: Strategy) -> bool:
    same_feedback = (strategy.game, strategy.fold) == (game.rules.game, game.rules.fold)
    return same_feedback and (strategy.answers_id == game.answers_id or strategy.guesses_id == game.guesses_id)


def _legal_paths(game: Game, root: Node, history: tuple[Turn, ...], answers: Collection[str]) -> Iterator[Path]:
    """The whole games that end on one of the answers, and keep to the game's words, mode and opening."""
    stack = [(history, root)]
    while stack:
        turns, node = stack.pop()
        fixed = game.fixed_after(turns)
        if node.guess not in game.allowed or (fixed and node.guess != fixed[0]):
            continue
        if game.rules.allows(node.guess, turns):
            if node.guess in answers and node.may_win:
                yield [*(turn.guess for turn in turns), node.guess]
            stack += (((*turns, Turn(node.guess, feedback)), child) for feedback, child in node.children.items())
