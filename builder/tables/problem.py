"""A game as arrays of numbers: the last place where the builder deals in words."""

import itertools
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...games import Game, Rules
from ...jit.pointers import Array
from ...ledger.positions import Position, Split
from ..kernels import legality
from ..kernels.estimates import ScaleArrays, scale_arrays
from ..kernels.state import BLOCK, KEEPS_ALL, KEEPS_SAME_TRAITS, KEEPS_SHARED_TRAITS, MOST_IDS
from ..kernels.traits import WordTraits
from .spelling import spelling_of

_LEGALITY = {"easy": KEEPS_ALL, "hard": KEEPS_SHARED_TRAITS, "strict": KEEPS_SAME_TRAITS}
_MOST_IN_FAMILIES = 200_000  # answers; with more, no search looks deep enough to gain by them

_serial_numbers = itertools.count()


class Problem:
    """Find `answers`, which may have `weights`. `words` include them, sorted and legal. It is a ledger's `Setting`."""

    def __init__(
        self, rules: Rules, words: tuple[str, ...], answers: Sequence[str], weights: Sequence[int] | None = None
    ) -> None:
        self.rules, self.words = rules, words
        self.serial_number = next(_serial_numbers)
        self.legality = _LEGALITY[rules.mode]
        self.spelling = spelling_of(rules, words)
        self._given = answers, tuple(weights) if weights else None

        rows = np.searchsorted(self.spelling.text, np.array(answers)).astype(np.int32)
        self.family, by_word = np.zeros((2, len(words)), np.int32)
        self.families = np.zeros(self.spelling.letters.shape, np.uint16)
        self.family[rows], self.families[rows] = _families(self.spelling.letters[rows])
        by_word[rows] = weights or 1
        self.weights: Array | None = by_word if weights else None
        # Heaviest first. Families come in random order, so any first few answers are a fair sample of those.
        self.answers: Array = rows[np.lexsort((self.family[rows], -by_word[rows]))]
        self.every_guess = np.arange(len(words), dtype=np.int32)
        caps = self._caps_by_lengths()
        self.group_caps: Array = caps.sum(axis=1)[self.spelling.lengths]
        # Feedback tells the secret's length, so a group has only one. No guess makes more groups of it than this.
        self.caps_within_a_length: Array = caps.max(axis=0)[self.spelling.lengths]
        self.most_groups = int(self.group_caps.max())

    def _caps_by_lengths(self) -> Array:
        """[a guess's length, a secret's]: a limit on the groups that such a guess makes of all such answers."""
        lengths, most_replies = self.spelling.lengths, self.rules.variant.most_replies
        guesses, secrets = np.bincount(lengths), np.bincount(lengths[self.answers])
        caps = np.zeros((len(guesses), len(guesses)), np.int64)
        for guess, secret in itertools.product(np.flatnonzero(guesses).tolist(), np.flatnonzero(secrets).tolist()):
            caps[guess, secret] = min(secrets[secret], most_replies(guess, secret))
        return caps

    @classmethod
    def of(cls, game: Game) -> "Problem":
        return cls(game.rules, game.guesses, game.answers, game.weights)

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.rules, *self._as_text, self._given[1])

    @cached_property
    def _as_text(self) -> tuple[str, str]:
        return "\n".join(self.words), "\n".join(self._given[0])

    def index_of(self, words: Sequence[str]) -> list[int]:
        return [bisect_left(self.words, word) for word in words]

    def split(self, position: Position, guess: int) -> Split:
        in_groups, sizes = self.spelling.grouped(guess, position.answers[position.answers != guess])
        largest_first = np.argsort(-sizes, kind="stable")
        starts, sizes = (np.cumsum(sizes) - sizes)[largest_first], sizes[largest_first]
        opening, played = position.opening[1:], (*position.played, guess)
        count = len(sizes) if opening else np.count_nonzero(sizes > 2)
        positions = []
        for start, size in zip(starts[:count].tolist(), sizes[:count].tolist(), strict=True):
            hints = self._hints_after(position.hints, guess, in_groups[start])
            positions.append(Position.of(in_groups[start : start + size], position.turns - 1, hints, opening, played))
        small, is_pair = starts[count:], sizes[count:] == 2
        return Split(positions, in_groups[small], in_groups[small[is_pair] + 1])

    def _hints_after(self, hints: frozenset[int], guess: int, answer: int) -> frozenset[int]:
        """A trait that later guesses must have is its number, and one that they must lack is the complement of that."""
        if self.legality == KEEPS_ALL:
            return hints
        asked = set(self.binding_traits[guess].tolist())
        shared = asked.intersection(self.binding_traits[answer].tolist())
        lacking = asked - shared if self.legality == KEEPS_SAME_TRAITS else ()
        return hints.union(shared, (~trait for trait in lacking))

    def legal_guesses(self, position: Position) -> Array:
        if not position.hints:
            return self.every_guess
        legal = column_set(len(self.words))
        played = self.binding_traits[list(position.played)].ravel()
        legality.keep_legal(self.legality, played, self.holders, int(position.answers[0]), legal)
        return np.flatnonzero(np.unpackbits(legal.view(np.uint8), bitorder="little").view(bool)).astype(np.int32)

    @cached_property
    def binding_traits(self) -> Array:
        """For each word, the traits by which it may restrict later guesses."""
        return (WordTraits.none(len(self.words)) if self.legality == KEEPS_ALL else self.spelling.traits).of_guess

    @cached_property
    def holders(self) -> Array:
        """For each of those traits, the set of words that have it."""
        if self.legality == KEEPS_ALL:
            return np.empty((0, 0), np.int64)
        return self.spelling.traits.holders_among(self.every_guess)

    @property
    def scales(self) -> ScaleArrays:
        return scale_arrays(self.binding_traits.shape[1])


def _families(letters: Array) -> tuple[Array, Array]:
    """A family is the words that differ in one place only. These are `Rows.family` and `Rows.families`."""
    if len(letters) > _MOST_IN_FAMILIES:
        return np.random.default_rng(0).permutation(len(letters)), np.zeros(letters.shape, np.uint16)
    places = letters.shape[1]
    keys = letters * np.random.default_rng(0).integers(1 << 63, size=places, dtype=np.uint64)
    other_places = keys.sum(axis=1, keepdims=True) - keys
    blanked = (other_places << places.bit_length()) + np.arange(places, dtype=np.uint64)
    _, names, sizes = np.unique(blanked, return_inverse=True, return_counts=True)
    largest = np.take_along_axis(names, sizes[names].argmax(axis=1, keepdims=True), axis=1)[:, 0]

    numbered = np.flatnonzero(sizes > 2)[: MOST_IDS - 1]  # a pair is no trap
    numbers = np.zeros(len(sizes), np.uint16)
    numbers[numbered] = np.arange(1, len(numbered) + 1)
    return np.random.default_rng(0).permutation(len(sizes))[largest], numbers[names]


def column_set(count: int) -> Array:
    """The set of the first `count` columns, a bit for each."""
    return np.packbits(np.arange(count + -count % BLOCK) < count, bitorder="little").view(np.int64)


@lru_cache(maxsize=2)
def _received(rules: Rules, words: str, answers: str, weights: tuple[int, ...] | None) -> Problem:
    """A worker is sent the problem with every task, and sets it up once."""
    return Problem(rules, tuple(words.split("\n")), answers.split("\n"), weights)
