"""Finding each word's weight in a table or a JSON object."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation

from .. import InputError, quoted
from .alphabets import Alphabet
from .layouts import cleaned, document_in, numbered_lines
from .literals import holds_literal
from .tables import HEADINGS, NUMBER, Table, table_in

_WEIGHT_HEADINGS = ("weight", "weights", "count", "counts", "frequency", "freq", "probability")
_PADDING = re.compile(r"[' \u00a0\u202f%]")
_THREE_AFTER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")  # thousands, or three decimal places


def find_weights(text: str, alphabet: Alphabet) -> dict[str, float]:
    """A word that comes twice, as in two letter cases, has the sum of its weights."""
    if holds_literal(text):
        if not isinstance(document := document_in(text), dict):
            raise InputError("its JSON must be an object, with a number for each word")
        cells, decimal_mark = [(f"the entry {quoted(word)}", word, str(value)) for word, value in document.items()], "."
    else:
        cells, delimiter = _cells(cleaned(text, alphabet), alphabet)
        decimal_mark = _decimal_mark(cells, delimiter)
    weights: dict[str, Decimal] = {}
    for place, word, figure in cells:
        word = alphabet.spell(word.strip())
        weights[word] = weights.get(word, Decimal()) + _weight(place, figure, decimal_mark)
    if not weights:
        raise InputError("it is empty")
    return {word: int(weight) if weight == int(weight) else float(weight) for word, weight in weights.items()}


def _cells(text: str, alphabet: Alphabet) -> tuple[list[tuple[str, str, str]], str]:
    """The place, the word and the figure of each row; and what parts the cells."""
    lines = list(numbered_lines(text))
    if not lines:
        return [], ""
    if not (table := table_in([line for _, line in lines], alphabet)):
        rows = [(number, line) for number, line in lines if re.split(r"[\s,;]", line)[0].strip('"') not in HEADINGS]
        number, line = next((row for row in rows if not NUMBER.fullmatch(re.split(r"[\s,;]", row[1])[-1])), lines[0])
        raise InputError(f"line {number}: {quoted(line)} is not a word and a number")
    column, cells = _weight_column(table), []
    first = len(table.above) - _is_a_row(table)
    for (number, _), row in zip(lines[first:], [*table.above[first:], *table.body], strict=False):
        if len(row) <= table.width or NUMBER.fullmatch(row[column]):  # else an entry has a separator in it
            figure = table.delimiter.join(row[column : column + 1 + max(len(row) - table.width, 0)])
            cells.append((f"line {number}", "".join(row[table.word_column : table.word_column + 1]), figure))
    return cells, table.delimiter


def _is_a_row(table: Table) -> bool:
    """Whether what seems a title is the first word with an unreadable weight: it has the others' length."""
    if not table.above or len(row := table.above[-1]) > table.width or any(cell in HEADINGS for cell in row):
        return False
    word = "".join(row[table.word_column : table.word_column + 1])
    return (
        {len(word)} == set(map(len, table.entries()))
        and not any(cell in _WEIGHT_HEADINGS for cell in row)
        and len(row) == table.width
    )


def _weight_column(table: Table) -> int:
    columns, headings = table.number_columns(), table.above[-1] if table.above else []
    for name in _WEIGHT_HEADINGS if len(columns) != 1 else ():
        if name in headings[: table.width]:
            return headings.index(name)
    if len(columns) != 1:
        raise InputError("it is a table without exactly one column of numbers; head the right column `weight`")
    return columns[0]


def _decimal_mark(cells: Sequence[tuple[str, str, str]], delimiter: str) -> str:
    """A point or a comma, by the figures that can be read in only one way."""
    figures = [(place, _PADDING.sub("", figure)) for place, _, figure in cells]
    for _, figure in figures:
        if (marks := re.findall("[.,]", figure)) and NUMBER.fullmatch(figure) and not _THREE_AFTER.fullmatch(figure):
            is_repeated = len(marks) > 1 and len(set(marks)) == 1
            return str(marks[-1].translate({44: ".", 46: ","}) if is_repeated else marks[-1])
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
    if weight.is_nan() or not 0 < float(weight) < math.inf:
        raise InputError(f"{place}: a weight must be a number over 0, not {quoted(figure)}")
    return weight
