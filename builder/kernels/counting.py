"""Counting the groups that guesses make, a block of guesses at a time. Most time is spent here."""

from .compiler import constant, inlined, kernel
from .lanes import (
    Lanes,
    bits,
    count_ones,
    filled,
    largest,
    load,
    lowest_bit,
    mask_of,
    opaque,
    saturated_sum,
    store,
    where,
)
from .pointers import Pointer, prefetch
from .state import BLOCK, NO_GUESS, SPENT, STAMP, Position, Search, Table, add

# Comparing all pairs of this many rows takes as long as marking one span of ids in them.
_ROWS_PER_SPAN = 20
_SPAN = 64
_MEMBERS_TRIED = 64
_EXACTLY = constant(0)  # as a count to beat


@inlined
def _read_ahead(cells: Pointer) -> Lanes:
    """Load a block. The CPU cannot foresee so many rows at once, so ask for a later block too."""
    prefetch(cells + 2 * BLOCK)
    return load(cells, BLOCK)


@inlined
def _count_by_pairs(cells: Pointer, stride: int, rows: Pointer, size: int) -> Lanes:
    """A row starts a group if it differs from every earlier row. Four rows share each load."""
    groups = filled(load(cells, BLOCK), 0)
    head = size & 3
    for i in range(head):
        ids = _read_ahead(cells + rows[i] * stride)
        is_new = filled(ids, 1)
        for j in range(i):
            is_new = min(is_new, ids ^ load(cells + rows[j] * stride, BLOCK))
        groups += is_new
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
        groups += (a_new + b_new) + (c_new + d_new)
    return groups


@inlined
def _count_by_marks(cells: Pointer, stride: int, rows: Pointer, size: int, id_count: int, to_beat: int) -> Lanes:
    """Each lane marks the ids that it meets in eight bytes, which cover one span of ids."""
    groups = zero = filled(load(cells, BLOCK), 0)
    for first_id in range(0, id_count, _SPAN):
        m0 = m1 = m2 = m3 = m4 = m5 = m6 = m7 = later = zero
        for i in range(size):
            ids = _read_ahead(cells + rows[i] * stride)
            later = where(ids > first_id + (_SPAN - 1), saturated_sum(later, filled(zero, 1)), later)
            bit = where((ids & -_SPAN) == first_id, filled(ids, 1) << (ids & 7), 0)
            eight, sixteen, thirty_two = _spread_bit(ids, 8), _spread_bit(ids, 16), _spread_bit(ids, 32)
            a, b = bit & (eight ^ -1) & (sixteen ^ -1), bit & eight & (sixteen ^ -1)
            c, d = bit & (eight ^ -1) & sixteen, bit & eight & sixteen
            a, b, c, d = opaque(a), opaque(b), opaque(c), opaque(d)
            m0 |= a & thirty_two
            m1 |= b & thirty_two
            m2 |= c & thirty_two
            m3 |= d & thirty_two
            m4 |= a & (thirty_two ^ -1)
            m5 |= b & (thirty_two ^ -1)
            m6 |= c & (thirty_two ^ -1)
            m7 |= d & (thirty_two ^ -1)
        groups += count_ones(m0) + count_ones(m1) + count_ones(m2) + count_ones(m3)
        groups += count_ones(m4) + count_ones(m5) + count_ones(m6) + count_ones(m7)
        # Each row in a later span adds one group at most. Common ids come first, so these are few.
        if not bits(saturated_sum(groups, later) > to_beat):
            break
    return groups


@inlined
def _spread_bit(ids: Lanes, bit: int) -> Lanes:
    """All ones where an id has that bit. As plain bits, not a mask, it lets one instruction mark an id."""
    return opaque(where((ids & bit) != 0, filled(ids, -1), 0))


@inlined
def _count_block(search: Search, table: Table, position: Position, block: int, to_beat: int) -> Lanes:
    """The groups that each guess of a block makes; 0 if it is illegal, and maybe too few if not over `to_beat`."""
    cells, size = table.cells + block * BLOCK, position.size
    marking_effort = _ROWS_PER_SPAN * ((table.most[block] + _SPAN - 1) // _SPAN)
    search.meter[SPENT] += size * (1 + min(size, marking_effort) // 16)
    if size <= marking_effort:
        groups = _count_by_pairs(cells, table.stride, position.rows, size)
    else:
        groups = _count_by_marks(cells, table.stride, position.rows, size, table.most[block], to_beat)
    return where(mask_of(position.legal[block]), groups, 0)


@kernel
def count_groups(search: Search, table: Table, position: Position, counts: Pointer) -> None:
    """Write the groups that every guess makes into `counts`."""
    for block in range(table.blocks):
        if position.legal[block]:
            store(counts + block * BLOCK, _count_block(search, table, position, block, _EXACTLY))
        else:
            store(counts + block * BLOCK, filled(load(counts, BLOCK), 0))


@kernel
def finest_guess(search: Search, table: Table, position: Position) -> tuple[int, int, bool]:
    """The most groups that a legal guess makes, its column, and whether it could be the answer.

    A guess that could be the answer wins a tie.
    """
    members = search.members
    for i in range(position.size):
        add(members, table.own[position.rows[i]])
    groups, column, is_member = 0, NO_GUESS, True
    for block in range(table.blocks):
        to_beat = groups - (members[block] != 0 and not is_member)
        # A guess makes no more groups of some rows than of all rows.
        if min(table.most[block], position.size) > to_beat and position.legal[block]:
            counts = _count_block(search, table, position, block, to_beat)
            if bits(counts > to_beat):
                top = largest(counts)
                best = bits(counts == top)
                if top > groups or best & members[block]:
                    groups, is_member = top, best & members[block] != 0
                    column = block * BLOCK + lowest_bit(best & members[block] if is_member else best)
        members[block] = 0
    return groups, column, is_member


@kernel
def finest_member(search: Search, table: Table, position: Position) -> tuple[int, int]:
    """The most groups that a guess which could be the answer makes, and its column; in a large set, of a few."""
    rows, size, last_seen = position.rows, position.size, search.last_seen
    groups, column, stamp = 0, 0, search.meter[STAMP]
    for member in range(min(size, _MEMBERS_TRIED)):
        cells = table.cells + table.own[rows[member]]
        count, stamp = 0, stamp + 1
        for i in range(size):
            feedback = cells[rows[i] * table.stride]
            count += last_seen[feedback] != stamp
            last_seen[feedback] = stamp
        if count > groups:
            groups, column = count, table.own[rows[member]]
            if groups == size:
                break
    search.meter[STAMP] = stamp
    search.meter[SPENT] += size * size
    return groups, column
