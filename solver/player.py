"""The one player behind every agent: it walks a tree where it can, and searches where it cannot."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from ..games import Game, Node, Turn
from .positions import Position, fitting
from .ties import fitting_any_tie_break

History: TypeAlias = tuple[Turn, ...]

_POSITIONS_KEPT = 4096


def searched_guess(position: Position) -> str:
    from .live import quick_guess

    return quick_guess(position)


class Player:
    """Plays any number of games at once, since each call names its history. Work is done once."""

    def __init__(
        self, game: Game, tree: Node | None = None, choose: Callable[[Position], str] = searched_guess
    ) -> None:
        self.game, self.tree, self._choose = game, tree, choose
        self._host_breaks_ties_otherwise = False
        self._moves: dict[History, str | None] = {}
        self.position = lru_cache(_POSITIONS_KEPT)(self._position)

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
        position = self.position(history)
        if not position.answers and self.game.rules.game == "distle" and self._adopt_hosts_ties(history):
            position = self.position(history)
        if self.tree and history and position.answers and self._led_off_tree(history):
            self.tree = None  # it was built for other secrets, or other feedback, than this host's
        if len(position.answers) <= 2:
            return next(iter(position.answers), None)
        return self._choose(position)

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
        self.position.cache_clear()
        return True

    def _position(self, history: History) -> Position:
        if not history:
            return Position.opening(self.game)
        before = self.position(history[:-1])
        fits = fitting_any_tie_break if self._host_breaks_ties_otherwise else fitting
        return before.after(history[-1], fits(self.game.rules, before.answers, history[-1]))
