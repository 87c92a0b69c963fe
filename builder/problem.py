"""A game as arrays of numbers: the last place where the builder deals in words."""

import importlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from ..dictionaries.alphabets import fold_table
from ..games import Game, Rules
from ..games.tree import Path
from ..ledger import Cost, Tariff
from ..ledger.bounds import price
from ..ledger.entries import Setting, Subgame
from .kernels import legality, numbering
from .kernels.estimates import ScaleArrays, scale_arrays
from .kernels.games import SCRATCH_ITEMS, SECRETS
from .kernels.pointers import Array
from .kernels.state import BLOCK, KEEPS_ALL, KEEPS_SAME_TRAITS, KEEPS_SHARED_TRAITS
from .kernels.traits import WordTraits

_LEGALITY = {"easy": KEEPS_ALL, "hard": KEEPS_SHARED_TRAITS, "strict": KEEPS_SAME_TRAITS}
_MOST_IN_FAMILIES = 200_000  # answers; with more, no search looks deep enough to gain by them
_CODES_AT_ONCE = 1 << 17  # few enough to stay in the cache


class Spelling:
    """Sorted words as rows of letters wide enough for their feedback codes, with their game's kernel."""

    def __init__(self, game: str, fold: str, words: tuple[str, ...]) -> None:
        self._kernels = importlib.import_module(f".kernels.games.{game}", __package__)
        self.text = np.array(words)
        tiles = np.array([word.translate(fold_table(fold)) for word in words]) if fold else self.text
        letters = tiles.view(np.uint32).reshape(len(words), -1)
        self.letters = letters if letters.shape[1] < 16 else letters.astype(np.uint64)
        self.lengths = np.strings.str_len(self.text)

    @cached_property
    def traits(self) -> WordTraits:
        traits_of = getattr(self._kernels, "traits_of", None)
        return traits_of(self.letters) if traits_of else WordTraits.none(len(self.letters))

    def feedback_codes(self, guesses: Array, answers: Array) -> Iterator[tuple[int, Array]]:
        """For one run of guesses after another: where it starts, and a row of codes for each.

        Rows are padded past the answers, and are overwritten by the next run.
        """
        size, kind, longest = len(answers), self.letters.dtype, self.lengths[answers].max()
        secrets = np.zeros((1 + longest, size + -size % SECRETS), kind)
        secrets[0, :size], secrets[1:, :size] = self.lengths[answers], self.letters[answers, :longest].T
        run = min(len(guesses), BLOCK * max(1, _CODES_AT_ONCE // secrets.shape[1] // BLOCK))
        codes, scratch = np.empty((run, secrets.shape[1]), kind), np.empty(SCRATCH_ITEMS, kind)
        for first in range(0, len(guesses), run):
            chosen = guesses[first : first + run]
            self._kernels.write_codes(self.letters[chosen], self.lengths[chosen], secrets, codes, scratch)
            yield first, codes[: len(chosen)]

    def feedback_ids(self, guesses: Array, answers: Array) -> Iterator[tuple[int, Array, Array]]:
        """The same with the codes numbered from 0, and how many each guess has."""
        scratch = numbering.scratch_for(len(answers))
        for first, codes in self.feedback_codes(guesses, answers):
            groups = np.empty(len(codes), np.int32)
            numbering.renumber(codes, len(answers), scratch, groups)
            yield first, codes, groups

    def groups(self, guess: int, answers: Array) -> list[Array]:
        """The answers by the feedback that they give, each group in their order."""
        ids = next(self.feedback_ids(np.array([guess]), answers))[1][0, : len(answers)].astype(np.int64)
        in_groups, ends = answers[np.argsort(ids, kind="stable")], np.cumsum(np.bincount(ids)).tolist()
        return [in_groups[start:end] for start, end in zip([0, *ends], ends, strict=False)]


spelling_of = lru_cache(maxsize=2)(Spelling)


class Problem:
    """Find `answers`, which may have `weights`, with `turns` left. `words` include them, sorted and legal."""

    def __init__(
        self,
        rules: Rules,
        words: tuple[str, ...],
        answers: Sequence[str],
        turns: int,
        tariff: Tariff | None = None,
        weights: Sequence[int] | None = None,
    ) -> None:
        self.rules, self.words, self.turns, self.tariff = rules, words, turns, tariff or rules.tariff
        self.legality, self.spelling = _LEGALITY[rules.mode], spelling_of(rules.game, rules.fold, words)
        rows = np.searchsorted(self.spelling.text, np.array(answers)).astype(np.int32)
        self._answer_words, self._answer_weights = answers, weights and tuple(weights)
        self.family, by_word = np.zeros((2, len(words)), np.int32)
        self.family[rows], by_word[rows] = _families(self.spelling.letters[rows]), weights or 1
        self.weights = by_word if weights else None
        # Heaviest first. Families come in random order, so any first few answers are a fair sample of those.
        self.root = Subgame(rows[np.lexsort((self.family[rows], -by_word[rows]))])
        self.every_guess = np.arange(len(words), dtype=np.int32)
        self.group_caps = self._caps_by_length()[self.spelling.lengths]
        self.most_groups = int(self.group_caps.max())

    def _caps_by_length(self) -> Array:
        """For each length of guess, a limit on the groups that it makes of all the answers."""
        lengths, most_replies = self.spelling.lengths, self.rules.variant.most_replies
        secrets = [
            (length, count) for length, count in enumerate(np.bincount(lengths[self.root.answers]).tolist()) if count
        ]
        caps = np.bincount(lengths)
        for guess_length in np.flatnonzero(caps).tolist():
            caps[guess_length] = sum(min(count, most_replies(guess_length, length)) for length, count in secrets)
        return caps

    @classmethod
    def of(cls, game: Game) -> "Problem":
        return cls(game.rules, game.guesses, game.answers, game.rules.max_guesses, weights=game.weights)

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.rules, *self._packed, self.turns, self.tariff, self._answer_weights)

    @cached_property
    def _packed(self) -> tuple[str, str]:
        return "\n".join(self.words), "\n".join(self._answer_words)

    @property
    def setting(self) -> Setting:
        return Setting(self.tariff, self.turns, self.root, len(self.words), self.most_groups, self.split, self.weights)

    @cached_property
    def by_score(self) -> "Problem":
        """The same problem with losses counted only in the score."""
        return self if self.tariff == self.tariff.score_only else self.priced(self.tariff.score_only, self.turns)

    def priced(self, tariff: Tariff, turns: int) -> "Problem":
        return Problem(self.rules, self.words, self._answer_words, turns, tariff, self._answer_weights)

    def index_of(self, words: Sequence[str]) -> list[int]:
        return [bisect_left(self.words, word) for word in words]

    def weights_of(self, answers: Sequence[str]) -> list[int]:
        return [1] * len(answers) if self.weights is None else list(self.weights[self.index_of(answers)].tolist())

    def cost_of(self, paths: Sequence[Path]) -> Cost:
        turns = range(self.turns, self.turns - max(map(len, paths)), -1)
        by_length = [0, *accumulate(price(self.tariff.prices, left) for left in turns)]
        weights = self.weights_of([path[-1] for path in paths])
        return self.tariff.unpack(sum(by_length[len(path)] * each for path, each in zip(paths, weights, strict=True)))

    def turns_at(self, subgame: Subgame) -> int:
        return self.turns - len(subgame.played)

    def traps(self, count: int) -> list["Problem"]:
        """The largest families that could outlast the turns, each as a problem of its own."""
        families = self.family[self.root.answers]
        names, sizes = np.unique(families, return_counts=True)
        largest = [names[index] for index in np.argsort(-sizes)[:count] if sizes[index] > self.turns]
        return [self._for_only(self.root.answers[families == name]) for name in largest]

    def _for_only(self, answers: Array) -> "Problem":
        weights = None if self.weights is None else self.weights[answers].tolist()
        return Problem(self.rules, self.words, [self.words[row] for row in answers], self.turns, self.tariff, weights)

    def split(self, subgame: Subgame, guess: int) -> list[Subgame]:
        """The groups that a guess leaves, largest first. Saved parts rely on this order, ties included."""
        answers, played = subgame.answers[subgame.answers != guess], (*subgame.played, guess)
        groups = self.spelling.groups(guess, answers) if len(answers) else []
        groups.sort(key=lambda group: (-len(group), min(group.tolist())))
        return [Subgame(group, played) for group in groups]

    def count_groups(self, guesses: Array, answers: Array, stop: Array) -> Array:
        """That each guess makes, with no table. If it is stopped, only the first few."""
        counts = [np.empty(0, np.int32)]
        for _, _, groups in self.spelling.feedback_ids(guesses, answers):
            counts.append(groups)
            if stop[0]:
                break
        return np.concatenate(counts)

    def legal_guesses(self, subgame: Subgame) -> Array:
        if self.legality == KEEPS_ALL or not subgame.played:
            return self.every_guess
        legal = column_set(len(self.words))
        played = self.binding_traits[list(subgame.played)].ravel()
        legality.keep_legal(self.legality, played, self.holders, int(subgame.answers[0]), legal)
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


def _families(letters: Array) -> Array:
    """A random number for each word, shared within the largest set that differs from it in one place only."""
    if len(letters) > _MOST_IN_FAMILIES:
        return np.random.default_rng(0).permutation(len(letters))
    keys = letters * np.random.default_rng(0).integers(1 << 63, size=letters.shape[1], dtype=np.uint64)
    blanked = keys.sum(axis=1, keepdims=True) - keys + np.arange(letters.shape[1], dtype=np.uint64)
    _, names, sizes = np.unique(blanked, return_inverse=True, return_counts=True)
    largest = np.take_along_axis(names, sizes[names].argmax(axis=1, keepdims=True), axis=1)[:, 0]
    return np.asarray(np.random.default_rng(0).permutation(len(sizes))[largest])


def column_set(count: int) -> Array:
    """The set of the first `count` columns, a bit for each."""
    return np.packbits(np.arange(count + -count % BLOCK) < count, bitorder="little").view(np.int64)


@lru_cache(maxsize=12)
def _received(
    rules: Rules, words: str, answers: str, turns: int, tariff: Tariff, weights: tuple[int, ...] | None
) -> Problem:
    """A worker is sent the problem with every task, and sets it up once."""
    return Problem(rules, tuple(words.split("\n")), answers.split("\n"), turns, tariff, weights)


def group_words(rules: Rules, guess: str, words: Sequence[str]) -> list[list[str]]:
    """Words by the feedback that they give to a guess."""
    listed = (*words, guess)
    groups = Spelling(rules.game, rules.fold, listed).groups(len(words), np.arange(len(words)))
    return [[listed[index] for index in group.tolist()] for group in groups]
