"""Turning feedback codes, which are sparse, into ids from 0."""

from typing import NamedTuple

import numpy as np

from ...jit.compiler import entry_point, inlined, kernel
from ...jit.pointers import Array, Pointer, carve, start_of
from .state import BLOCK, clear

SCRAMBLE = 0x2545F4914F6CDD1D


class Slots(NamedTuple):
    """A hash table with room to spare, which is empty between uses."""

    last: int
    held: Pointer
    ids: Pointer
    used: Pointer


@inlined
def slot_count(size: int) -> int:
    count = 64
    while count <= 2 * size:
        count *= 2
    return count


@inlined
def reserve_slots(size: int, free: Pointer) -> tuple[Slots, Pointer]:
    count = slot_count(size)
    held, free = carve(free, np.int64, count)
    ids, free = carve(free, np.int32, count)
    used, free = carve(free, np.int32, count)
    clear(held, count)
    return Slots(count - 1, held, ids, used), free


@kernel
def number_codes(codes: Pointer, size: int, slots: Slots) -> int:
    """Replace the codes by ids in order of first appearance, and return how many there are."""
    held, count = slots.held, 0
    # Whether a code is new is a coin toss, so no branch depends on it.
    for i in range(size):
        code = np.int64(codes[i]) + 1
        at = ((code * SCRAMBLE) >> 40) & slots.last
        while min(held[at], held[at] ^ code):
            at = (at + 1) & slots.last
        slots.used[count] = at
        count += held[at] == 0
        held[at], codes[i] = code, at
    for feedback in range(count):
        held[slots.used[feedback]], slots.ids[slots.used[feedback]] = 0, feedback
    for i in range(size):
        codes[i] = slots.ids[codes[i]]
    return count


def scratch_for(size: int) -> Array:
    return np.empty(16 * slot_count.py_func(max(size, 1000)), np.uint8)  # type: ignore[attr-defined]


@entry_point
def renumber(codes: Array, size: int, scratch: Array, groups: Array) -> None:
    """Replace each guess's first `size` codes by ids, and count them in `groups`."""
    slots = reserve_slots(max(size, 1000), start_of(scratch))[0]
    for guess in range(len(codes)):
        groups[guess] = number_codes(start_of(codes) + guess * codes.shape[1], size, slots)


@entry_point
def count_late(ids: Array, caps: Array, tally: Array, late: Array) -> None:
    """For each guess, the answers by which its groups exceed their caps. Two more guesses cannot find those."""
    for guess in range(len(ids)):
        for i in range(len(caps)):
            tally[ids[guess, i]] += 1
            late[guess] += tally[ids[guess, i]] > caps[i]
        clear(start_of(tally), len(tally))


@entry_point
def transpose_into(ids: Array, cells: Array, first_column: int) -> None:
    """Copy ids from a row for each guess to a row for each answer, a cache line at a time."""
    for first in range(0, len(ids), BLOCK):
        source = start_of(ids) + first * ids.shape[1]
        for row in range(len(cells)):
            target = start_of(cells) + (row * cells.shape[1] + first_column + first)
            for lane in range(min(BLOCK, len(ids) - first)):
                target[lane] = source[lane * ids.shape[1] + row]
