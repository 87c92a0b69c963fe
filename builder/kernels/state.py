"""The vocabulary of the search.

A *row* is an answer and a *column* a guess. A guess splits answers into *groups* by feedback.
A *cost* is the guesses that a set of answers still needs, summed over the answers, plus
`Search.loss` for each answer that is not found in time. A *floor* is a proved lower bound on it.
"""

from typing import NamedTuple

from .compiler import constant, inlined
from .pointers import Pointer

BLOCK = 64  # columns that one vector covers, and that one word of a column set holds

NO_GUESS = constant(-1)
UNBOUNDED = constant(1 << 60)
EVERY_GUESS = constant(1 << 30)

# What a guess does to the guesses that are legal after it.
KEEPS_ALL, KEEPS_SHARED_TRAITS, KEEPS_SAME_TRAITS = 0, 1, 2

# The slots of `Search.meter`.
SPENT, ALLOWED, STAMP = 0, 1, 2


class Table(NamedTuple):
    """Feedback ids, numbered from 0 within each column."""

    cells: Pointer  # [row * stride + column]
    stride: int
    blocks: int
    most: Pointer  # [block]: the most groups that any of its columns makes of all rows
    guess: Pointer  # [column]: the same guess's column in the table that the search began with
    own: Pointer  # [row]: the column that guesses this answer
    family: Pointer  # [row]: the same for neighbouring rows that are very hard to tell apart
    keys: Pointer  # [2 * row]: 128 random bits
    holders: Pointer  # [trait * blocks]: the set of columns that have the trait


class Position(NamedTuple):
    """A point in a game."""

    rows: Pointer  # the answers that are still possible
    size: int
    turns: int  # guesses left
    legal: Pointer  # the set of columns that may be played
    key_low: int  # 128 bits that stand for the table, the search's width and the legal set
    key_high: int


class Scales(NamedTuple):
    """The terms of a rough cost."""

    crowding: Pointer  # [size]: what a group costs beyond two guesses an answer
    confinement: Pointer  # [traits shared with the guess]: multiplies that


class Search(NamedTuple):
    """What stays the same throughout one search."""

    loss: int
    width: int  # guesses tried at each position; results are proved only with EVERY_GUESS
    legality: int
    traits: Pointer  # [guess * slots + slot]
    slots: int
    trait_count: int
    trait_keys: Pointer  # [2 * trait]
    turn_keys: Pointer  # [2 * turns]
    memo: Pointer
    memo_buckets: int
    tally: Pointer  # [id]: zeros, lent to whoever counts ids
    last_seen: Pointer  # [id]: a stamp, for counting ids with no need to clean up
    members: Pointer  # an empty set of columns, lent likewise
    scales: Scales
    meter: Pointer  # work spent, work allowed, and the last stamp used
    stop: Pointer  # another thread sets this to end the search
    memory_end: int


@inlined
def halted(search: Search) -> bool:
    """Once this is true, nothing that a search returns or learns may be trusted."""
    return bool(search.meter[SPENT] > search.meter[ALLOWED] or search.stop[0] != 0)


@inlined
def stride_for(blocks: int) -> int:
    """An odd number of cache lines a row spreads a column over the whole cache."""
    return (blocks | 1) * BLOCK


@inlined
def has(columns: Pointer, column: int) -> bool:
    return bool((columns[column >> 6] >> (column & 63)) & 1)


@inlined
def add(columns: Pointer, column: int) -> None:
    columns[column >> 6] |= 1 << (column & 63)


@inlined
def discard(columns: Pointer, column: int) -> None:
    columns[column >> 6] &= ~(1 << (column & 63))
