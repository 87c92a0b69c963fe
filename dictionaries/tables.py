"""Tables of words and numbers, as spreadsheets and scripts write them."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from .. import InputError
from .alphabets import Alphabet

HEADINGS = ("word", "words")
PREAMBLE = 5  # lines of titles and headings, at most
NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,' \u00a0\u202f]*(?:e[-+]?\d+)?[%)]?")

_TOTALS = ("total", "totals", "sum")


class Table(NamedTuple):
    above: list[list[str]]  # the rows of any titles, with any headings last
    body: list[list[str]]
    width: int
    word_column: int
    delimiter: str

    def entries(self) -> list[str]:
        """A longer row has a separator inside an entry, as in `new york 12`, so it holds no single word."""
        return [row[self.word_column] if self.word_column < len(row) <= self.width else "" for row in self.body]

    def number_columns(self) -> list[int]:
        """Apart from any that only numbers the rows."""
        columns = [c for c in _columns_where(NUMBER.fullmatch, self.body, self.width) if c != self.word_column]
        return [c for c in columns if c > self.word_column or not self._counts_rows(c)]

    def _counts_rows(self, column: int) -> bool:
        figures = [row[column].rstrip(".)") for row in self.body[:100]]
        return any(figures == list(map(str, range(first, first + len(figures)))) for first in (0, 1))


def table_in(lines: list[str], alphabet: Alphabet) -> Table | None:
    """The table starts under its headings, or at its first number."""
    if not any(map(str.isdigit, "".join(lines[: PREAMBLE + 1]))):
        return None
    rows, delimiter = _rows(lines)
    numbered = [len(row) > 1 and any(map(NUMBER.fullmatch, row)) for row in rows]
    if not any(numbered[: PREAMBLE + 1]) or 2 * sum(numbered) <= len(lines) - numbered.index(True):
        return None
    if alphabet.is_word("0") and len({len(cell) for row in rows for cell in row if cell}) == 1:
        return None  # numbers are words here, and these are all of one length

    width = Counter(map(len, rows[numbered.index(True) :])).most_common(1)[0][0]
    tops = [i for i, row in enumerate(rows[:PREAMBLE]) if not numbered[i] and len(row) > 1 and _heading_in(row)]
    first = tops[-1] + 1 if tops else next((i for i, row in enumerate(rows) if numbered[i] and len(row) == width), 0)
    body = rows[first : -1 if _ends_in_total(rows[first:]) else None]
    columns = _columns_where(alphabet.is_word, body, width)
    columns = [c for c in columns if c not in _columns_where(NUMBER.fullmatch, body, width)] or columns
    if len(columns) > 1 and tops:
        columns = [c for c in columns if _heading_in(rows[first - 1][c : c + 1])]
    if len(columns) != 1:
        raise InputError("it is a table without exactly one column of words; head the right column `word`")
    return Table(rows[:first], body, width, columns[0], delimiter)


def _rows(lines: list[str]) -> tuple[list[list[str]], str]:
    """The cells of each line, and what parts them. Tabs and semicolons go first, as a comma may be a decimal point."""
    tail = lines[len(lines) // 2 :][:100]  # clear of any title
    delimiter = next((mark for mark in "\t;, " if 2 * sum(mark in line for line in tail) >= len(tail)), ",")
    if delimiter == "," and 2 * sum(re.fullmatch(r"[^\s,]+ +\d[\d,.]*", line) is not None for line in tail) > len(tail):
        delimiter = " "  # the commas are inside the numbers
    try:
        rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
        return [[cell.strip() for cell in row] for row in rows], delimiter
    except csv.Error as error:
        raise InputError(f"it has a line that cannot be split into cells ({error})") from None


def _columns_where(holds: Callable[[str], object], body: list[list[str]], width: int) -> list[int]:
    return [c for c in range(width) if 2 * sum(c < len(row) and bool(holds(row[c])) for row in body) >= len(body)]


def _ends_in_total(body: list[list[str]]) -> bool:
    """`total` is a word too, unless the figure beside it is the sum of its column."""
    figures = [re.sub(r"\D", "", row[-1]) for row in body if row]
    counts = [int(figure[:18] or 0) for figure in figures]
    return len(counts) > 2 and any(cell in _TOTALS for cell in body[-1]) and counts[-1] == sum(counts[:-1])


def _heading_in(row: list[str]) -> bool:
    return any(cell in HEADINGS for cell in row)
