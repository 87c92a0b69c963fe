"""Finding a table in lines of text, as spreadsheets and scripts write them."""

import csv
import re
from collections import Counter
from itertools import pairwise

from .. import InputError
from .alphabets import Alphabet
from .lines import PREAMBLE, SAMPLE, Line
from .sources import Source
from .tables import FIGURE, HEADINGS, MOST_COLUMNS, WEIGHT_HEADINGS, Row, Table, cell

_TOTALS = ("total", "totals", "sum")
_RULE = re.compile(r"[-:=+| ]+")  # under the headings, in Markdown and the like
_OPEN_CELL = re.compile(r'(?:^|[,;\t])"(?:[^"]|"")*+$')
_CELL_END = re.compile(r'(?:[^"]|"")*+"(?:[,;\t]|$)')
_WORD_AND_NUMBER = re.compile(r"[^\s,]+ +\d[\d,.]*")


def table_in(lines: list[Line], source: Source, alphabet: Alphabet, headed_only: bool = False) -> Table | None:
    """None for lines that are only a run of words."""
    lines = _whole_rows(lines)
    delimiter = _delimiter(lines)
    if delimiter == "|":
        lines = [line for line in lines if not _RULE.fullmatch(line.text)]
    top = _rows(lines[:SAMPLE], delimiter)
    start = _under_headings(top, source.part.lower(), delimiter, alphabet)
    is_headed = start is not None
    if start is None and not headed_only:
        start = _first_with_figures(top, alphabet)
    if start is None and source.part.isdecimal():
        start = 0
    if start is None:
        return None

    body = _rows(lines[start:], delimiter)
    if _ends_in_total(body):
        body.pop()
    headings = top[start - 1] if start else []
    width = _usual_width(body)
    if is_headed and delimiter != " ":
        width = max(width, len(headings))
    numbers = [line.number for line in lines[start:]]
    table = Table(headings, body, min(width, MOST_COLUMNS), 0, delimiter, numbers).with_word_column(source, alphabet)
    return table if is_headed else _with_rows_above(table, top[:start], lines, alphabet)


def _whole_rows(lines: list[Line]) -> list[Line]:
    """A cell in quotes may have line ends in it, so a row goes on until its quotes are paired."""
    unpaired = [index for index, line in enumerate(lines) if line.text.count('"') % 2]
    rows, done = [], 0
    for first, last in pairwise(unpaired):
        if first >= done and _OPEN_CELL.search(lines[first].text) and _CELL_END.match(lines[last].text):
            rows += lines[done:first]
            rows.append(Line(lines[first].number, " ".join(line.text for line in lines[first : last + 1])))
            done = last + 1
    return rows + lines[done:]


def _delimiter(lines: list[Line]) -> str:
    """Tabs and semicolons go first, as a comma may be a decimal point."""
    middle = lines[len(lines) // 2 :][:SAMPLE]  # clear of any title
    bare = [line.bare for line in middle]
    if 2 * sum(_WORD_AND_NUMBER.fullmatch(line) is not None for line in bare) > len(bare):
        return " "  # any commas are inside the numbers
    for texts in bare, [line.text.strip(" ") for line in middle], [line.bare for line in lines[:1]]:
        for mark in "\t;|, ":
            if 2 * sum(mark in text for text in texts) >= len(texts):
                return mark
    return ","


def _rows(lines: list[Line], delimiter: str) -> list[Row]:
    texts = (line.bare if delimiter == " " else line.text for line in lines)
    try:
        rows = (next(csv.reader([text], delimiter=delimiter, skipinitialspace=True)) for text in texts)
        return [[each.strip() for each in row] for row in rows]
    except csv.Error as error:
        if len(lines) < SAMPLE and max(len(line.text) for line in lines) > csv.field_size_limit():
            return []  # a whole list on a line
        raise InputError(f"it has a line that cannot be split into cells ({error})") from None


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _usual_width(rows: list[Row]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def _under_headings(rows: list[Row], chosen: str, delimiter: str, alphabet: Alphabet) -> int | None:
    """`word` is a word too, so it is a heading only beside a column of something else."""
    for index in reversed(range(min(PREAMBLE, len(rows) - 1))):
        row = rows[index]
        if chosen and chosen in row and not chosen.isdecimal():
            return index + 1
        if _filled(row) < 2 or set(row).isdisjoint(HEADINGS) or any(map(FIGURE.fullmatch, row)):
            continue
        below = Table(row, rows[index + 1 :], min(len(row), MOST_COLUMNS))
        if delimiter == " ":
            if len(row) == _usual_width(below.body) and below.columns_where(FIGURE.fullmatch):
                return index + 1
        elif len(below.word_columns(alphabet)) < _filled(row[:MOST_COLUMNS]) and len(row) <= MOST_COLUMNS:
            return index + 1
    return None


def _first_with_figures(rows: list[Row], alphabet: Alphabet) -> int | None:
    """Most rows must have several cells, and most of those that fill several must have a figure."""
    numbered = [_filled(row) > 1 and any(map(FIGURE.fullmatch, row)) for row in rows]
    if not any(numbered):
        return None
    if alphabet.is_word("0") and len({len(each) for row in rows for each in row if each}) == 1:
        return None  # numbers are words here, and these are all of one length
    rest = rows[numbered.index(True) :]
    if 2 * sum(numbered) <= sum(_filled(row) > 1 for row in rest) or (width := _usual_width(rest)) == 1:
        return None
    first = next((index for index, row in enumerate(rows) if numbered[index] and len(row) == width), 0)
    return first if first <= PREAMBLE or all(_filled(row) == 1 for row in rows[PREAMBLE:first]) else None


def _with_rows_above(table: Table, above: list[Row], lines: list[Line], alphabet: Alphabet) -> Table:
    """Above the first figure, a row with only a word is no title, unless its length stands out."""
    lengths = Counter(map(len, table.entries()))

    def is_title(row: Row) -> bool:
        word = cell(row, table.word_column)
        return not alphabet.is_word(word) or (len(lengths) == 1 and lengths.total() > 1 and len(word) not in lengths)

    start = max((index + 1 for index, row in enumerate(above) if _filled(row) > 1), default=0)
    headings = above[start - 1] if start else []
    while start < len(above) and is_title(above[start]):
        start += 1
    numbers = [line.number for line in lines[start:]]
    table = table._replace(headings=headings, body=above[start:] + table.body, line_numbers=numbers)
    is_doubtful = heading_may_be_a_row(table)
    titles = [line.bare for line, row in zip(lines, above[:start], strict=False) if is_doubtful or row is not headings]
    return table._replace(titles=titles)


def heading_may_be_a_row(table: Table) -> bool:
    """Whether what seems a heading could be the first word with an unreadable figure: it has the others' length."""
    row = table.headings
    if not table.line_numbers or len(row) != table.width or not set(row).isdisjoint(HEADINGS + WEIGHT_HEADINGS):
        return False
    return {len(row[table.word_column])} == set(map(len, table.entries()))


def _ends_in_total(body: list[Row]) -> bool:
    """`total` is a word too, unless a figure beside it is the sum of its column."""
    if len(body) < 3 or set(body[-1]).isdisjoint(_TOTALS):
        return False
    for column in range(min(len(body[-1]), MOST_COLUMNS)):
        if FIGURE.fullmatch(body[-1][column]):
            *parts, total = (_amounts(cell(row, column)) for row in body)
            if any(abs(total[way] - sum(part[way] for part in parts)) < 1e-6 * total[way] for way in (0, 1)):
                return True
    return False


def _amounts(figure: str) -> tuple[float, float]:
    """With a point, and with a comma, as the decimal mark."""
    point, comma = (re.sub(rf"[^\d{mark}]", "", figure[:30]).replace(",", ".") for mark in ".,")
    return _amount(point), _amount(comma)


def _amount(digits: str) -> float:
    return float(digits) if re.fullmatch(r"\d*\.?\d+", digits) else 0
