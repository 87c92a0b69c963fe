"""A game as arrays of numbers: the last place where the builder deals in words."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..games import Rules
from .kernels import feedback, legality
from .kernels.bounds import size_floor
from .kernels.estimates import weights
from .kernels.pointers import Array
from .kernels.state import BLOCK, KEEPS_ALL, KEEPS_SAME_TRAITS, KEEPS_SHARED_TRAITS

# Under `wins` a lost game costs this much on top of its score, which is more than any score.
LOST_GAME = 1 << 32
MOST_ROWS = 1 << 14  # in a table, where the answers are columns too

_LEGALITY = {"easy": KEEPS_ALL, "hard": KEEPS_SHARED_TRAITS, "strict": KEEPS_SAME_TRAITS}
_CODES_AT_ONCE = 1 << 17  # few enough to stay in the cache


class Spot(NamedTuple):
    """The answers that are left after some guesses. Both are indices into `Problem.words`."""

    answers: Array
    played: tuple[int, ...] = ()


class Problem:
    """Find `answers` in `turns` guesses. `words`, which include them, are sorted and all legal now."""

    def __init__(self, rules: Rules, words: tuple[str, ...], answers: Sequence[str], turns: int) -> None:
        self.rules, self.words, self.turns = rules, words, turns
        self._answer_words = answers
        self.loss = rules.max_guesses + (LOST_GAME if rules.objective == "wins" else 0)
        self.legality = _LEGALITY[rules.mode]
        text, self._letters, self._lengths = _spell(words)
        rows = np.searchsorted(text, np.array(answers)).astype(np.int32)
        self.family = np.zeros(len(words), np.int32)
        self.family[rows] = _families(self._letters[rows])
        # Families come in random order, so any first few answers are a fair sample.
        self.root = Spot(rows[np.argsort(self.family[rows], kind="stable")])
        self.weights = weights(MOST_ROWS, self.traits.shape[1])

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.rules, *self._packed, self.turns)

    @cached_property
    def _packed(self) -> tuple[str, str]:
        return "\n".join(self.words), "\n".join(self._answer_words)

    def turns_at(self, spot: Spot) -> int:
        return self.turns - len(spot.played)

    def traps(self, count: int) -> list["Problem"]:
        """The largest families that could outlast the turns, each as a problem of its own."""
        families = self.family[self.root.answers]
        names, sizes = np.unique(families, return_counts=True)
        largest = [names[index] for index in np.argsort(-sizes)[:count] if sizes[index] > self.turns]
        members = ([self.words[row] for row in self.root.answers[families == name]] for name in largest)
        return [Problem(self.rules, self.words, answers, self.turns) for answers in members]

    def size_floor(self, spot: Spot, most_groups: int, loss: int | None = None) -> int:
        """A floor from the number of answers alone, if no guess makes more groups than that."""
        turns, plain_python = self.turns_at(spot), size_floor.py_func  # type: ignore[attr-defined]
        return int(plain_python(len(spot.answers), most_groups, turns, loss or self.loss))

    def feedback_ids(self, guesses: Array, answers: Array) -> Iterator[tuple[int, Array, Array]]:
        """For one run of guesses after another: where it starts, a row of ids for each, and their counts.

        Rows are padded past the answers, and are overwritten by the next run.
        """
        size, kind = len(answers), self._letters.dtype
        longest = self._lengths[answers].max()
        secrets = np.zeros((1 + longest, size + -size % feedback.SECRETS), kind)
        secrets[0, :size], secrets[1:, :size] = self._lengths[answers], self._letters[answers, :longest].T
        run = min(len(guesses), BLOCK * max(1, _CODES_AT_ONCE // secrets.shape[1] // BLOCK))
        codes, groups = np.empty((run, secrets.shape[1]), kind), np.empty(run, np.int32)
        scratch = np.empty(feedback.SIDE**2 * feedback.SECRETS, kind)
        slots = np.zeros((3, max(2048, 2 << size.bit_length())), np.int64)
        write_codes = feedback.wordle_codes if self.rules.game == "wordle" else feedback.distle_codes
        for first in range(0, len(guesses), run):
            chosen = guesses[first : first + run]
            write_codes(self._letters[chosen], self._lengths[chosen], secrets, codes, scratch)
            feedback.renumber(codes[: len(chosen)], size, slots, groups)
            yield first, codes[: len(chosen)], groups[: len(chosen)]

    def split(self, spot: Spot, guess: int) -> list[Spot]:
        """The groups that a guess leaves, largest first. Saved pieces rely on this order, ties included."""
        answers = spot.answers[spot.answers != guess]
        if not len(answers):
            return []
        _, rows, _ = next(self.feedback_ids(np.array([guess]), answers))
        ids = rows[0, : len(answers)].astype(np.int64)
        groups = np.split(answers[np.argsort(ids, kind="stable")], np.cumsum(np.bincount(ids))[:-1])
        groups.sort(key=lambda group: (-len(group), group.min()))
        return [Spot(group, (*spot.played, guess)) for group in groups]

    def legal_guesses(self, spot: Spot) -> Array:
        if self.legality == KEEPS_ALL or not spot.played:
            return self._every_guess
        legal = column_set(len(self.words))
        played = self.traits[list(spot.played)].ravel()
        legality.keep_legal(self.legality, played, self.holders, int(spot.answers[0]), legal)
        return np.flatnonzero(np.unpackbits(legal.view(np.uint8), bitorder="little")).astype(np.int32)

    @cached_property
    def traits(self) -> Array:
        """For each word: each letter in its place, and each letter as the word's first, second... copy.

        A guess and a secret share the first kind where a tile is green, and one of the second
        kind for each tile that is not grey.
        """
        if self.legality == KEEPS_ALL:
            return np.empty((len(self.words), 0), np.int32)
        letters = self._letters.astype(np.int32)
        length = letters.shape[1]
        copies = np.stack([(letters[:, :i] == letters[:, [i]]).sum(axis=1) for i in range(length)], axis=1)
        alphabet = np.cumsum(np.bincount(letters.ravel()) > 0)
        names = np.hstack([alphabet[letters] * 64 + np.arange(length), alphabet[letters] * 64 + 32 + copies])
        return np.asarray((np.cumsum(np.bincount(names.ravel()) > 0) - 1)[names], np.int32)

    @cached_property
    def trait_count(self) -> int:
        return int(self.traits.max(initial=-1)) + 1

    def holders_among(self, traits: Array) -> Array:
        """For each trait, the set of those rows of `traits` that have it."""
        holders = np.zeros((self.trait_count, -(-len(traits) // BLOCK)), np.int64)
        legality.mark_holders(traits, holders)
        return holders

    @cached_property
    def holders(self) -> Array:
        return self.holders_among(self.traits)

    @cached_property
    def _every_guess(self) -> Array:
        return np.arange(len(self.words), dtype=np.int32)


@lru_cache(maxsize=2)
def _spell(words: tuple[str, ...]) -> tuple[Array, Array, Array]:
    """The words as text, as rows of letters wide enough for their feedback codes, and their lengths."""
    text = np.array(words)
    letters = text.view(np.uint32).reshape(len(words), -1)
    return text, letters if letters.shape[1] < 16 else letters.astype(np.uint64), np.strings.str_len(text)


def _families(letters: Array) -> Array:
    """A random number for each word, shared within the largest set that differs from it in one place only."""
    keys = letters * np.random.default_rng(0).integers(1 << 63, size=letters.shape[1], dtype=np.uint64)
    blanked = keys.sum(axis=1, keepdims=True) - keys + np.arange(letters.shape[1], dtype=np.uint64)
    _, names, sizes = np.unique(blanked, return_inverse=True, return_counts=True)
    largest = np.take_along_axis(names, sizes[names].argmax(axis=1, keepdims=True), axis=1)[:, 0]
    return np.asarray(np.random.default_rng(0).permutation(len(sizes))[largest])


def column_set(count: int) -> Array:
    """The set of the first `count` columns, a bit for each."""
    return np.packbits(np.arange(count + -count % BLOCK) < count, bitorder="little").view(np.int64)


@lru_cache(maxsize=2)
def _received(rules: Rules, words: str, answers: str, turns: int) -> Problem:
    """A worker is sent the problem with every task, and sets it up once."""
    return Problem(rules, tuple(words.split("\n")), answers.split("\n"), turns)
