"""A game is its rules and its words."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from .. import InputError, quoted, suggestion
from ..dictionaries import LONGEST_WORD, TILES, Alphabet, fingerprint
from ..dictionaries.alphabets import read_fold
from .rules import Rules, require_known


@dataclass(frozen=True)
class Game:
    """Make one with `load_game` or `Game.of`, which put the words in order."""

    rules: Rules
    answers: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)  # the answers among them
    opener: str | None = None
    name: str = field(default="words", compare=False)
    alphabet: Alphabet = field(default=Alphabet(), compare=False)  # for reading what is typed

    def __post_init__(self) -> None:
        if not self.answers:
            raise InputError(f"{self.name} has no possible answers.")
        if self.opener is not None and self.opener not in self.allowed:
            hint = suggestion(self.opener, self.guesses)
            raise InputError(f"The opener {quoted(self.opener)} is not an allowed guess in this game.{hint}")

    @classmethod
    def of(
        cls,
        answers: Iterable[str],
        guesses: Iterable[str] = (),
        rules: Rules | None = None,
        opener: str | None = None,
        tiles: str = "letters",
    ) -> "Game":
        """A game from words that are already in memory."""
        rules, answers, guesses = rules or Rules(), texts(answers, "The answers"), texts(guesses, "The guesses")
        try:
            alphabet = Alphabet(require_known(tiles, TILES)).for_text("".join([*answers, *guesses]))
        except InputError as error:
            raise InputError(f"Cannot use these words: {str(error).rstrip('.')}.") from None
        secrets = set(map(alphabet.spell, answers))
        words = secrets | set(map(alphabet.spell, guesses))
        for word in words:
            _check_word(word, alphabet)
        if rules.variant.usual_length and len(set(map(len, words))) > 1:
            raise InputError(f"The words of a {rules.game.capitalize()} game must all have the same length.")
        return cls.spelled(rules, tuple(sorted(secrets)), tuple(sorted(words)), opener, "words", alphabet)

    @classmethod
    def spelled(
        cls,
        rules: Rules,
        answers: tuple[str, ...],
        guesses: tuple[str, ...],
        typed_opener: str | None,
        name: str,
        alphabet: Alphabet,
    ) -> "Game":
        """From sorted words in their one spelling. Of words with the same tiles only one stays, an answer if any is."""
        rules = replace(rules, fold=read_fold(rules.fold, "".join(guesses)))
        if rules.fold:
            kept = set({rules.tiles(word): word for word in (*guesses[::-1], *answers[::-1])}.values())
            if merged := [word for word in guesses if word not in kept]:
                message = "%s words have the same tiles as another, such as %s, and so are left out."
                logging.getLogger(__name__).info(message, f"{len(merged):,}", merged[0])
                answers, guesses = (tuple(word for word in words if word in kept) for words in (answers, guesses))
        game = cls(rules, answers, guesses, None, name, alphabet)
        return game if typed_opener is None else replace(game, opener=game.spelling(typed_opener))

    @cached_property
    def allowed(self) -> frozenset[str]:
        return frozenset(self.guesses)

    @cached_property
    def answers_id(self) -> str:
        return fingerprint(self.answers)

    @cached_property
    def guesses_id(self) -> str:
        return fingerprint(self.guesses)

    @cached_property
    def _by_tiles(self) -> dict[str, str]:
        return {self.rules.tiles(word): word for word in self.guesses} if self.rules.fold else {}

    @property
    def length(self) -> int | None:
        """The length of every word, in a game that has one."""
        return len(self.answers[0]) if self.rules.variant.usual_length else None

    def spelling(self, typed: str) -> str:
        """Typed text as the lists spell it. A capital I is read in the other way if only that gives a listed word."""
        (typed,) = texts([typed], "A word")
        alphabets = [self.alphabet, self.alphabet._replace(turkic=not self.alphabet.turkic)][: 1 + ("I" in typed)]
        words = [alphabet.spell(typed.strip()) for alphabet in alphabets]
        words = [self._by_tiles.get(self.rules.tiles(word), word) for word in words]
        return words[-1] if words[0] != words[-1] in self.allowed and words[0] not in self.allowed else words[0]

    def word(self, typed: str) -> str:
        """A typed guess as the lists spell it. It need not be in them."""
        word = self.spelling(typed)
        _check_word(word, self.alphabet)
        if self.length not in (None, len(word)):
            tiles = self.alphabet.tile_name
            raise InputError(f"{quoted(word)} has {len(word)} {tiles}, but this game's words have {self.length}.")
        return word


def texts(items: object, subject: str) -> list[str]:
    """What a program passed as several strings."""
    if isinstance(items, Iterable) and not isinstance(items, str | bytes):
        items = list(items)
        if all(isinstance(item, str) for item in items):
            return items
    raise InputError(f"{subject} must be given as strings, not as {repr(items)[:60]}.")


def _check_word(word: str, alphabet: Alphabet) -> None:
    if not alphabet.is_word(word) or len(word) > LONGEST_WORD:
        raise InputError(f"{quoted(word)} is not a word of 1 to {LONGEST_WORD} {alphabet.tile_name}.")
