"""What one thread remembers about positions. Only `recall` and `remember` touch it.

Keys are 128 bits, and no thread sees another's memo, so an entry is never torn. A bucket is
two entries: the first keeps the larger position, and the second takes whatever comes.
"""

from typing import NamedTuple

import numpy as np

from .compiler import constant, inlined, wide
from .pointers import Pointer, viewed_as
from .state import NO_GUESS, ZERO, Memo, Position, Rows

BUCKET_BYTES = 64
TURN_KEYS = 1024  # turns past the limit are negative, and wrap around
_SMALLEST = 6  # below this, working a position out again is quicker than a cache miss

# In place of a guess, a floor has one of these.
UNCOUNTED = constant(-2)  # counting groups in full may yet raise it
COUNTED = NO_GUESS


class Known(NamedTuple):
    """A position's cost and its best guess; or a floor, with COUNTED or UNCOUNTED."""

    cost: int
    guess: int


class _Bucket(NamedTuple):
    """Each field has an item for both entries."""

    key_low: Pointer
    key_high: Pointer
    cost: Pointer
    guess: Pointer
    size: Pointer


@inlined
def is_exact(known: Known) -> bool:
    return known.guess >= 0


@inlined
def key_of(memo: Memo, rows: Rows, position: Position, low: int, high: int) -> tuple[int, int]:
    """A position's answers and turns, mixed into a key for all else that bears on its cost."""
    turn = memo.turn_keys + 2 * (position.turns & (TURN_KEYS - 1))
    low, high = low ^ turn[0], high ^ turn[1]
    for i in range(position.size):
        low ^= rows.keys[2 * position.rows[i]]
        high ^= rows.keys[2 * position.rows[i] + 1]
    return low, high


@inlined
def _bucket(memo: Memo, low: int) -> _Bucket:
    start = memo.entries + (low & (memo.buckets - 1)) * BUCKET_BYTES
    words, halves = viewed_as(start, np.int64), viewed_as(start + 48, np.int32)
    return _Bucket(words, words + 2, words + 4, halves, halves + 2)


@inlined
def recall(memo: Memo, rows: Rows, position: Position) -> Known:
    if position.size >= _SMALLEST:
        low, high = key_of(memo, rows, position, position.key_low, position.key_high)
        bucket = _bucket(memo, low)
        for entry in range(2):
            if bucket.key_low[entry] == low and bucket.key_high[entry] == high:
                return Known(bucket.cost[entry], wide(bucket.guess[entry]))
    return Known(ZERO, UNCOUNTED)


@inlined
def remember(memo: Memo, rows: Rows, position: Position, known: Known) -> None:
    if position.size >= _SMALLEST:
        low, high = key_of(memo, rows, position, position.key_low, position.key_high)
        bucket = _bucket(memo, low)
        entry = 0 if position.size >= bucket.size[0] else 1
        bucket.key_low[entry], bucket.key_high[entry], bucket.size[entry] = low, high, position.size
        bucket.cost[entry], bucket.guess[entry] = known.cost, known.guess
