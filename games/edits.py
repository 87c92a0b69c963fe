"""Distle's feedback: the restricted Damerau distance, and the edits behind it."""

from collections.abc import Sequence

__all__ = ["edit_distance", "get_edit_dist_table", "get_transformation_list", "get_transformation_list_with_table"]


def get_edit_dist_table(row_str: Sequence[str], col_str: Sequence[str]) -> list[list[int]]:
    """The distance between each prefix of `row_str` and each of `col_str`, the empty ones included."""
    table = [list(range(len(col_str) + 1))]
    for r, letter in enumerate(row_str, 1):
        above, row, cost = table[-1], [r], r
        for c, other in enumerate(col_str):
            if letter == other:
                cost = above[c]
            else:
                # The least of insert, replace and delete; `min` would double the time of a replay.
                cost = cost if cost < above[c] else above[c]
                cost = 1 + (cost if cost < above[c + 1] else above[c + 1])
                if letter == col_str[c - 1] and c and r > 1 and other == row_str[r - 2]:
                    cost = min(cost, table[-2][c - 1] + 1)
            row.append(cost)
        table.append(row)
    return table


def edit_distance(s0: Sequence[str], s1: Sequence[str]) -> int:
    """The fewest replacements, swaps of neighbours, insertions and deletions that turn `s0` into `s1`."""
    return get_edit_dist_table(s0, s1)[-1][-1]


def get_transformation_list(s0: Sequence[str], s1: Sequence[str]) -> list[str]:
    """Those edits as R, T, I and D, from the words' ends to their starts."""
    return get_transformation_list_with_table(s0, s1, get_edit_dist_table(s0, s1))


def get_transformation_list_with_table(s0: Sequence[str], s1: Sequence[str], table: list[list[int]]) -> list[str]:
    """The same, from a table that is already filled. A matching letter wins a tie, then R, T, I, D."""

    def edits(r: int, c: int) -> list[str]:
        if not r or not c:
            return ["I"] * c + ["D"] * r
        if s0[r - 1] == s1[c - 1]:
            return edits(r - 1, c - 1)
        before = table[r][c] - 1
        if table[r - 1][c - 1] == before:
            return ["R", *edits(r - 1, c - 1)]
        if r > 1 and c > 1 and s0[r - 1] == s1[c - 2] and s0[r - 2] == s1[c - 1] and table[r - 2][c - 2] == before:
            return ["T", *edits(r - 2, c - 2)]
        if table[r][c - 1] == before:
            return ["I", *edits(r, c - 1)]
        return ["D", *edits(r - 1, c)]

    return edits(len(s0), len(s1))
