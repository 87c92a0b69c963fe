"""Counting the groups that a block of guesses makes, with a guess in each lane. Given `points`, it is their catch."""

from typing import TypeAlias

import numpy as np

from ...jit.compiler import inlined, kernel
from ...jit.lanes import (
    REGISTER_BYTES,
    REGISTERS,
    Lanes,
    bits,
    count_ones,
    filled,
    load,
    lookup,
    opaque,
    saturated_sum,
    store,
    where,
    widened,
)
from ...jit.pointers import Pointer, address, prefetch, start_of
from .state import BLOCK
from .weights import next_level, points_of_row

# Comparing all pairs of this many rows takes as long as marking one span of ids in them.
_ROWS_PER_SPAN = 20
_SPAN = 64
_SETS_AT_ONCE = REGISTERS // 8  # each has four registers of marks, and as many are needed for the rest

Marks: TypeAlias = tuple[Lanes, ...]  # four bytes of bits in each lane

# Four tables that give an id's bit within each of four bytes, and eight that are all ones at one index.
_MARK_TABLES = np.concatenate(
    [np.packbits(np.eye(32, dtype=bool), axis=0, bitorder="little"), 255 * np.eye(8, 32, dtype=np.uint8)]
)


@inlined
def _read_ahead(cells: Pointer) -> Lanes:
    """Load a block. The CPU cannot foresee so many rows at once, so ask for a later block too."""
    prefetch(cells + 2 * BLOCK)
    return load(cells, BLOCK)


@inlined
def _caught(is_new: Lanes, points: Pointer, i: int) -> Lanes:
    return widened(is_new) * points_of_row(points, i)


@kernel
def count_by_pairs(cells: Pointer, stride: int, rows: Pointer, size: int, points: Pointer, out: Pointer) -> int:
    """As `count_block`. A row starts a group if it differs from every earlier row. Four rows share each load."""
    groups = filled(load(cells, BLOCK), 0)
    head, catch = size & 3, widened(groups)
    for i in range(head):
        ids = _read_ahead(cells + rows[i] * stride)
        is_new = filled(ids, 1)
        for j in range(i):
            is_new = min(is_new, ids ^ load(cells + rows[j] * stride, BLOCK))
        catch += _caught(is_new, points, i)
    for i in range(head, size, 4):
        a = _read_ahead(cells + rows[i] * stride)
        b = _read_ahead(cells + rows[i + 1] * stride)
        c = _read_ahead(cells + rows[i + 2] * stride)
        d = _read_ahead(cells + rows[i + 3] * stride)
        a_new = filled(a, 1)
        b_new = min(a_new, b ^ a)
        c_new = min(min(a_new, c ^ a), c ^ b)
        d_new = min(min(a_new, d ^ a), min(d ^ b, d ^ c))
        for j in range(i):
            earlier = load(cells + rows[j] * stride, BLOCK)
            a_new = min(a_new, a ^ earlier)
            b_new = min(b_new, b ^ earlier)
            c_new = min(c_new, c ^ earlier)
            d_new = min(d_new, d ^ earlier)
        if address(points):
            catch += _caught(a_new, points, i) + _caught(b_new, points, i + 1)
            catch += _caught(c_new, points, i + 2) + _caught(d_new, points, i + 3)
        else:
            groups += (a_new + b_new) + (c_new + d_new)
    store(out, catch + widened(groups))
    return size * (1 + size // 28)


@inlined
def _mark_span(low: Marks, high: Marks, ids: Lanes, first_id: int) -> tuple[Marks, Marks]:
    bit = where((ids & -_SPAN) == first_id, filled(ids, 1) << (ids & 7), 0)
    eight, sixteen, thirty_two = _spread_bit(ids, 8), _spread_bit(ids, 16), _spread_bit(ids, 32)
    a, b = bit & (eight ^ -1) & (sixteen ^ -1), bit & eight & (sixteen ^ -1)
    c, d = bit & (eight ^ -1) & sixteen, bit & eight & sixteen
    four = opaque(a), opaque(b), opaque(c), opaque(d)
    return _mark(low, four, thirty_two ^ -1), _mark(high, four, thirty_two)


@inlined
def _count_by_marks(
    cells: Pointer, stride: int, rows: Pointer, size: int, points: Pointer, id_count: int, to_beat: int
) -> Lanes:
    """Each lane marks the ids that it meets in eight bytes, which cover one span of ids."""
    zero = filled(load(cells, BLOCK), 0)
    catch = widened(zero)
    for first_id in range(0, id_count, _SPAN):
        low = high = zero, zero, zero, zero
        later, start = zero, 0
        while start < size:
            end, drop = next_level(points, start, size)
            for i in range(start, end):
                ids = _read_ahead(cells + rows[i] * stride)
                later = where(ids > first_id + (_SPAN - 1), saturated_sum(later, filled(zero, 1)), later)
                low, high = _mark_span(low, high, ids, first_id)
            catch, start = catch + widened(_marked(low) + _marked(high)) * drop, end
        # Each row in a later span adds one group at most. Common ids come first, so these are few.
        if not address(points) and not bits(saturated_sum(catch, widened(later)) > to_beat):
            break
    return catch


@inlined
def _spread_bit(ids: Lanes, bit: int) -> Lanes:
    """All ones where an id has that bit. As plain bits, not a mask, it lets one instruction mark an id."""
    return opaque(where((ids & bit) != 0, filled(ids, -1), 0))


@inlined
def _mark(marks: Marks, bit: Marks, chosen: Lanes) -> Marks:
    a, b, c, d = marks
    return a | (bit[0] & chosen), b | (bit[1] & chosen), c | (bit[2] & chosen), d | (bit[3] & chosen)


@inlined
def _marked(marks: Marks) -> Lanes:
    return (count_ones(marks[0]) + count_ones(marks[1])) + (count_ones(marks[2]) + count_ones(marks[3]))


@inlined
def _count_in_sets(codes: Pointer, size: int, points: Pointer, first_set: int) -> Lanes:
    """For one register of lanes, counting only the codes in `_SETS_AT_ONCE` sets."""
    tables = start_of(_MARK_TABLES)
    sets = tables + (4 + first_set) * 32
    zero = filled(load(codes, REGISTER_BYTES), 0)
    first = second = third = fourth = zero, zero, zero, zero
    catch = widened(zero)
    start = 0
    while start < size:
        end, drop = next_level(points, start, size)
        for i in range(start, end):
            code = load(codes + i * BLOCK, REGISTER_BYTES)
            low, high = code & 31, code >> 5
            bit = lookup(tables, low), lookup(tables + 32, low), lookup(tables + 64, low), lookup(tables + 96, low)
            first, second = _mark(first, bit, lookup(sets, high)), _mark(second, bit, lookup(sets + 32, high))
            if _SETS_AT_ONCE == 4:
                third, fourth = _mark(third, bit, lookup(sets + 64, high)), _mark(fourth, bit, lookup(sets + 96, high))
        groups = (_marked(first) + _marked(second)) + (_marked(third) + _marked(fourth))
        catch += widened(groups) * drop
        start = end
    return catch


@kernel
def count_bytes(codes: Pointer, size: int, points: Pointer, out: Pointer) -> int:
    """As `count_block`, for rows of any bytes that lie side by side.

    Each lane marks the codes that it meets: a code's low five bits pick a bit in one of four bytes, and its high three
    bits pick a *set* of four. Each pass takes only the lanes and sets whose marks fit the registers.
    """
    for lane in range(0, BLOCK, REGISTER_BYTES):
        catch = widened(filled(load(codes, REGISTER_BYTES), 0))
        for first_set in range(0, 8, _SETS_AT_ONCE):
            catch += _count_in_sets(codes + lane, size, points, first_set)
        store(out + lane, catch)
    return 5 * size // 2


@kernel
def count_block(
    cells: Pointer, stride: int, rows: Pointer, size: int, points: Pointer, id_count: int, to_beat: int, out: Pointer
) -> int:
    """Write the groups that each guess makes, maybe too few if they are not over `to_beat`. Return the work."""
    marking_effort = _ROWS_PER_SPAN * ((id_count + _SPAN - 1) // _SPAN)
    if size <= marking_effort:
        return count_by_pairs(cells, stride, rows, size, points, out)
    store(out, _count_by_marks(cells, stride, rows, size, points, id_count, to_beat))
    return size * (1 + marking_effort // 20)
