"""Finding the entries in a word file, however it is laid out."""

import csv
import json
import re
from collections.abc import Iterable

from .. import InputError, quoted
from .words import MOST_WORDS, is_word, normalise

SUPPORT = "<support>"

_COMMENT = re.compile(r"(?:^|[ \t])#.*", re.MULTILINE)
_TOKEN = re.compile(r"[^\s,;]+")
_SEPARATORS = re.compile(r"[,;\t]")
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,' \u00a0\u202f]*(?:e[-+]?\d+)?%?")
_HEADINGS = {"word", "words"}
_PADDING = " \t\u00a0\u200b,;"  # spreadsheets pad short rows with separators


def find_entries(text: str) -> tuple[list[str], list[str]]:
    """The normalised entries before and after any `<support>` line. Not all need be words."""
    if sum(map(text.count, "\n,;\t ")) > 8 * MOST_WORDS:
        raise InputError(f"it has more than the limit of {MOST_WORDS:,} words")
    text = normalise(text)
    if text.lstrip().startswith(("[", "{")):
        return _json_entries(text), []
    text = _COMMENT.sub("", text) if "#" in text else text
    lines = [bare for line in text.splitlines() if (bare := line.strip().strip(_PADDING))]
    if lines and lines[0].startswith("sep="):  # Excel's hint
        del lines[0]
    if SUPPORT not in lines:
        return _line_entries(lines), []
    end = lines.index(SUPPORT)
    return _line_entries(lines[:end]), _line_entries(lines[end + 1 :])


def _json_entries(text: str) -> list[str]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it starts like JSON, but is not valid JSON ({error})") from None
    if not all(isinstance(entry, str) for entry in document):
        raise InputError("its JSON array must hold only strings")
    if (
        isinstance(document, dict)
        and any(isinstance(value, list) for value in document.values())
        and len(document) <= 3
    ):
        raise InputError("its JSON object holds lists, so the words could be its keys or their items; save one array")
    return [normalise(entry).strip() for entry in document]


def _line_entries(lines: list[str]) -> list[str]:
    if all(map(str.isalpha, lines)):
        return _without_heading(lines)
    widths = [len(_TOKEN.findall(line)) for line in lines]
    if 2 * sum(width > 1 for width in widths) < len(lines):
        return _without_heading([_unquoted(line) for line in lines])

    rows = _rows(lines)
    is_data = [any(map(_NUMBER.fullmatch, row)) for row in rows]
    if any(is_data) and 2 * sum(is_data[is_data.index(True) :]) > len(rows) - is_data.index(True):
        return _table_entries(rows, is_data.index(True))
    if rows[0][0] in _HEADINGS and len(rows[0]) > 1 and all(len(row) <= len(rows[0]) for row in rows):
        raise InputError("it could be a table or several words a line; keep only the column of words")
    return _run_of_entries(lines, widths)


def _without_heading(entries: list[str]) -> list[str]:
    """A spreadsheet's lone column may be headed `word`, which is a word too."""
    if len(entries) > 2 and entries[0] in _HEADINGS:
        lengths = set(map(len, entries[1:]))
        if len(lengths) == 1 and len(entries[0]) not in lengths:
            return entries[1:]
    return entries


def _unquoted(entry: str) -> str:
    return entry[1:-1].strip() if len(entry) > 2 and entry[0] == entry[-1] and entry[0] in "\"'" else entry


def _rows(lines: list[str]) -> list[list[str]]:
    """The cells of each line. Tabs and semicolons go first, as a comma may be a decimal point."""
    delimiter = next((mark for mark in "\t;," if 2 * sum(mark in line for line in lines) >= len(lines)), " ")
    try:
        rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines]
    except csv.Error as error:
        raise InputError(f"it has a line that cannot be split into cells ({error})") from None
    return [[cell.strip() for cell in row] for row in rows]


def _table_entries(rows: list[list[str]], first: int) -> list[str]:
    """The column of words in a table with numbers. Lines above the first number are titles and headings."""
    body = rows[first:]
    width = len(body[0])
    named = [row.index(heading) for row in rows[:first] for heading in _HEADINGS if heading in row and len(row) > 1]
    columns = named[-1:] or [
        column for column in range(width) if 2 * sum(map(is_word, _column(body, column))) >= len(body)
    ]
    if len(columns) != 1:
        raise InputError("it is a table without exactly one column of words; head the right column `word`")
    headed = max((i + 1 for i in range(first) if _HEADINGS & set(rows[i]) and len(rows[i]) > 1), default=first)
    spaced = any(len(row) > width for row in body) and columns == [0]
    if spaced:  # `new york 12`, split on spaces
        return [" ".join(cell for cell in row if not _NUMBER.fullmatch(cell)) for row in rows[headed:]]
    return list(_column(rows[headed:], columns[0]))


def _column(rows: list[list[str]], column: int) -> Iterable[str]:
    return (row[column] if column < len(row) else "" for row in rows)


def _run_of_entries(lines: list[str], widths: list[int]) -> list[str]:
    """Several entries a line. Where commas or the like separate them, a space does not."""
    if len(lines) > 1 and not _SEPARATORS.search(lines[0]) and all(map(_SEPARATORS.search, lines[1:-1] or lines[1:])):
        if widths[0] > 1:
            return _run_of_entries(lines[1:], widths[1:])  # a title
    if 2 * sum(_SEPARATORS.search(line) is not None for line in lines) >= len(lines):
        return [_unquoted(entry) for line in lines for cell in _SEPARATORS.split(line) if (entry := cell.strip())]
    rows = [[_unquoted(token) for token in _TOKEN.findall(line)] for line in lines]
    lengths = {len(token) for row in rows[1:] for token in row}
    if len(lengths) == 1 and len({len(token) for token in rows[0]} | lengths) > 1:
        if len(rows) > 2 and widths[0] > 1:
            return [token for row in rows[1:] for token in row]  # a title above words of one length
    if lines[0].endswith(":"):
        del rows[0]
    if len(lines) > 1 and sum(width == 1 for width in widths[:-1]) * 4 > len(lines):
        example = next(line for line, width in zip(lines, widths, strict=True) if width > 1)
        raise InputError(f"some lines have one word and some several, so {quoted(example)} could be one entry or more")
    return [token for row in rows for token in row]
