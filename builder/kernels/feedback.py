"""Both games' feedback in bulk, as integer codes, and the renumbering of codes into table ids.

Letters and codes share one unsigned type with more than two bits for each letter of the longest
word. Guesses are rows of letters. Secrets are columns, padded to a multiple of `SECRETS`, under
a first row that holds their lengths.
"""

import numpy as np

from .compiler import entry_point, inlined
from .lanes import Lanes, filled, load, store, where
from .pointers import Array, start_of
from .state import BLOCK

SECRETS = 16  # secrets that one vector covers
SIDE = 33  # of the distance table for the longest words, with its gutter

_REPLACE, _TRANSPOSE, _INSERT, _DELETE = 0, 1, 2, 3
_SCRAMBLE = 0x2545F4914F6CDD1D


@entry_point
def wordle_codes(guesses: Array, lengths: Array, secrets: Array, codes: Array, _scratch: Array) -> None:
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


@inlined
def _shorter(edits: Lanes, other: Lanes) -> Lanes:
    """A code is a 1 and then two bits an edit, so one with fewer edits is under half the other."""
    return edits + edits < other


@entry_point
def distle_codes(guesses: Array, lengths: Array, secrets: Array, codes: Array, scratch: Array) -> None:
    """Each cell of the distance table carries its whole edit list, so there is no walk back.

    A guess reuses the rows for the prefix that it shares with the one before, so sort them.
    """
    stride, columns, table = secrets.shape[1], len(secrets) - 1, start_of(scratch)
    row_step = (columns + 1) * SECRETS
    one = filled(load(table, SECRETS), 1)
    edits = one
    for c in range(columns + 1):
        store(table + c * SECRETS, edits)
        edits = (edits << 2) | _INSERT

    for first in range(0, stride, SECRETS):
        letters = start_of(secrets) + first
        for g in range(len(guesses)):
            guess, shared = start_of(guesses) + g * guesses.shape[1], 0
            while g and shared < lengths[g] and guess[shared] == guess[shared - guesses.shape[1]]:
                shared += 1
            for r in range(shared + 1, lengths[g] + 1):
                row, above, two_above = table + r * row_step, table + (r - 1) * row_step, table + (r - 2) * row_step
                diagonal, previous = load(above, SECRETS), one
                left = (diagonal << 2) | _DELETE
                store(row, left)
                for c in range(1, columns + 1):
                    letter, up = load(letters + c * stride, SECRETS), load(above + c * SECRETS, SECRETS)
                    source, edits = diagonal, (diagonal << 2) | _REPLACE
                    if r > 1 and c > 1:
                        corner = load(two_above + (c - 2) * SECRETS, SECRETS)
                        swapped = (letter == guess[r - 2]) & (previous == guess[r - 1]) & _shorter(corner, source)
                        source = where(swapped, corner, source)
                        edits = where(swapped, (corner << 2) | _TRANSPOSE, edits)
                    edits = where(_shorter(up, source), (up << 2) | _DELETE, edits)
                    # Only the last step waits for the cell to the left. An insertion must be
                    # shorter than R and T, no longer than D, and never beats a matching letter.
                    differs = letter != guess[r - 1]
                    inserts = left < where(differs, min(source >> 1, up + up), 0)
                    left = where(inserts, (left << 2) | _INSERT, where(differs, edits, diagonal))
                    store(row + c * SECRETS, left)
                    diagonal, previous = up, letter
            code = one
            for c in range(1, columns + 1):
                ends_here = load(letters, SECRETS) == c
                code = where(ends_here, load(table + (lengths[g] * row_step + c * SECRETS), SECRETS), code)
            store(start_of(codes) + (g * stride + first), code)


@entry_point
def renumber(codes: Array, size: int, slots: Array, groups: Array) -> None:
    """Replace each guess's first `size` codes by ids from 0, and count them in `groups`.

    Ids go by first appearance. `slots` is a hash table with room to spare; it is empty before and after.
    """
    last = slots.shape[1] - 1
    held, ids, used = start_of(slots), start_of(slots) + (last + 1), start_of(slots) + 2 * (last + 1)
    for g in range(len(codes)):
        row, count = start_of(codes) + g * codes.shape[1], 0
        # Whether a code is new is a coin toss, so no branch depends on it.
        for i in range(size):
            code = np.int64(row[i]) + 1
            at = ((code * _SCRAMBLE) >> 40) & last
            while min(held[at], held[at] ^ code):
                at = (at + 1) & last
            used[count] = at
            count += held[at] == 0
            held[at], row[i] = code, at
        for feedback in range(count):
            held[used[feedback]], ids[used[feedback]] = 0, feedback
        for i in range(size):
            row[i] = ids[row[i]]
        groups[g] = count


@entry_point
def transpose_into(ids: Array, cells: Array, first_column: int) -> None:
    """Copy ids from a row for each guess to a row for each answer, a cache line at a time."""
    for first in range(0, len(ids), BLOCK):
        source = start_of(ids) + first * ids.shape[1]
        for row in range(len(cells)):
            target = start_of(cells) + (row * cells.shape[1] + first_column + first)
            for lane in range(min(BLOCK, len(ids) - first)):
                target[lane] = source[lane * ids.shape[1] + row]
