"""A game is its rules and its words. This module makes one from what users name."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from .. import InputError, quoted, suggestion
from ..dictionaries import LONGEST_WORD, WordList, fingerprint, is_word, load_words, normalise
from .rules import VARIANTS, Rules, require_known
from .variant import Variant

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Game:
    """Make one with `load_game` or `Game.of`, which put the words in order."""

    rules: Rules
    answers: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)  # the answers among them
    opener: str | None = None
    name: str = field(default="words", compare=False)
    splits_eszett: bool = field(default=False, compare=False)  # a typed ß means ss

    def __post_init__(self) -> None:
        if not self.answers:
            raise InputError(f"{self.name} has no possible answers.")
        if self.opener is not None and self.opener not in self.allowed:
            hint = suggestion(self.opener, self.guesses)
            raise InputError(f"The opener {quoted(self.opener)} is not an allowed guess in this game.{hint}")

    @classmethod
    def of(
        cls, answers: Iterable[str], guesses: Iterable[str] = (), rules: Rules | None = None, opener: str | None = None
    ) -> "Game":
        """A game from words that are already in memory."""
        rules, secrets = rules or Rules(), set(map(normalise, answers))
        words = secrets | set(map(normalise, guesses))
        for word in words:
            _check_word(word)
        if rules.variant.usual_length and len(set(map(len, words))) > 1:
            raise InputError(f"The words of a {rules.game.capitalize()} game must all have the same length.")
        return cls(rules, tuple(sorted(secrets)), tuple(sorted(words)), opener and normalise(opener))

    @cached_property
    def allowed(self) -> frozenset[str]:
        return frozenset(self.guesses)

    @cached_property
    def answers_id(self) -> str:
        return fingerprint(self.answers)

    @cached_property
    def guesses_id(self) -> str:
        return fingerprint(self.guesses)

    @property
    def length(self) -> int | None:
        """The length of every word, in a game that has one."""
        return len(self.answers[0]) if self.rules.variant.usual_length else None

    def word(self, typed: str) -> str:
        """A typed guess as the lists spell it. It need not be in them."""
        word = _spelling(typed, self.splits_eszett)
        _check_word(word)
        if self.length not in (None, len(word)):
            raise InputError(f"{quoted(word)} has {len(word)} letters, but this game's words have {self.length}.")
        return word


def _spelling(typed: str, splits_eszett: bool) -> str:
    word = normalise(typed.strip())
    return word.replace("ß", "ss") if splits_eszett else word


def _check_word(word: str) -> None:
    if not is_word(word) or len(word) > LONGEST_WORD:
        raise InputError(f"{quoted(word)} is not a word of 1 to {LONGEST_WORD} letters.")


def load_games(
    words: str | Path | None = None,
    *,
    game: str = "wordle",
    guesses: str | Path | None = None,
    length: int | range | None = None,
    modes: Sequence[str] = ("easy",),
    max_guesses: int | None = None,
    objective: str | None = None,
    opener: str | None = None,
    encoding: str | None = None,
    cosc343: bool = False,
    exclude: str | Path | None = None,
) -> list[Game]:
    """A game for each mode and, in Wordle, for each length. The arguments are the CLI's options."""
    lengths = range(length, length + 1) if isinstance(length, int) else length
    if lengths is not None and not (lengths and lengths[0] >= 1 and lengths[-1] <= LONGEST_WORD):
        raise InputError(f"Word lengths go from 1 to {LONGEST_WORD}, the shorter first.")
    variant = VARIANTS[require_known(game, VARIANTS)]
    limit = variant.usual_limit if max_guesses is None else max_guesses
    rule_sets = [Rules(game, mode, limit, objective or ("score" if cosc343 else "wins")) for mode in modes]
    if words is None:
        words = variant.usual_words(lengths)

    lists = [load_words(source, encoding, cosc343) for source in (words, guesses) if source is not None]
    for word_list in lists:
        if word_list.skipped:
            message = "Skipped %s entries of %s that are not 1 to %d letters and nothing else."
            _log.info(message, f"{word_list.skipped:,}", word_list.name, LONGEST_WORD)
    if exclude is not None:
        lists[0] = _without(lists[0], load_words(exclude, encoding, cosc343))
    first_guess = None if opener is None else _spelling(opener, cosc343)
    selections = [_select(lists, kept) for kept in _length_sets(variant, lists[0], lengths)]
    return [
        Game(rules, answers, allowed, first_guess, lists[0].name, cosc343)
        for answers, allowed in selections
        for rules in dict.fromkeys(rule_sets)
    ]


def load_game(
    words: str | Path | None = None,
    *,
    game: str = "wordle",
    guesses: str | Path | None = None,
    length: int | range | None = None,
    mode: str = "easy",
    max_guesses: int | None = None,
    objective: str | None = None,
    opener: str | None = None,
    encoding: str | None = None,
    cosc343: bool = False,
    exclude: str | Path | None = None,
) -> Game:
    """One game. `words` and `guesses` are bundled names or files; the default is classic Wordle."""
    if isinstance(length, range) and len(length) > 1 and VARIANTS[require_known(game, VARIANTS)].usual_length:
        raise InputError(f"A {game.capitalize()} game has one word length. Only `build` takes a range.")
    return load_games(
        words,
        game=game,
        guesses=guesses,
        length=length,
        modes=[mode],
        max_guesses=max_guesses,
        objective=objective,
        opener=opener,
        encoding=encoding,
        cosc343=cosc343,
        exclude=exclude,
    )[0]


def _without(main: WordList, past: WordList) -> WordList:
    """Past answers stay allowed guesses."""
    dropped = {*past.answers, *past.support}.intersection(main.answers)
    if len(dropped) == len(main.answers):
        raise InputError(f"{past.name} excludes every answer.")
    _log.info("Excluded %s of the answers.", f"{len(dropped):,}")
    answers = [word for word in main.answers if word not in dropped]
    return main._replace(answers=answers, support=[*main.support, *dropped])


def _length_sets(variant: Variant, main: WordList, wanted: range | None) -> list[set[int]]:
    """The word lengths of each game."""
    present = set(map(len, main.answers))
    if not present:
        raise InputError(f"{main.name} has no answers before its <support> line.")
    usual = [variant.usual_length] if variant.usual_length else range(1, LONGEST_WORD + 1)
    asked = set(wanted or (present if variant.usual_length and len(present) == 1 else usual))
    if not asked & present:
        raise InputError(
            f"{main.name} has no words of length {' or '.join(map(str, sorted(asked)))}. "
            f"Choose a --length from {', '.join(map(str, sorted(present)))}."
        )
    if not variant.usual_length:
        return [asked]
    for length in sorted(asked - present):
        _log.info("%s has no words of length %d.", main.name, length)
    return [{length} for length in sorted(asked & present)]


def _select(lists: list[WordList], lengths: set[int]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The answers, and all allowed guesses, of those lengths."""
    each = [[word for word in (*one.answers, *one.support) if len(word) in lengths] for one in lists]
    if not each[-1]:
        _log.info("%s adds no guesses of the game's length.", lists[-1].name)
    guesses = each[0] if len(each) == 1 else {*each[0], *each[1]}
    return tuple(word for word in lists[0].answers if len(word) in lengths), tuple(sorted(guesses))
