"""Adapters for the two course engines."""

from collections.abc import Iterable, Sequence, Set
from typing import Any

from ..db import Location
from ..games import Rules
from ..games.rules import MOST_GUESSES, VARIANTS
from ..games.wordle import GREEN, GREY, YELLOW
from .hosted import HostedPlayer, hosted_player
from .player import History

TILES = {1: GREEN, -1: YELLOW, 0: GREY}


def _player(dictionary: frozenset[str], game: str, mode: str, limit: int, db: Location) -> HostedPlayer:
    rules = Rules(game, mode, min(max(int(limit), 1), MOST_GUESSES), VARIANTS[game].course_objective)
    player = hosted_player(dictionary, rules)
    player.consult(db)
    return player


class WordleAgent:
    """The agent of Otago's COSC343 engine."""

    def __init__(
        self,
        dictionary: Iterable[str],
        letters: Sequence[str],
        word_length: int,
        num_guesses: int,
        mode: str,
        db: Location = None,
    ) -> None:
        words = frozenset(word for word in dictionary if len(word) == word_length)
        # Like the engine, take any mode that it does not know as easy.
        self._player = _player(words, "wordle", mode if mode in ("hard", "strict") else "easy", num_guesses, db)
        self._letters, self._limit = list(letters), num_guesses
        self._history: History = ()
        self._counter: int | None = None
        self._offered: list[str] = []  # for this turn

    def AgentFunction(self, percepts: tuple[int, Sequence[int], Sequence[int]]) -> str:
        counter, indexes, states = percepts
        if counter != self._counter:  # the same percepts again would mean that the last word was rejected
            self._counter, self._offered = counter, []
            if counter == 0:
                self._history = ()
            else:
                word = "".join([self._letters[index] for index in indexes])
                tiles = "".join([TILES[state] for state in states])
                if counter >= self._limit or tiles == GREEN * len(word):
                    self._counter = None
                    return word  # the game is over, and the reply is ignored
                self._history = (*self._history[: counter - 1], self._player.turn(word, tiles))
        self._offered.append(self._player.guess(self._history, self._offered))
        return self._offered[-1]


class DistlePlayer:
    """The player of LMU's CMSI 2130 engine. What it works out belongs to the process, so it pickles lightly."""

    def __init__(self, db: Location = None) -> None:
        self._db = db
        self._setup: tuple[frozenset[str], int] = frozenset(), 0
        self._player: HostedPlayer | None = None
        self._history: History = ()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_player": None}

    def _hosted(self) -> HostedPlayer:
        self._player = self._player or _player(self._setup[0], "distle", "easy", self._setup[1], self._db)
        return self._player

    def start_new_game(self, dictionary: Set[str], max_guesses: int) -> None:
        if (dictionary, max_guesses) != self._setup:
            self._setup, self._player = (frozenset(dictionary), max_guesses), None
        self._history = ()
        self._hosted().consult(self._db)

    def make_guess(self) -> str:
        return self._hosted().guess(self._history)

    def get_feedback(self, guess: str, edit_distance: int, transforms: list[str]) -> None:
        self._history += (self._hosted().turn(guess, "".join(transforms)),)
