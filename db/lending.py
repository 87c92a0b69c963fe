"""Stored trees that could play a game which they were not built for. A search starts from them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

from ..games import Game, Node, Turn
from ..games.plain import Choice
from ..games.tree import Path
from .files import DamagedStrategy, Location
from .finding import databases
from .kin import Edit, kin_of
from .reader import Reader

History: TypeAlias = tuple[Turn, ...]


def playable_trees(game: Game, history: Sequence[Turn], answers: Collection[str], db: Location) -> list[list[Path]]:
    """Each way to find those answers after those turns that a tree for like words has, as paths.

    A tree that misses only a few of them is mended.
    """
    wanted, start, trees = frozenset(answers), tuple(history), []
    for node in _nodes_reached(game, start, db):
        paths = list(_legal_paths(game, node, start, wanted))
        missed = wanted.difference(path[-1] for path in paths)
        if paths and Edit(len(missed), 0).is_small(len(wanted)):
            paths += _paths_to(game, node, start, sorted(missed))
            trees.append([path[len(start) :] for path in paths])
    return trees


def _nodes_reached(game: Game, history: History, db: Location) -> list[Node]:
    nodes = []
    for path in databases(db):
        with Reader.open(path) as reader:
            for strategy, _, _ in kin_of(game, reader):
                with suppress(DamagedStrategy):
                    has_same_tiles = (strategy.fold, strategy.long_tiles) == (game.rules.fold, game.rules.long_tiles)
                    if has_same_tiles and reader.node(strategy, history):
                        nodes.append(reader.tree(strategy).follow(history))
    return [node for node in nodes if node]


def _is_playable(game: Game, node: Node, turns: History) -> bool:
    """Whether its guess keeps to the game's words, mode and opening."""
    keeps_to_opening = game.fixed_after(turns)[:1] in ((), (node.guess,))
    return node.guess in game.allowed and keeps_to_opening and game.rules.allows(node.guess, turns)


def _legal_paths(game: Game, root: Node, history: History, answers: Collection[str]) -> Iterator[Path]:
    """The whole games that end on one of the answers."""
    stack = [(history, root)]
    while stack:
        turns, node = stack.pop()
        if _is_playable(game, node, turns):
            if node.guess in answers and node.may_win:
                yield [*(turn.guess for turn in turns), node.guess]
            stack += (((*turns, Turn(node.guess, feedback)), child) for feedback, child in node.children.items())


def _paths_to(game: Game, root: Node, history: History, answers: Iterable[str]) -> Iterator[Path]:
    """Each answer follows the tree as far as it can. Those that leave it at one place get a plain tree there."""
    leaving = defaultdict[History, list[str]](list)
    for answer in answers:
        turns, node = history, root.follow(())
        while node and node.guess != answer and _is_playable(game, node, turns):
            turns += (Turn(node.guess, game.rules.feedback(node.guess, answer)),)
            node = node.children.get(turns[-1].feedback)
        if node and _is_playable(game, node, turns):
            yield [*(turn.guess for turn in turns), answer]
        else:
            leaving[turns].append(answer)
    for turns, group in leaving.items():
        choice = Choice(game.rules, group, game.weights_by_word, game.rules.max_guesses - len(turns))
        for path in choice.tree(game.fixed_after(turns)):
            yield [*(turn.guess for turn in turns), *path]
