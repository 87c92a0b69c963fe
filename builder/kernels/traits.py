"""The traits of a list's words, as the arrays that kernels read."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .caps import CLASSES, class_tiles
from .legality import mark_holders
from .pointers import Array
from .state import BLOCK

_MOST_TRAITS = 1024  # with more, as in a script with thousands of letters, a profile costs more than it saves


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
        return 0 < self.count <= _MOST_TRAITS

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
        holders = np.zeros((self.count, -(-len(guesses) // BLOCK)), np.int64)
        if self.count:
            mark_holders(self.of_guess[guesses], holders)
        return holders

    def classes_of(self, guesses: Array) -> Array:
        """As `Columns.tile_classes` has them."""
        classes = self.kinds_and_classes[1][np.resize(guesses, len(guesses) + -len(guesses) % BLOCK)]
        return np.ascontiguousarray(
            classes.reshape(len(classes) // BLOCK, BLOCK, -1 if classes.size else 0).swapaxes(1, 2)
        )
