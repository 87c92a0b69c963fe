"""Wordle's colours in bulk, and the traits that they reveal."""

import numpy as np

from ....jit.compiler import entry_point
from ....jit.lanes import filled, load, store, where
from ....jit.pointers import Array, start_of
from ..traits import WordTraits
from . import SECRETS


@entry_point
def write_codes(guesses: Array, lengths: Array, secrets: Array, codes: Array, _scratch: Array) -> None:
    """Two bits a letter: 2 green, 1 yellow, 0 grey."""
    stride, letters = secrets.shape[1], start_of(secrets) + secrets.shape[1]
    for g in range(len(guesses)):
        guess = start_of(guesses) + g * guesses.shape[1]
        for first in range(0, stride, SECRETS):
            code = zero = filled(load(letters, SECRETS), 0)
            for i in range(lengths[g]):
                spare = claimed = zero  # copies of this letter outside greens: in the secret, and earlier in the guess
                for j in range(lengths[g]):
                    letter = load(letters + (j * stride + first), SECRETS)
                    if guess[j] != guess[i]:
                        spare = where(letter == guess[i], spare + 1, spare)
                    elif j < i:
                        claimed = where(letter != guess[i], claimed + 1, claimed)
                green = load(letters + (i * stride + first), SECRETS) == guess[i]
                code = (code << 2) | where(green, filled(zero, 2), where(spare > claimed, filled(zero, 1), 0))
            store(start_of(codes) + (g * stride + first), code)


def traits_of(letters: Array) -> WordTraits:
    """A tile's narrow trait is its letter in its place, and its wide one is that letter as a first, second... copy.

    A guess and a secret share the narrow one where a tile is green, and a wide one for each tile that is not grey.
    """
    length = letters.shape[1]
    letters = (np.cumsum(np.bincount(letters.ravel().astype(np.int32)) > 0, dtype=np.int32) - 1)[letters]
    alphabet = int(letters.max()) + 1
    copy = np.stack([(letters[:, :i] == letters[:, [i]]).sum(axis=1) for i in range(length)], axis=1)
    # A green first copy implies that the secret has the letter, so first copies are numbered last.
    names = np.stack([np.arange(length) * alphabet + letters, (2 * length - 1 - copy) * alphabet + letters], axis=2)
    used = np.bincount(names.ravel(), minlength=2 * length * alphabet) > 0
    numbers = (np.cumsum(used, dtype=np.int32) - 1)[names].reshape(len(letters), -1)
    code_bytes = next((size for size in (1, 2) if 3**length <= 256**size), 0)
    weights = _weights(letters, copy) if code_bytes else np.empty((len(letters), 0), np.uint16)
    return WordTraits(numbers, int(used[:-alphabet].sum()), weights, code_bytes)


def _weights(letters: Array, copy: Array) -> Array:
    """A letter with m copies is a digit under 3 ** m: its tiles that are not grey, plus m times its greens as bits."""
    earlier, copies = np.zeros((2, *letters.shape), np.int32)
    for other in letters.T[:, :, None]:
        earlier, copies = earlier + (other < letters), copies + (other == letters)
    digit = 3**earlier
    return np.stack([digit * copies << copy, digit], axis=2).reshape(len(letters), -1).astype(np.uint16)
