"""What is left of a game after some turns, in words."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from .. import InputError
from ..db import Location
from ..dictionaries.commonness import likelihoods
from ..games import Feedback, Game, Node, Rules, Turn
from ..games.tree import Path
from .installed import has_kernels

# Ways to read the turns, likeliest first: whether the secret is a listed answer, and whether ties are broken our way.
READINGS = (True, True), (True, False), (False, True), (False, False)


class Situation(NamedTuple):
    rules: Rules
    answers: Sequence[str]
    legal: tuple[str, ...]
    turns: int  # left before the limit
    listed: bool = True  # False if `answers` are only allowed guesses, because no listed answer fits
    our_ties: bool = True  # False if `answers` allow for a host that breaks ties between feedback in its own way
    weights: Mapping[str, int] = {}  # an answer that is not in it weighs 1
    trees: Sequence[Sequence[Path]] = ()  # stored ones that could play on from here

    @classmethod
    def opening(cls, game: Game, listed: bool = True, our_ties: bool = True) -> "Situation":
        answers, weights = (game.answers, game.weights_by_word) if listed else (game.guesses, {})
        return cls(game.rules, answers, game.guesses, game.rules.max_guesses, listed, our_ties, weights)

    def weighed(self) -> "Situation":
        """Words that are not listed answers are weighed by how common they are."""
        return self if self.listed or self.weights else self._replace(weights=likelihoods(self.answers))

    def likeliest_first(self) -> list[str]:
        return sorted(self.answers, key=lambda word: -self.weights.get(word, 1))

    def answer_weights(self) -> list[int]:
        """In their lowest terms."""
        weights = [self.weights.get(word, 1) for word in self.answers]
        divisor = math.gcd(*weights)
        return [weight // divisor for weight in weights]

    def after(self, turn: Turn) -> "Situation":
        rules, legal = self.rules, self.legal
        if rules.mode != "easy":
            legal = tuple(word for word in legal if rules.allows(word, (turn,)))
        answers = (fitting if self.our_ties else fitting_any_tie_break)(rules, self.answers, turn)
        return self._replace(answers=answers, legal=legal, turns=max(self.turns - 1, 0), trees=())

    def root_of(self, paths: Sequence[Path]) -> Node:
        """The first node of a tree that plays on from here, without its children."""
        weights = dict(zip(self.answers, self.answer_weights(), strict=True))
        return Node.atop(paths, self.turns, weights.__getitem__)

    def trees_with(self, opening: Sequence[str]) -> list[Sequence[Path]]:
        """The stored trees that keep to an opening."""

        def keeps_to_it(path: Path) -> bool:
            return all(played == fixed for played, fixed in zip(path, opening, strict=False))

        return [paths for paths in self.trees if all(map(keeps_to_it, paths))]

    def with_stored_trees(self, game: Game, history: Sequence[Turn], db: Location) -> "Situation":
        """A search starts from them, and so is never worse. Two answers need none."""
        if len(self.answers) <= 2 or not self.our_ties:
            return self

        from ..db.lending import playable_trees

        return self._replace(trees=playable_trees(game, history, self.answers, db))


def situation_after(game: Game, history: Sequence[Turn]) -> Situation:
    """Raises InputError, naming the turn, if no word at all fits."""
    for listed, our_ties in READINGS:
        situation = Situation.opening(game, listed, our_ties)
        for played, turn in enumerate(history, 1):  # noqa: B007 (the error names the last one)
            situation = situation.after(turn)
            if not situation.answers:
                break
        else:
            return situation.weighed()
    fault = f"No word fits turn {played} ({turn.guess} {turn.feedback})"
    if played > 1:
        fault += " together with the turns before it"
    raise InputError(f"{fault}. Check the feedback for a slip.")


def unlisted_fitting(game: Game, history: Sequence[Turn]) -> Sequence[str]:
    """The allowed guesses that fit the turns, but are not listed answers."""
    rules = game.rules
    if len(game.guesses) == len(game.answers) or not history:
        return game.support.splitlines()
    words: Sequence[str] = (
        rules.variant.shortlist(game.support, history) if rules.is_plain else game.support.splitlines()
    )
    for turn in history:
        words = fitting(rules, words, turn)
    return words


def fitting(rules: Rules, words: Sequence[str], turn: Turn) -> Sequence[str]:
    """The words that would have given that feedback, in order."""
    return _outcomes(rules, words, turn).get(turn.feedback, ())


def fitting_any_tie_break(rules: Rules, words: Sequence[str], turn: Turn) -> list[str]:
    """The same, under a host that breaks ties between equally good feedback in its own way."""
    return [word for word in possibly_tied(rules, words, turn) if rules.could_earn(turn, word)]


def possibly_tied(rules: Rules, words: Sequence[str], turn: Turn) -> list[str]:
    """The words that agree with the turn in all that no tie-break changes."""
    groups = _outcomes(rules, words, turn).items()
    return sorted(word for ours, group in groups if rules.variant.may_be_tied(ours, turn.feedback) for word in group)


def _outcomes(rules: Rules, words: Sequence[str], turn: Turn) -> Mapping[Feedback, Sequence[str]]:
    """The words of the length that the turn implies, by the feedback that they give to its guess."""
    return _split(rules, tuple(words), turn.guess, rules.secret_length(turn))


@lru_cache(maxsize=64)  # every game begins by splitting the same words
def _split(rules: Rules, words: tuple[str, ...], guess: str, length: int) -> dict[Feedback, tuple[str, ...]]:
    length_of = rules.length_of
    kept = [word for word in words if length_of(word) == length]
    alike: Iterable[Sequence[str]] = zip(kept)
    if len(kept) > rules.variant.plain_words and has_kernels():
        from ..builder.tables.spelling import group_words

        alike = group_words(rules, guess, kept)
    found = defaultdict[Feedback, list[str]](list)
    for group in alike:
        found[rules.feedback(guess, group[0])] += group
    return {feedback: tuple(sorted(group)) for feedback, group in found.items()}
