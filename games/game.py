"""A game is its rules and its words."""

import logging
import math
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import Any, NamedTuple, SupportsFloat

from .. import InputError, quoted, suggestion
from ..dictionaries import LONGEST_WORD, TILES, Alphabet, fingerprint
from ..dictionaries.lists import is_bundled
from .rules import Rules, require_known
from .variant import Turn
from .weights import PAST_DISCOUNT, whole_numbers

_log = logging.getLogger(__name__)
_LONGEST_OPENING = 5


class Origin(NamedTuple):
    """What `load_game` was given."""

    words: str | Path
    options: Mapping[str, Any]

    def files(self) -> list[Path]:
        from ..dictionaries.sources import Source

        lists = [self.words, self.options.get("guesses"), self.options.get("exclude")]
        named = [each for each in lists if not is_bundled(each)]
        return [
            Source.of(each).path for each in (*named, self.options.get("weights"), self.options.get("past")) if each
        ]


@dataclass(frozen=True)
class Game:
    """Make one with `load_game` or `Game.of`, which put the words in order."""

    rules: Rules
    answers: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)  # the answers among them
    opener: str | None = None
    name: str = field(default="words", compare=False)
    alphabet: Alphabet = field(default=Alphabet(), compare=False)  # for reading what is typed
    weights: tuple[int, ...] | None = field(default=None, repr=False)  # of the answers, unless all are the same
    follow_ups: tuple[str, ...] = ()  # played after the opener, whatever the feedback
    origin: Origin | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not self.answers:
            raise InputError(f"{self.name} has no possible answers.")
        for played, word in enumerate(self.opening):
            if word not in self.allowed:
                hint = suggestion(word, self.guesses)
                raise InputError(f"The opener {quoted(word)} is not an allowed guess in this game.{hint}")
            self._require_playable(word, self.opening[:played])

    def _require_playable(self, word: str, earlier: Sequence[str]) -> None:
        if word in earlier:
            raise InputError(f"The opening has {word} twice.")
        if len(earlier) == _LONGEST_OPENING:
            raise InputError(f"A fixed opening has {_LONGEST_OPENING} words at most.")
        for secret in self.answers if earlier and self.rules.mode != "easy" else ():
            turns = [Turn(guess, self.rules.feedback(guess, secret)) for guess in earlier]
            if secret not in earlier and not self.rules.allows(word, turns):
                after = " ".join(map(" ".join, turns))
                raise InputError(f"{word} cannot be fixed in {self.rules.mode} mode: it is illegal after {after}.")

    @classmethod
    def of(
        cls,
        answers: Iterable[str],
        guesses: Iterable[str] = (),
        rules: Rules | None = None,
        opener: str | Sequence[str] | None = None,
        tiles: str = "letters",
        weights: Mapping[str, float] | None = None,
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
        if rules.variant.usual_length and len(set(map(rules.for_words(words, alphabet).length_of, words))) > 1:
            raise InputError(f"The words of a {rules.game.capitalize()} game must all have the same length.")
        game = cls.spelled(rules, tuple(sorted(secrets)), tuple(sorted(words)), opener, "words", alphabet)
        return game if weights is None else game.weighted(weights, "The weights")

    @classmethod
    def spelled(
        cls,
        rules: Rules,
        answers: tuple[str, ...],
        guesses: tuple[str, ...],
        typed_opener: str | Sequence[str] | None,
        name: str,
        alphabet: Alphabet,
    ) -> "Game":
        """From sorted words in their one spelling. Of words with the same tiles only one stays, an answer if any is."""
        rules = rules.for_words(guesses, alphabet)
        if rules.fold:
            kept = set({rules.folded(word): word for word in (*guesses[::-1], *answers[::-1])}.values())
            if merged := [word for word in guesses if word not in kept]:
                message = "%s words have the same tiles as another, such as %s, and so are left out."
                _log.info(message, f"{len(merged):,}", merged[0])
                answers, guesses = (tuple(word for word in words if word in kept) for words in (answers, guesses))
        game = cls(rules, answers, guesses, None, name, alphabet)
        if typed_opener is None:
            return game
        opener, *follow_ups = game.spellings(typed_opener, "The opener") or [""]
        return replace(game, opener=opener, follow_ups=tuple(follow_ups))

    def weighted(self, weights: Mapping[str, float], source: str) -> "Game":
        """With each answer as likely as its weight. One that has none, or 0, gets the smallest that is over 0."""
        found: dict[str, float] = {}
        for word, weight in weights.items():
            if not (isinstance(weight, SupportsFloat) and 0 <= weight < math.inf):
                raise InputError(f"The weight of {quoted(str(word))} must be a number from 0 up.")
            word = word if word in self.allowed else self.spelling(word)
            found[word] = found.get(word, 0) + weight
        if (lacking := sum(word not in found for word in self.answers)) == len(self.answers):
            raise InputError(f"{source} has none of the game's answers.")
        if lacking:
            _log.info("%s lacks %s of the answers, which get its smallest weight.", source, f"{lacking:,}")
        if not any(map(found.get, self.answers)):
            raise InputError(f"{source} gives no answer a weight over 0.")
        if zeros := sum(found.get(word) == 0 for word in self.answers):
            message = "%s weighs %s of the answers at 0. They get its smallest other weight; --exclude rules words out."
            _log.info(message, source, f"{zeros:,}")
        smallest = min(weight for weight in weights.values() if weight > 0)
        return self.with_weights([found.get(word) or smallest for word in self.answers])

    def with_weights(self, weights: Sequence[float]) -> "Game":
        """One for each answer. Equal weights are no weights."""
        whole = whole_numbers(weights)
        return replace(self, weights=tuple(whole) if min(whole) < max(whole) else None)

    def with_past(self, past: Container[str]) -> "Game":
        """With the answers that have come up before made unlikely."""
        if not any(word in past for word in self.answers):
            return self
        weights = [self.weight_of(word) * (1 if word in past else PAST_DISCOUNT) for word in self.answers]
        return self.with_weights(weights)

    def without(self, banned: Container[str]) -> "Game":
        """With those words neither guesses nor answers."""
        for word in self.opening:
            if word in banned:
                raise InputError(f"{word} is banned, so it cannot open the game.")
        answers = tuple(word for word in self.answers if word not in banned)
        guesses = tuple(word for word in self.guesses if word not in banned)
        game = replace(self, answers=answers, guesses=guesses, weights=None)
        return game.with_weights([self.weight_of(word) for word in answers]) if self.weights else game

    @property
    def opening(self) -> tuple[str, ...]:
        return () if self.opener is None else (self.opener, *self.follow_ups)

    @property
    def files(self) -> list[Path]:
        """The user's files that it was read from."""
        return self.origin.files() if self.origin else []

    @property
    def long_opening(self) -> str:
        """The words of an opening that has several."""
        return " ".join(self.opening) if self.follow_ups else ""

    def fixed_after(self, history: Sequence[Turn]) -> tuple[str, ...]:
        """What is left of the opening, if those turns have kept to it."""
        played = tuple(turn.guess for turn in history)
        return self.opening[len(played) :] if played == self.opening[: len(played)] else ()

    def weight_of(self, answer: str) -> int:
        return self.weights_by_word.get(answer, 1)

    @cached_property
    def weights_by_word(self) -> Mapping[str, int]:
        return dict(zip(self.answers, self.weights or (), strict=False))

    @cached_property
    def weights_id(self) -> str:
        return fingerprint(list(map(str, self.weights))) if self.weights else ""

    @cached_property
    def support(self) -> str:
        """The allowed guesses that are not answers, a word a line."""
        return "\n".join(filterfalse(frozenset(self.answers).__contains__, self.guesses))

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
    def _by_folded(self) -> dict[str, str]:
        return {self.rules.folded(word): word for word in self.guesses} if self.rules.fold else {}

    @property
    def length(self) -> int | None:
        """The number of tiles in every word, in a game that has one."""
        return self.rules.length_of(self.answers[0]) if self.rules.variant.usual_length else None

    def spelling(self, typed: str) -> str:
        """Typed text as the lists spell it. A capital I is read in the other way if only that gives a listed word."""
        (typed,) = texts([typed], "A word")
        alphabets = [self.alphabet, self.alphabet._replace(turkic=not self.alphabet.turkic)][: 1 + ("I" in typed)]
        words = [alphabet.spell(typed.strip()) for alphabet in alphabets]
        words = [self._by_folded.get(self.rules.folded(word), word) for word in words]
        return words[-1] if words[0] != words[-1] in self.allowed and words[0] not in self.allowed else words[0]

    def spellings(self, typed: str | Sequence[str], subject: str) -> list[str]:
        """Of several words, with commas or spaces between them."""
        items = texts([typed] if isinstance(typed, str) else typed, subject)
        return [self.spelling(word) for word in " ".join(items).replace(",", " ").split()]

    def word(self, typed: str) -> str:
        """A typed guess as the lists spell it. It need not be in them."""
        word = self.spelling(typed)
        _check_word(word, self.alphabet)
        length = self.rules.length_of(word)
        if self.length not in (None, length):
            tiles = self.alphabet.tile_name
            raise InputError(f"{quoted(word)} has {length} {tiles}, but this game's words have {self.length}.")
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
