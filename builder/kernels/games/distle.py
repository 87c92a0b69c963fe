"""Distle's edit lists in bulk."""

from ....jit.compiler import entry_point, inlined
from ....jit.lanes import Lanes, filled, load, store, where
from ....jit.pointers import Array, start_of
from . import SECRETS

_REPLACE, _TRANSPOSE, _INSERT, _DELETE = 0, 1, 2, 3


@inlined
def _shorter(edits: Lanes, other: Lanes) -> Lanes:
    """A code is a 1 and then two bits an edit, so one with fewer edits is under half the other."""
    return edits + edits < other


@entry_point
def write_codes(guesses: Array, lengths: Array, secrets: Array, codes: Array, scratch: Array) -> None:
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
