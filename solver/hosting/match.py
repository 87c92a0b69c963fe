"""One game against a known secret."""

from dataclasses import dataclass, field

from ... import InputError, quoted
from ...games import Game, Turn
from ..player import History


class Refused(InputError):
    """A guess that the host does not accept."""


@dataclass
class Match:
    game: Game
    secret: str
    history: History = ()
    used: int = field(default=0, init=False)  # turns, with any that earned no feedback
    seconds: float = field(default=0.0, init=False, compare=False)  # that the agent took

    @property
    def won(self) -> bool:
        return bool(self.history) and self.history[-1].guess == self.secret

    @property
    def over(self) -> bool:
        return self.won or self.used >= self.game.rules.max_guesses

    @property
    def length(self) -> int:
        """The guesses that a finished game took; one over the limit if it was lost."""
        return self.used + (not self.won)

    def play(self, guess: str) -> Turn:
        """Raises Refused for a word that is not allowed, which in some games costs a turn."""
        rules = self.game.rules
        if guess not in self.game.allowed:
            self.used += rules.variant.refusal_costs_a_turn
            cost = ", and costs a turn" if rules.variant.refusal_costs_a_turn else ""
            raise Refused(f"{quoted(guess)} is not in the dictionary{cost}.")
        if not rules.allows(guess, self.history):
            raise Refused(f"{guess} breaks {rules.mode} mode: it ignores an earlier hint.")
        return self.record(guess)

    def record(self, guess: str) -> Turn:
        """Take a guess that some other host has accepted."""
        self.used += 1
        self.history += (Turn(guess, self.game.rules.feedback(guess, self.secret)),)
        return self.history[-1]
