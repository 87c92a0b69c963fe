"""The settings that make a game, and what follows from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from .. import InputError, quoted, suggestion
from .edits import get_transformation_list
from .wordle import GREEN, colours, uses_hints

Feedback: TypeAlias = str  # Wordle: a b, y or g for each tile. Distle: the edits, such as RRTR

USUAL_LIMIT = {"wordle": 6, "distle": 10}
GAMES = tuple(USUAL_LIMIT)
MODES = ("easy", "hard", "strict")
OBJECTIVES = ("wins", "score")
MOST_GUESSES = 100


class Turn(NamedTuple):
    guess: str
    feedback: Feedback


@dataclass(frozen=True)
class Rules:
    game: str = "wordle"
    mode: str = "easy"
    max_guesses: int = 6
    objective: str = "wins"

    def __post_init__(self) -> None:
        for value, known in ((self.game, GAMES), (self.mode, MODES), (self.objective, OBJECTIVES)):
            if value not in known:
                raise InputError(f"{quoted(value)} is not one of {', '.join(known)}.{suggestion(value, known)}")
        if self.game != "wordle" and self.mode != "easy":
            raise InputError(f"Only Wordle has a {self.mode} mode.")
        if not 1 <= self.max_guesses <= MOST_GUESSES:
            raise InputError(f"The guess limit must be from 1 to {MOST_GUESSES}.")

    def feedback(self, guess: str, secret: str) -> Feedback:
        return colours(guess, secret) if self.game == "wordle" else "".join(get_transformation_list(guess, secret))

    def winning(self, guess: str) -> Feedback:
        """The feedback for a guess that is the secret."""
        return GREEN * len(guess) if self.game == "wordle" else ""

    def allows(self, word: str, history: Iterable[Turn]) -> bool:
        """Whether the mode lets `word` be played after these turns."""
        if self.mode == "hard":
            return all(uses_hints(word, *turn) for turn in history)
        return self.mode == "easy" or all(colours(guess, word) == feedback for guess, feedback in history)

    def score(self, guesses: int) -> int:
        """What a game of that length counts."""
        return guesses if guesses <= self.max_guesses else 2 * self.max_guesses

    def rank(self, lost: int, score: int) -> tuple[int, int]:
        """Lower is better under the objective."""
        return (lost if self.objective == "wins" else 0, score)
