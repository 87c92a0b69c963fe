"""Answers of different weights.

With weights, whatever counts a guess's groups gives its *catch* instead: the weight of the heaviest answer in each
group, which is the first. A catch must fit 16 bits, so it is in *points*: weights in a position's own unit, rounded
up, which can only lower a floor. Without weights every answer is one point, and a catch is the number of groups.
"""

import numpy as np

from ...jit.compiler import inlined, kernel, wide
from ...jit.pointers import Pointer, address, carve
from ...ledger.bounds import Mass
from .state import Position, Search, Table

MOST_POINTS = 65_000
MOST_WEIGHTED_ROWS = 30_000  # each may be rounded up by a point


@inlined
def is_weighted(search: Search) -> bool:
    return bool(address(search.weights) != 0)


@inlined
def weight_of(search: Search, table: Table, row: int) -> int:
    return wide(search.weights[table.columns.guess[table.rows.own[row]]]) if is_weighted(search) else 1


@inlined
def mass_of(search: Search, table: Table, rows: Pointer, size: int) -> Mass:
    weight = size
    if is_weighted(search):
        weight = 0
        for i in range(size):
            weight += weight_of(search, table, rows[i])
    return Mass(wide(size), wide(weight), weight_of(search, table, rows[0]))


@inlined
def unit_of(mass: Mass) -> int:
    """Of a point. It leaves room to count the heaviest answer twice, as a merit may."""
    return 1 if mass.heaviest == 1 else 1 + (mass.weight + mass.heaviest) // (MOST_POINTS - mass.size)


@kernel
def _write_points(search: Search, table: Table, position: Position, points: Pointer) -> None:
    unit = unit_of(mass_of(search, table, position.rows, position.size))
    points[0], points[position.size + 1] = 0, unit
    for i in range(position.size):
        points[i + 1] = points[i] + (weight_of(search, table, position.rows[i]) + unit - 1) // unit


@inlined
def with_points(search: Search, table: Table, position: Position, free: Pointer) -> tuple[Position, Pointer]:
    """`points[i]` is the total of the first i rows. The unit follows the last total."""
    if not is_weighted(search) or address(position.points):
        return position, free
    points, free = carve(free, np.int32, position.size + 2)
    _write_points(search, table, position, points)
    rows, size, turns, legal, key_low, key_high, profile, _ = position
    return Position(rows, size, turns, legal, key_low, key_high, profile, points), free


@inlined
def points_of_row(points: Pointer, i: int) -> int:
    return wide(points[i + 1] - points[i]) if address(points) else 1


@inlined
def points_of_member(search: Search, table: Table, position: Position, column: int) -> int:
    if not address(position.points):
        return 1
    unit = wide(position.points[position.size + 1])
    return (wide(search.weights[table.columns.guess[column]]) + unit - 1) // unit


@inlined
def most_catch(position: Position, groups: int) -> int:
    """So many groups catch no more than as many of the heaviest rows."""
    groups = min(wide(groups), position.size)
    return wide(position.points[groups]) if address(position.points) else groups


@inlined
def groups_under(position: Position, catch: int) -> int:
    """The most groups that cannot catch more than that."""
    if not address(position.points):
        return catch
    fewest, most = 0, position.size
    while fewest < most:
        middle = (fewest + most + 1) // 2
        if position.points[middle] <= catch:
            fewest = middle
        else:
            most = middle - 1
    return fewest


@inlined
def next_level(points: Pointer, start: int, size: int) -> tuple[int, int]:
    """Where the rows that weigh the same as row `start` end, and by how many points the next is lighter.

    A catch is the sum over these levels of that drop times the groups among the rows so far.
    """
    end = start + 1 if address(points) else size
    while end < size and points_of_row(points, end) == points_of_row(points, start):
        end += 1
    return end, points_of_row(points, start) - (points_of_row(points, end) if end < size else 0)
