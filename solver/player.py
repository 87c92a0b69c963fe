"""The one player behind every agent: it walks a tree where it can, and searches where it cannot."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from ..games import Game, Node, Turn
from .searchers import searcher
from .situations import READINGS, Situation

History: TypeAlias = tuple[Turn, ...]

_SITUATIONS_KEPT = 4096


def searched_guess(situation: Situation) -> str:
    return searcher().quick_guess(situation)


class Player:
    """Plays any number of games at once, since each call names its history. Work is done once."""

    def __init__(
        self, game: Game, tree: Node | None = None, choose: Callable[[Situation], str] = searched_guess
    ) -> None:
        self.game, self.tree, self._choose = game, tree, choose
        self._moves: dict[History, str | None] = {}
        self._situation_with = lru_cache(_SITUATIONS_KEPT)(self._situation)

    def guess(self, history: History) -> str | None:
        """The move after those turns, or None if no word fits them."""
        if self.tree and (node := self.tree.follow(history)):
            return node.guess
        if history not in self._moves:
            self._moves[history] = self._guess_off_the_tree(history)
        return self._moves[history]

    def situation(self, history: History) -> Situation:
        """By the likeliest reading that any word fits. Most feedback is the same by any tie-break."""
        situations = (self._situation_with(history, *reading) for reading in READINGS)
        return next((each.weighed() for each in situations if each.answers), self._situation_with(history, True, True))

    def _situation(self, history: History, listed: bool, our_ties: bool) -> Situation:
        if not history:
            return Situation.opening(self.game, listed, our_ties)
        return self._situation_with(history[:-1], listed, our_ties).after(history[-1])

    def _guess_off_the_tree(self, history: History) -> str | None:
        if fixed := self.game.fixed_after(history):
            return fixed[0]
        situation = self.situation(history)
        if situation.answers and situation.listed and situation.our_ties and self._led_off_tree(history):
            self.tree = None  # it was built for other secrets than this host's
        if len(situation.answers) <= 2:
            return next(iter(situation.likeliest_first()), None)
        node = None if situation.our_ties else self._likeliest_node(history, situation.answers)
        return node.guess if node else self._choose(situation)

    def _led_off_tree(self, history: History) -> bool:
        """Whether the tree's own move earned feedback that it has no branch for."""
        node = self.tree.follow(history[:-1]) if self.tree and history else None
        return node is not None and node.guess == history[-1].guess

    def _likeliest_node(self, history: History, answers: Sequence[str]) -> Node | None:
        """Where most of the answers would be in the tree, had the host given our feedback."""
        tree, feedback = self.tree, self.game.rules.feedback
        if tree is None:
            return None
        nodes = Counter(tree.follow(Turn(guess, feedback(guess, word)) for guess, _ in history) for word in answers)
        return nodes.most_common(1)[0][0]
