"""What is left of a game after some turns."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import InputError
from ..games import Game, Rules, Turn

# Up to this many words, the plain rules are quicker than loading a kernel.
_PLAIN_WORDS = {"wordle": 20_000, "distle": 1_000}


class Position(NamedTuple):
    rules: Rules
    answers: Sequence[str]
    legal: tuple[str, ...]
    turns: int  # left; past the limit, a fresh allowance, since a player still wants a good guess
    listed: bool = True  # False if `answers` are only allowed guesses, because no listed answer fits

    @classmethod
    def opening(cls, game: Game) -> "Position":
        return cls(game.rules, game.answers, game.guesses, game.rules.max_guesses)

    def after(self, turn: Turn, answers: Sequence[str] | None = None) -> "Position":
        """Pass `answers` to use them in place of those that fit."""
        rules, legal = self.rules, self.legal
        if rules.mode != "easy":
            legal = tuple(word for word in legal if rules.allows(word, (turn,)))
        answers = fitting(rules, self.answers, turn) if answers is None else answers
        return Position(rules, answers, legal, self.turns - 1 or rules.max_guesses, self.listed)


def position_after(game: Game, history: Sequence[Turn]) -> Position:
    """Raises InputError, naming the turn, if no word at all fits."""
    for listed, words in (True, game.answers), (False, game.guesses):
        position = Position.opening(game)._replace(answers=words, listed=listed)
        for played, turn in enumerate(history, 1):  # noqa: B007 (the error names the last one)
            position = position.after(turn)
            if not position.answers:
                break
        else:
            return position
    fault = f"No word fits turn {played} ({turn.guess} {turn.feedback})"
    raise InputError(f"{fault}{' together with the turns before it' * (played > 1)}. Check the feedback for a slip.")


def fitting(rules: Rules, words: Sequence[str], turn: Turn) -> list[str]:
    """The words that would have given that feedback, in order."""
    groups = alike(rules, words, turn)
    return sorted(word for group in groups if rules.feedback(turn.guess, group[0]) == turn.feedback for word in group)


def alike(rules: Rules, words: Sequence[str], turn: Turn) -> Iterable[Sequence[str]]:
    """The words of the length that the turn implies, in groups that are each sure to share their feedback."""
    length = len(turn.guess) + turn.feedback.count("I") - turn.feedback.count("D")
    words = [word for word in words if len(word) == length]
    if len(words) <= _PLAIN_WORDS[rules.game]:
        return zip(words, strict=True)

    from .live import groups

    return groups(rules, turn.guess, words)
