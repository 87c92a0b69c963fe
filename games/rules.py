"""The settings that make a game, and what follows from them."""

from collections.abc import Iterable
from dataclasses import dataclass

from .. import InputError, quoted, suggestion
from ..dictionaries.alphabets import fold_table
from ..ledger import OBJECTIVES, Objective, Tariff
from .distle import Distle
from .variant import Feedback, Turn, Variant
from .wordle import Wordle

VARIANTS: dict[str, Variant] = {variant.name: variant for variant in (Wordle(), Distle())}
MODES = tuple(dict.fromkeys(mode for variant in VARIANTS.values() for mode in variant.modes))
MOST_GUESSES = 100


def require_known(value: str, known: Iterable[str]) -> str:
    if not isinstance(value, str) or value not in known:
        raise InputError(f"{quoted(str(value))} is not one of {', '.join(known)}.{suggestion(str(value), known)}")
    return value


@dataclass(frozen=True)
class Rules:
    game: str = "wordle"
    mode: str = "easy"
    max_guesses: int = 6
    objective: str = "wins"
    fold: str = ""  # characters that count as one tile, as `read_fold` gives them

    def __post_init__(self) -> None:
        for value, known in ((self.game, VARIANTS), (self.mode, MODES), (self.objective, OBJECTIVES)):
            require_known(value, known)
        if self.mode not in self.variant.modes:
            others = " and ".join(name.capitalize() for name, each in VARIANTS.items() if self.mode in each.modes)
            raise InputError(f"Only {others} has a {self.mode} mode.")
        if not 1 <= self.max_guesses <= MOST_GUESSES:
            raise InputError(f"The guess limit must be from 1 to {MOST_GUESSES}.")

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game]

    @property
    def aim(self) -> Objective:
        return OBJECTIVES[self.objective]

    @property
    def tariff(self) -> Tariff:
        return self.aim.tariff(self.max_guesses)

    def tiles(self, word: str) -> str:
        """Words keep their spelling everywhere, and are compared in this form."""
        return word.translate(fold_table(self.fold)) if self.fold else word

    def feedback(self, guess: str, secret: str) -> Feedback:
        if self.fold:
            guess, secret = self.tiles(guess), self.tiles(secret)
        return self.variant.feedback(guess, secret)

    def winning(self, guess: str) -> Feedback:
        """The feedback for a guess that is the secret."""
        return self.variant.winning(guess)

    def allows(self, word: str, history: Iterable[Turn]) -> bool:
        """Whether the mode lets `word` be played after these turns."""
        if self.fold:
            word, history = self.tiles(word), [Turn(self.tiles(guess), feedback) for guess, feedback in history]
        return self.variant.allows(self.mode, word, history)

    def breach(self, word: str, history: Iterable[Turn]) -> str:
        """Why the mode forbids `word` after these turns; empty if it is legal."""
        for turn in history:
            if not self.allows(word, [turn]):
                return self.variant.breach(self.mode, self.tiles(word), Turn(self.tiles(turn.guess), turn.feedback))
        return ""

    def could_earn(self, turn: Turn, secret: str) -> bool:
        return self.variant.could_earn(Turn(self.tiles(turn.guess), turn.feedback), self.tiles(secret))

    def score(self, guesses: int) -> int:
        """What a game of that length counts."""
        return guesses if guesses <= self.max_guesses else 2 * self.max_guesses
