"""Rows and columns, and which of the columns hold words or numbers."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .alphabets import Alphabet
from .lines import SAMPLE, UnclearLines
from .sources import Source, listed

HEADINGS = ("word", "words", "answer", "solution")  # of the column of words, the likeliest first
WEIGHT_HEADINGS = ("weight", "weights", "count", "counts", "frequency", "freq", "probability")
MOST_COLUMNS = 100  # any more are not looked at
NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,' \u00a0\u202f]*(?:e[-+]?\d+)?[%)]?")
FIGURE = re.compile(rf"#?(?:{NUMBER.pattern}|\d[\d./:tz -]*)")  # a number, a date or a time

Row = list[str]


class Table(NamedTuple):
    headings: Row  # empty if it has none
    body: list[Row]
    width: int
    word_column: int = 0
    delimiter: str = ","
    line_numbers: Sequence[int] = ()  # of the body's rows; JSON has none
    titles: Sequence[str] = ()  # lines above it that may have been meant as rows

    @property
    def names(self) -> list[str]:
        """A column with no heading goes by its number."""
        return [cell(self.headings, column) or str(column + 1) for column in range(self.width)]

    def entries(self) -> list[str]:
        return [
            self.delimiter.join(row) if self.is_split_entry(row) else cell(row, self.word_column) for row in self.body
        ]

    def is_split_entry(self, row: Row) -> bool:
        """Whether the row is too long because its entry has a separator inside, as `new york 12` has."""
        following = cell(row, self.word_column + 1)
        return len(row) > self.width and bool(following) and not FIGURE.fullmatch(following)

    def columns_where(self, holds: Callable[[str], object]) -> list[int]:
        """Those for which it holds of most cells. Empty cells have no say."""
        sample = self.body[:: 1 + len(self.body) // (10 * SAMPLE)]
        columns = ([each for row in sample if (each := cell(row, column))] for column in range(self.width))
        return [c for c, cells in enumerate(columns) if cells and 2 * sum(map(bool, map(holds, cells))) >= len(cells)]

    def word_columns(self, alphabet: Alphabet) -> list[int]:
        """Figures can be words, but only where nothing else is."""
        columns, figures = self.columns_where(alphabet.is_word), self.columns_where(FIGURE.fullmatch)
        return [column for column in columns if column not in figures] or columns

    def number_columns(self) -> list[int]:
        """Apart from any that only numbers the rows."""
        columns = [c for c in self.columns_where(NUMBER.fullmatch) if c != self.word_column]
        return [c for c in columns if c > self.word_column or not self._counts_rows(c)]

    def has_counts(self) -> bool:
        return any(len({cell(row, column) for row in self.body}) > 1 for column in self.number_columns())

    def _counts_rows(self, column: int) -> bool:
        figures = [cell(row, column).rstrip(".)") for row in self.body[:SAMPLE]]
        return any(figures == list(map(str, range(first, first + len(figures)))) for first in (0, 1))

    def with_word_column(self, source: Source, alphabet: Alphabet) -> "Table":
        """The one that the user chose, or that is headed as such, or the only one."""
        names, columns = self.names, self.word_columns(alphabet)
        if source.part:
            columns = [names.index(source.chosen(names))]
        elif headed := [c for heading in HEADINGS for c in columns if names[c] == heading]:
            columns = headed[:1]
        if len(columns) > 1:
            raise UnclearLines(
                f"it is a table with more than one column of words ({listed([names[c] for c in columns])}); "
                f"head the right column `word`, or {source.how_to_choose(names[columns[0]])}"
            )
        if not columns:
            raise UnclearLines("it is a table with no column of words")
        return self._replace(word_column=columns[0])


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""
