"""Finding each word's weight in a table."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from .. import InputError, quoted
from .layouts import Layout
from .lines import lines_of, without_comments
from .sources import listed
from .spreadsheets import heading_may_be_a_row
from .tables import HEADINGS, NUMBER, WEIGHT_HEADINGS, Table, cell

_PADDING = re.compile(r"[' \u00a0\u202f%]")
_THREE_AFTER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")  # thousands, or three decimal places


class _Row(NamedTuple):
    place: str
    word: str
    figure: str


def find_weights(layout: Layout, text: str) -> dict[str, float]:
    """A word that comes twice, as in two letter cases, has the sum of its weights."""
    if not (table := layout.table):
        raise InputError(_why_no_table(text) if layout.entries else "it is empty")
    rows = _rows(table)
    decimal_mark = _decimal_mark(rows, table.delimiter)
    weights: dict[str, Decimal] = {}
    for place, word, figure in rows:
        weights[word] = weights.get(word, Decimal()) + _weight(place, figure, decimal_mark)
    return {word: int(weight) if weight == int(weight) else float(weight) for word, weight in weights.items()}


def _why_no_table(text: str) -> str:
    for line in lines_of(without_comments(text)):
        cells = re.split(r"[\s,;]", line.bare.lower())
        if cells[0].strip('"') not in HEADINGS and not NUMBER.fullmatch(cells[-1]):
            return f"line {line.number}: {quoted(line.bare)} is not a word and a number"
    return "it must have a word and a number on each line"


def _rows(table: Table) -> list[_Row]:
    column, body, numbers = _weight_column(table), table.body, table.line_numbers
    if heading_may_be_a_row(table):
        body, numbers = [table.headings, *body], [numbers[0] - 1, *numbers]
    rows = []
    for index, row in enumerate(body):
        if not table.is_split_entry(row):  # which is no word, so its weight does not matter
            word = cell(row, table.word_column)
            place = f"line {numbers[index]}" if numbers else f"the entry {quoted(word)}"
            surplus = max(len(row) - table.width, 0)  # from separators inside the number
            rows.append(_Row(place, word, table.delimiter.join(filter(None, row[column : column + 1 + surplus]))))
    return rows


def _weight_column(table: Table) -> int:
    columns, names = table.number_columns(), table.names
    if len(columns) == 1:
        return columns[0]
    for heading in WEIGHT_HEADINGS:
        if heading in names:
            return names.index(heading)
    if columns:
        several = listed([names[column] for column in columns])
        raise InputError(f"it is a table with several columns of numbers ({several}); head the right column `weight`")
    if table.width != 2:
        raise InputError("it is a table with no column of numbers")
    return 1 - table.word_column  # so that its first cell is named


def _decimal_mark(rows: Sequence[_Row], delimiter: str) -> str:
    """A point or a comma, by the figures that can be read in only one way."""
    figures = [(place, _PADDING.sub("", figure)) for place, _, figure in rows]
    for _, figure in figures:
        if (marks := re.findall("[.,]", figure)) and NUMBER.fullmatch(figure) and not _THREE_AFTER.fullmatch(figure):
            is_repeated = len(marks) > 1 and len(set(marks)) == 1
            if is_repeated:  # so it parts thousands
                return "," if marks[-1] == "." else "."
            return str(marks[-1])
    unclear = [(place, figure) for place, figure in figures if _THREE_AFTER.fullmatch(figure)]
    # If all are like that, either reading gives the same proportions. Commas and spaces part English tables.
    if 0 < len(unclear) < len(figures) and delimiter in ";\t":
        place, figure = unclear[0]
        raise InputError(f"{place}: {figure} could have decimals or thousands; save it without thousands separators")
    return "."


def _weight(place: str, figure: str, decimal_mark: str) -> Decimal:
    whole, mark, decimals = _PADDING.sub("", figure).replace("−", "-").partition(decimal_mark)
    try:
        weight = Decimal(re.sub(r"(?<=\d)[.,](?=\d{3}(?!\d))", "", whole) + ("." if mark else "") + decimals)
    except InvalidOperation:
        weight = Decimal("nan")
    if weight.is_nan() or not 0 <= float(weight) < math.inf:
        raise InputError(f"{place}: a weight must be a number from 0 up, not {quoted(figure)}")
    return weight
