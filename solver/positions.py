"""What is left of a game after some turns."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from .. import InputError
from ..games import Feedback, Game, Rules, Turn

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


def fitting(rules: Rules, words: Sequence[str], turn: Turn) -> Sequence[str]:
    """The words that would have given that feedback, in order."""
    return outcomes(rules, words, turn).get(turn.feedback, ())


def outcomes(rules: Rules, words: Sequence[str], turn: Turn) -> Mapping[Feedback, Sequence[str]]:
    """The words of the length that the turn implies, by the feedback that they give to its guess."""
    length = len(turn.guess) + turn.feedback.count("I") - turn.feedback.count("D")
    return _outcomes(rules, tuple(words), turn.guess, length)


@lru_cache(maxsize=64)  # every game begins by splitting the same words
def _outcomes(rules: Rules, words: tuple[str, ...], guess: str, length: int) -> dict[Feedback, tuple[str, ...]]:
    kept = [word for word in words if len(word) == length]
    alike: Iterable[Sequence[str]] = zip(kept)
    if len(kept) > _PLAIN_WORDS[rules.game]:
        from .live import groups

        alike = groups(rules, guess, kept)
    found = defaultdict[Feedback, list[str]](list)
    for group in alike:
        found[rules.feedback(guess, group[0])] += group
    return {feedback: tuple(sorted(group)) for feedback, group in found.items()}
