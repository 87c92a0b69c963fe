"""What one thread remembers about positions: a floor, or the exact cost and its guess.

Keys are 128 bits, and no thread sees another's memo, so an entry is never torn. A bucket is
two entries: the first keeps the larger position, and the second takes whatever comes.
"""

import numpy as np

from .compiler import inlined
from .pointers import Pointer, carve
from .state import NO_GUESS, Position, Search, Table

BUCKET_BYTES = 64
_SMALLEST = 6  # below this, working a position out again is quicker than a cache miss


@inlined
def _key(search: Search, table: Table, position: Position) -> tuple[int, int]:
    low = position.key_low ^ search.turn_keys[2 * position.turns]
    high = position.key_high ^ search.turn_keys[2 * position.turns + 1]
    for i in range(position.size):
        low ^= table.keys[2 * position.rows[i]]
        high ^= table.keys[2 * position.rows[i] + 1]
    return low, high


@inlined
def _bucket(search: Search, low: int) -> tuple[Pointer, Pointer]:
    """Six words (key, key and cost, twice), then four half-words (guess and size, twice)."""
    start = search.memo + (low & (search.memo_buckets - 1)) * BUCKET_BYTES
    return carve(start, np.int64, 0)[0], carve(start + 48, np.int32, 0)[0]


@inlined
def recall(search: Search, table: Table, position: Position) -> tuple[int, int]:
    """A cost and its guess; a floor and NO_GUESS; or 0 if nothing is known."""
    if position.size >= _SMALLEST:
        low, high = _key(search, table, position)
        words, halves = _bucket(search, low)
        for entry in range(2):
            if words[3 * entry] == low and words[3 * entry + 1] == high:
                return words[3 * entry + 2], int(halves[2 * entry])
    return 0, NO_GUESS


@inlined
def remember(search: Search, table: Table, position: Position, cost: int, guess: int) -> None:
    if position.size >= _SMALLEST:
        low, high = _key(search, table, position)
        words, halves = _bucket(search, low)
        entry = 0 if position.size >= halves[1] else 1
        words[3 * entry], words[3 * entry + 1], words[3 * entry + 2] = low, high, cost
        halves[2 * entry], halves[2 * entry + 1] = guess, position.size
