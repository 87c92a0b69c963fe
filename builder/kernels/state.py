"""The vocabulary of the search.

A *row* is an answer and a *column* a guess. A guess splits answers into *groups* by feedback, and is a
*member* if it is one of them. A *cost* is packed into one integer, and a *floor* is a proved bound on it.
"""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import constant, inlined, share_with_kernels
from ...jit.lanes import lowest_bit
from ...jit.pointers import Pointer, null
from ...ledger import cost
from ...ledger.bounds import Prices, finest_split_floor, guess_floor, is_free, price, size_floor

share_with_kernels(price, is_free, size_floor, guess_floor, finest_split_floor)

BLOCK = 64  # columns that one vector covers, and that one word of a column set holds
STRIP = 8  # words of a column set that one vector covers
MOST_IDS = 1 << 16  # feedback ids fit 16 bits
MOST_BYTE_IDS = 255

ZERO = constant(0)
NO_GUESS = constant(-1)
UNBOUNDED = constant(cost.UNBOUNDED)
EVERY_GUESS = constant(1 << 30)

# What a guess does to the guesses that are legal after it.
KEEPS_ALL, KEEPS_SHARED_TRAITS, KEEPS_SAME_TRAITS = 0, 1, 2


class Traits(NamedTuple):
    """In some games each word has *traits*, and feedback tells just which of a guess's the answer shares.

    Traits are only numbers here. A guess has two for each of its `tiles`; other games have no tiles.
    """

    of_guess: Pointer  # [guess * 2 * tiles + slot]: tile t's narrow trait in slot 2t, and its wide one next
    tiles: int
    total: int  # of traits
    first_wide: int  # wide traits from here up are implied by the narrow trait of their tile
    weights: Pointer  # like `of_guess`: those of the shared traits add up to a feedback code
    code_bytes: int  # that such a code takes: 1 or 2; or 0 if it takes more, and there are no weights
    reach: Pointer  # [trait]: grows with the share of guesses that have it
    kinds: Pointer  # [3 * kind]: a tile's two traits, and its place in the tables of `caps`
    kind_count: int
    legality: int


class Columns(NamedTuple):
    """A table's guesses."""

    blocks: int
    guess: Pointer  # [column]: the same guess's column in the table that the search began with
    span: int  # `blocks`, rounded up to whole strips
    holders: Pointer  # [trait * span]: the set of columns that have the trait
    tile_classes: Pointer  # [(block * tiles + tile) * BLOCK + lane]: see `caps`


class Rows(NamedTuple):
    """A table's answers."""

    own: Pointer  # [row]: the column that guesses this answer
    family: Pointer  # [row]: the same for neighbouring rows that are very hard to tell apart
    keys: Pointer  # [2 * row]: 128 random bits
    families: Pointer  # [row * places + place]: the same for all that differ just there; 0 if they are few
    places: int


class Counting(NamedTuple):
    """How a table's guesses have their groups counted. `counting.way_to_count` chooses it, once for each table."""

    capped_from: int  # in positions of this size and up, only guesses that their caps let through are counted
    is_slow: bool  # so that even large groups should try their own members first
    cheap_share: float  # of what counting a large group in full could add to its floor, a sample can prove this much


class Table(NamedTuple):
    """Feedback ids, numbered from 0 within each column. With traits they need not be stored."""

    cells: Pointer  # [row * stride + column]
    stride: int  # 0 if the cells are not stored
    most: Pointer  # [block]: the most groups that any of its stored columns makes of all rows
    rows: Rows
    columns: Columns
    counting: Counting


class Position(NamedTuple):
    """A point in a game."""

    rows: Pointer  # the answers that are still possible, heaviest first
    size: int
    turns: int  # guesses left before the deadline
    legal: Pointer  # the set of columns that may be played
    key_low: int  # 128 bits that stand for the table, the search's width and the legal set
    key_high: int
    profile: Pointer  # see `profiles`; null until it is needed
    points: Pointer  # see `weights`; null until they are needed, and without weights


class Scales(NamedTuple):
    """The terms of a rough cost."""

    crowding: Pointer  # [size]: what a group costs beyond two guesses an answer
    confinement: Pointer  # [traits shared with the guess]: multiplies that


class Memo(NamedTuple):
    entries: Pointer
    buckets: int
    writes: Pointer  # so far, which tells its generation
    turn_keys: Pointer  # [2 * turns]
    trait_keys: Pointer  # [2 * trait]


class Scratch(NamedTuple):
    """Memory that is lent to one kernel at a time."""

    tally: Pointer  # [id]: zeros
    stamps: Pointer  # [id], and then the last stamp used
    members: Pointer  # an empty set of columns
    end: int  # the address past which no table may be copied


class Meter(NamedTuple):
    spent: Pointer  # work so far
    allowed: Pointer
    stop: Pointer  # another thread sets this to end the search


class Search(NamedTuple):
    """What stays the same throughout one search."""

    prices: Prices
    width: int  # guesses tried at each position; results are proved only with EVERY_GUESS
    weights: Pointer  # [guess]: as an answer; null if all weigh the same
    traits: Traits
    scales: Scales
    memo: Memo
    scratch: Scratch
    meter: Meter


@inlined
def fresh_position(rows: Pointer, size: int, turns: int, legal: Pointer, key_low: int, key_high: int) -> Position:
    return Position(rows, size, turns, legal, key_low, key_high, null(np.int64), null(np.int32))


@inlined
def spend(meter: Meter, work: int) -> None:
    """Work is counted, not timed, so that results repeat. A unit takes about 3 ns."""
    meter.spent[0] += work


@inlined
def halted(meter: Meter) -> bool:
    """Once this is true, a search that has not returned yet proves nothing."""
    return bool(meter.spent[0] > meter.allowed[0] or meter.stop[0] != 0)


@inlined
def blocks_for(count: int) -> int:
    return (count + BLOCK - 1) // BLOCK


@inlined
def span_for(blocks: int) -> int:
    """An odd number of strips spreads one strip of every trait over the whole cache."""
    return ((blocks + STRIP - 1) // STRIP | 1) * STRIP


@inlined
def stride_for(blocks: int) -> int:
    """An odd number of cache lines a row spreads a column over the whole cache."""
    return (blocks | 1) * BLOCK


@inlined
def traits_at(traits: Traits, columns: Columns, column: int) -> Pointer:
    return traits.of_guess + columns.guess[column] * (2 * traits.tiles)


@inlined
def has(columns: Pointer, column: int) -> bool:
    return bool((columns[column >> 6] >> (column & 63)) & 1)


@inlined
def first_of(items: Pointer) -> int:
    """Of a set that is not empty."""
    block = 0
    while not items[block]:
        block += 1
    return int(block * BLOCK + lowest_bit(items[block]))


@inlined
def add(columns: Pointer, column: int) -> None:
    columns[column >> 6] |= 1 << (column & 63)


@inlined
def discard(columns: Pointer, column: int) -> None:
    columns[column >> 6] &= ~(1 << (column & 63))


@inlined
def clear(items: Pointer, count: int) -> None:
    for i in range(count):
        items[i] = 0


@inlined
def fill(items: Pointer, count: int) -> None:
    """Make a set of the first so many, which is at least one."""
    for word in range(blocks_for(count)):
        items[word] = -1
    items[(count - 1) >> 6] = ~(-2 << ((count - 1) & 63))
