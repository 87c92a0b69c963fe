"""What one thread remembers about positions. Only `recall` and `remember` touch it.

Keys are 128 bits, and no thread sees another's memo, so an entry is never torn. A bucket has two entries. The first
keeps the larger position, unless that has gone unused for a whole *generation*, and the second takes whatever comes.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import constant, inlined, wide
from ...jit.pointers import Pointer, viewed_as
from .state import NO_GUESS, ZERO, Memo, Position, Rows

BUCKET_BYTES = 64
TURN_KEYS = 1024  # turns past the limit are negative, and wrap around
_SMALLEST = 6  # below this, working a position out again is quicker than a cache miss
_GENERATIONS = 1 << 8  # and then their numbers wrap around
_GENERATION_BITS = 21  # of the count of writes: a generation is about two for each entry

# The kinds of bound.
LOOSE = constant(0)  # a floor that counting groups in full may yet raise
COUNTED = constant(1)  # a floor that only a search can raise
EXACT = constant(2)  # the cost itself


class Bound(NamedTuple):
    """What is known of a position's cost."""

    cost: int
    kind: int
    guess: int  # the best, if it is EXACT


@inlined
def exact(cost: int, guess: int) -> Bound:
    return Bound(cost, EXACT, guess)


@inlined
def at_least(cost: int, kind: int) -> Bound:
    return Bound(cost, kind, NO_GUESS)


class _Bucket(NamedTuple):
    """Each field has an item for both entries."""

    key_low: Pointer
    key_high: Pointer
    cost: Pointer
    guess: Pointer
    size: Pointer
    kind: Pointer
    generation: Pointer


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
    words = viewed_as(start, np.int64)
    guesses, sizes = viewed_as(start + 48, np.int32), viewed_as(start + 56, np.uint16)
    return _Bucket(words, words + 2, words + 4, guesses, sizes, start + 60, start + 62)


@inlined
def _generation(memo: Memo) -> int:
    return wide(memo.writes[0] >> _GENERATION_BITS) & (_GENERATIONS - 1)


@inlined
def recall(memo: Memo, rows: Rows, position: Position) -> Bound:
    if position.size >= _SMALLEST:
        low, high = key_of(memo, rows, position, position.key_low, position.key_high)
        bucket = _bucket(memo, low)
        for entry in range(2):
            if bucket.key_low[entry] == low and bucket.key_high[entry] == high:
                bucket.generation[entry] = _generation(memo)
                return Bound(bucket.cost[entry], wide(bucket.kind[entry]), wide(bucket.guess[entry]))
    return at_least(ZERO, LOOSE)


@inlined
def remember(memo: Memo, rows: Rows, position: Position, bound: Bound) -> None:
    if position.size >= _SMALLEST:
        low, high = key_of(memo, rows, position, position.key_low, position.key_high)
        bucket, now = _bucket(memo, low), _generation(memo)
        age = (now - wide(bucket.generation[0])) & (_GENERATIONS - 1)
        entry = 0 if position.size >= bucket.size[0] or age > 1 else 1
        bucket.key_low[entry], bucket.key_high[entry] = low, high
        bucket.cost[entry], bucket.kind[entry], bucket.guess[entry] = bound
        bucket.size[entry] = position.size
        bucket.generation[entry] = now
        memo.writes[0] += 1
