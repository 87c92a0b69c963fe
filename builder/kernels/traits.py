"""The traits of a list's words, as the arrays that kernels read."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...jit.pointers import Array, aligned_zeros
from .caps import CLASSES, class_tiles
from .legality import mark_holders
from .state import BLOCK, span_for

MOST_TRAITS = 1024  # with more, as in a script with thousands of letters, a profile costs more than it saves


@dataclass
class WordTraits:
    """`state.Traits` explains the fields."""

    of_guess: Array
    first_wide: int
    weights: Array
    code_bytes: int

    @classmethod
    def none(cls, words: int) -> "WordTraits":
        return cls(np.empty((words, 0), np.int32), 0, np.empty((words, 0), np.uint16), 0)

    @cached_property
    def count(self) -> int:
        return int(self.of_guess.max(initial=-1)) + 1

    @property
    def replace_cells(self) -> bool:
        """Whether a table can work feedback out from these, and store none."""
        return 0 < self.count <= MOST_TRAITS

    @cached_property
    def reach(self) -> Array:
        """A guess lacks all of some traits with a chance of about exp(-their reach / 16)."""
        share = np.bincount(self.of_guess.ravel(), minlength=self.count) / (len(self.of_guess) + 1)
        return np.asarray(np.clip(np.round(-16 * np.log1p(-share)), 1, 16), np.uint16)

    @cached_property
    def _likeness(self) -> Array:
        """A number for each word, whose highest bits are the traits that divide the words most evenly."""
        holders = np.bincount(self.of_guess.ravel(), minlength=self.count)
        rank = np.argsort(np.argsort(np.abs(2 * holders - len(self.of_guess)), kind="stable"))
        return np.asarray((np.int64(1 << 60) >> np.minimum(rank, 63))[self.of_guess].sum(axis=1))

    def alike_together(self, guesses: Array) -> Array:
        """In this order, whole blocks of guesses are illegal or poor together."""
        return guesses[np.argsort(self._likeness[guesses], kind="stable")] if self.count else guesses

    @cached_property
    def kinds_and_classes(self) -> tuple[Array, Array]:
        """Each kind of tile with its place in the tables of `caps`; and the class of each tile of each word."""
        tiles = self.of_guess.shape[1] // 2 if self.replace_cells else 0
        kinds, classes = (
            [np.empty((0, 3), np.int32)],
            np.zeros((len(self.of_guess), tiles and class_tiles(tiles)), np.uint8),
        )
        for tile in range(tiles):
            pairs = self.of_guess[:, 2 * tile] * self.count + self.of_guess[:, 2 * tile + 1]
            names, kind, uses = np.unique(pairs, return_inverse=True, return_counts=True)
            rank = np.minimum(np.argsort(np.argsort(-uses, kind="stable")), CLASSES - 1)
            classes[:, tile] = rank[kind]
            kinds.append(np.stack([*np.divmod(names, self.count), tile * CLASSES + rank], axis=1))
        return np.concatenate(kinds).astype(np.int32), classes

    def holders_among(self, guesses: Array) -> Array:
        """For each trait, the set of those guesses that have it."""
        span = span_for.py_func(-(-len(guesses) // BLOCK))  # type: ignore[attr-defined]
        holders = aligned_zeros(self.count * span, np.int64).reshape(self.count, span)
        if self.count:
            mark_holders(self.of_guess[guesses], holders)
        return holders

    def classes_of(self, guesses: Array) -> Array:
        """As `Columns.tile_classes` has them."""
        classes = self.kinds_and_classes[1][np.resize(guesses, len(guesses) + -len(guesses) % BLOCK)]
        return np.ascontiguousarray(
            classes.reshape(len(classes) // BLOCK, BLOCK, -1 if classes.size else 0).swapaxes(1, 2)
        )
