"""The one player behind every agent: it walks a tree where it can, and searches where it cannot."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from ..games import Game, Node, Turn
from .situations import Situation, fitting, fitting_any_tie_break

History: TypeAlias = tuple[Turn, ...]

_SITUATIONS_KEPT = 4096


def searched_guess(situation: Situation) -> str:
    from .live import quick_guess

    return quick_guess(situation)


class Player:
    """Plays any number of games at once, since each call names its history. Work is done once."""

    def __init__(
        self, game: Game, tree: Node | None = None, choose: Callable[[Situation], str] = searched_guess
    ) -> None:
        self.game, self.tree, self._choose = game, tree, choose
        self._host_breaks_ties_otherwise = False
        self._moves: dict[History, str | None] = {}
        self.situation = lru_cache(_SITUATIONS_KEPT)(self._situation)

    def guess(self, history: History) -> str | None:
        """The move after those turns, or None if no word fits them."""
        if self.tree and (node := self.tree.follow(history)):
            return node.guess
        if history not in self._moves:
            self._moves[history] = self._live_guess(history)
        return self._moves[history]

    def _live_guess(self, history: History) -> str | None:
        if self.game.opener and not history:
            return self.game.opener
        situation = self.situation(history)
        if not situation.answers and self._adopt_hosts_ties(history):
            situation = self.situation(history)
        if self.tree and history and situation.answers and self._led_off_tree(history):
            self.tree = None  # it was built for other secrets, or other feedback, than this host's
        if len(situation.answers) <= 2:
            return next(iter(situation.answers), None)
        return self._choose(situation)

    def _led_off_tree(self, history: History) -> bool:
        """Whether the tree's own move earned feedback that it has no branch for."""
        node = self.tree and self.tree.follow(history[:-1])
        return node is not None and node.guess == history[-1].guess

    def _adopt_hosts_ties(self, history: History) -> bool:
        """If another tie-break explains these turns, allow for any from now on, and say so."""
        answers: Sequence[str] = self.game.answers
        for turn in history:
            answers = fitting_any_tie_break(self.game.rules, answers, turn)
        if self._host_breaks_ties_otherwise or not answers:
            return False
        self._host_breaks_ties_otherwise = True
        self._moves = {(): self.guess(())}
        self.tree = None
        self.situation.cache_clear()
        return True

    def _situation(self, history: History) -> Situation:
        if not history:
            return Situation.opening(self.game)
        before = self.situation(history[:-1])
        fits = fitting_any_tie_break if self._host_breaks_ties_otherwise else fitting
        return before.after(history[-1], fits(self.game.rules, before.answers, history[-1]))
