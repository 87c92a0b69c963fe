"""Stored strategies for games that are nearly the one in hand."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..games import Game
from .files import DamagedStrategy
from .reader import Reader
from .strategy import Strategy

FEW = 0.1  # of a list's words: with more changed, it is another list


class Edit(NamedTuple):
    """From a stored list to the game's."""

    added: int
    removed: int

    def is_small(self, size: int) -> bool:
        return max(self) <= max(FEW * size, min(size // 2, 3))


class Kin(NamedTuple):
    strategy: Strategy
    answers: Edit
    guesses: Edit


def kin_of(game: Game, reader: Reader) -> Iterator[Kin]:
    """Those for the same game whose answers or guesses are the same, or differ in a few words."""
    for key in reader.stored_keys():
        with suppress(DamagedStrategy):  # it is reported where it is asked for by name
            strategy = reader.strategy(key)
            if strategy and strategy.game == game.rules.game and _has_like_sizes(game, strategy):
                answers = _edit(reader, strategy.answers_id, game.answers_id, game.answers)
                guesses = _edit(reader, strategy.guesses_id, game.guesses_id, game.guesses)
                if answers.is_small(len(game.answers)) or guesses.is_small(len(game.guesses)):
                    yield Kin(strategy, answers, guesses)


def _has_like_sizes(game: Game, strategy: Strategy) -> bool:
    """This needs no list to be read."""
    sizes = (len(game.answers), strategy.answers), (len(game.guesses), strategy.guesses)
    return strategy.length == game.length and any(Edit(abs(ours - its), 0).is_small(ours) for ours, its in sizes)


def _edit(reader: Reader, stored_id: str, own_id: str, words: Sequence[str]) -> Edit:
    if stored_id == own_id:
        return Edit(0, 0)
    stored = reader.words(stored_id)
    shared = len(set(stored).intersection(words))
    return Edit(len(words) - shared, len(stored) - shared)
