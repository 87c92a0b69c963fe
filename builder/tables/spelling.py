"""Words as rows of letters, and their feedback in bulk."""

import importlib
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from ...games import Rules
from ...jit.pointers import Array
from ..kernels import numbering
from ..kernels.games import SCRATCH_ITEMS, SECRETS
from ..kernels.state import BLOCK
from ..kernels.traits import WordTraits

_CODES_AT_ONCE = 1 << 17  # few enough to stay in the cache


class Spelling:
    """Sorted words as rows of letters wide enough for their feedback codes, with their game's kernel."""

    def __init__(self, rules: Rules, words: tuple[str, ...]) -> None:
        self._kernels = importlib.import_module(f"..kernels.games.{rules.game}", __package__)
        self.text = np.array(words)
        tiles = self.text if rules.is_plain else np.array(rules.packed(words))
        letters = tiles.view(np.uint32).reshape(len(words), -1)
        self.letters = letters if letters.shape[1] < 16 else letters.astype(np.uint64)
        self.lengths = np.strings.str_len(tiles)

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

    def grouped(self, guess: int, answers: Array) -> tuple[Array, Array]:
        """The answers in groups by the feedback that they give, each group in their order; and the groups' sizes."""
        if not len(answers):
            return answers, np.empty(0, np.int64)
        _, rows, _ = next(self.feedback_ids(np.array([guess]), answers))
        ids = rows[0, : len(answers)].astype(np.int64)
        return answers[np.argsort(ids, kind="stable")], np.bincount(ids)


_cached_spelling = lru_cache(maxsize=2)(Spelling)


def spelling_of(rules: Rules, words: tuple[str, ...]) -> Spelling:
    """Games that differ only in their mode, limit or objective share one."""
    return _cached_spelling(Rules(rules.game, fold=rules.fold, long_tiles=rules.long_tiles), words)


def group_words(rules: Rules, guess: str, words: Sequence[str]) -> list[list[str]]:
    """Words by the feedback that they give to a guess."""
    in_groups, sizes = Spelling(rules, (*words, guess)).grouped(len(words), np.arange(len(words)))
    in_order, ends = [words[index] for index in in_groups.tolist()], np.cumsum(sizes).tolist()
    return [in_order[end - size : end] for end, size in zip(ends, sizes.tolist(), strict=True)]
