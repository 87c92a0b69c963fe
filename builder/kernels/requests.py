"""What Python asks of the search, and the arrays that it lends."""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import inlined, wide
from ...jit.pointers import Array, Pointer, address, carve, null, start_of
from ...ledger.bounds import Prices
from .counting import way_to_count
from .estimates import ScaleArrays, scales_of
from .legality import restrict
from .memo import BUCKET_BYTES
from .state import (
    BLOCK,
    KEEPS_ALL,
    Columns,
    Memo,
    Meter,
    Position,
    Rows,
    Scratch,
    Search,
    Table,
    Traits,
    clear,
    fresh_position,
)

# What a request asks for.
APPRAISE = 0  # a floor for the position, with no recursion
SOLVE = 1  # the position's best tree under the cutoff, among those that the search's width can find
REFUTE = 2  # a floor for each of `guesses`, as far as the first that has a tree under the cutoff
COUNT = 3  # the most groups that any guess makes of the position, in place of a cost


class TableArrays(NamedTuple):
    """What a `Table` and its `Traits` point to."""

    cells: Array
    most: Array
    own: Array
    family: Array
    families: Array
    keys: Array
    guess: Array
    holders: Array
    tile_classes: Array
    legal: Array
    answer_weights: Array
    traits: Array
    first_wide: int
    weights: Array
    code_bytes: int
    reach: Array
    kinds: Array
    legality: int
    trait_keys: Array
    turn_keys: Array
    scales: ScaleArrays


class Workspace(NamedTuple):
    """The memory that one thread searches in."""

    memo: Array
    memo_writes: Array
    tally: Array
    stamps: Array
    stack: Array


class Request(NamedTuple):
    mode: int
    rows: Array  # the position's answers
    played: Array  # the columns played since the table's own position
    turns: int
    prices: Prices
    key: int  # stands for the table and the prices in the memo
    width: int
    cutoff: int
    allowance: int  # of work; for each guess, where there are `guesses`
    in_all: int  # none of them is begun once this much is spent
    stop: Array
    most_groups: int  # that any guess makes of the position
    guesses: Array
    floors: Array  # raised in place. One for each of `guesses`; for SOLVE, one for each column, or none
    plan: Array
    screens: bool = False  # whether REFUTE tries crowds first


@inlined
def pointer_or_null(array: Array) -> Pointer:
    return start_of(array) if array.size else null(start_of(array))


@inlined
def set_up(arrays: TableArrays, workspace: Workspace, request: Request) -> tuple[Search, Table, Pointer]:
    blocks, free = len(arrays.legal), start_of(workspace.stack)
    free = free + (-address(free) & (BLOCK - 1))
    members, free = carve(free, np.int64, blocks)
    work, free = carve(free, np.int64, 2)
    clear(members, blocks)
    work[0], work[1] = 0, request.allowance
    traits = Traits(
        start_of(arrays.traits),
        arrays.traits.shape[1] // 2,
        len(arrays.holders),
        arrays.first_wide,
        start_of(arrays.weights),
        arrays.code_bytes,
        start_of(arrays.reach),
        start_of(arrays.kinds),
        len(arrays.kinds),
        arrays.legality,
    )
    buckets = len(workspace.memo) // BUCKET_BYTES
    turn_keys, trait_keys = start_of(arrays.turn_keys), start_of(arrays.trait_keys)
    memo = Memo(start_of(workspace.memo), buckets, start_of(workspace.memo_writes), turn_keys, trait_keys)
    # The other half of the stack is for the levels below a copy.
    scratch = Scratch(
        start_of(workspace.tally), start_of(workspace.stamps), members, address(free) + len(workspace.stack) // 2
    )
    meter = Meter(work, work + 1, start_of(request.stop))
    families, places = start_of(arrays.families), arrays.families.shape[1]
    rows = Rows(start_of(arrays.own), start_of(arrays.family), start_of(arrays.keys), families, places)
    span, holders = arrays.holders.shape[1], start_of(arrays.holders)
    columns = Columns(blocks, start_of(arrays.guess), span, holders, start_of(arrays.tile_classes))
    stride = arrays.cells.shape[1]
    counting = way_to_count(traits, stride, blocks)
    table = Table(start_of(arrays.cells), stride, start_of(arrays.most), rows, columns, counting)
    weights, scales = pointer_or_null(arrays.answer_weights), scales_of(arrays.scales)
    return Search(request.prices, request.width, weights, traits, scales, memo, scratch, meter), table, free


@inlined
def starting_point(
    arrays: TableArrays, workspace: Workspace, request: Request
) -> tuple[Search, Table, Position, Pointer]:
    search, table, free = set_up(arrays, workspace, request)
    legal, free = carve(free, np.int64, table.columns.blocks)
    rows, size = start_of(request.rows), len(request.rows)
    # The width is in the key, so that a narrow search's entries never meet a proof's.
    position = fresh_position(rows, size, request.turns, start_of(arrays.legal), request.key, request.width)
    if arrays.legality != KEEPS_ALL:
        for column in request.played:
            position = restrict(search, table, position, wide(column), legal)
    return search, table, position, free
