"""Finding the entries in a word file, however it is laid out."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from .. import InputError, quoted
from .alphabets import Alphabet
from .literals import holds_literal, read_literal
from .words import MOST_WORDS

SUPPORT = "<support>"

_COMMENT = re.compile(r"(?:^|[ \t])#.*", re.MULTILINE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f"))  # a space of no width, and marks of direction
_SEPARATOR = re.compile(r"[,;\t]")
_GAP = re.compile(r"[\s,;]")
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,' \u00a0\u202f]*(?:e[-+]?\d+)?[%)]?")
_HEADINGS = ("word", "words")
_TOTALS = ("total", "totals", "sum")
_PADDING = " \t\u00a0,;"  # spreadsheets pad short rows with separators
_PREAMBLE = 5  # lines of titles and headings, at most


def find_entries(text: str, alphabet: Alphabet) -> tuple[list[str], list[str]]:
    """The entries before and after any `<support>` line, in their one spelling. Not all need be words."""
    text = cleaned(text, alphabet)
    if holds_literal(text):
        return _literal_entries(text, alphabet), []
    lines = lines_of(text)
    end = lines.index(SUPPORT) if SUPPORT in lines else len(lines)
    return _line_entries(lines[:end], alphabet), _line_entries(lines[end + 1 :], alphabet)


def cleaned(text: str, alphabet: Alphabet) -> str:
    """Without comments, but with all its lines."""
    if text.count("\n") > 2 * MOST_WORDS or sum(map(text.count, ",;\t ")) > 4 * MOST_WORDS:
        raise InputError(f"it has more than the limit of {MOST_WORDS:,} words")
    text = alphabet.spell(text).translate(_INVISIBLE) if not text.isascii() else alphabet.spell(text)
    return _COMMENT.sub("", text) if "#" in text else text


def lines_of(text: str) -> list[str]:
    lines = [bare for line in text.splitlines() if (bare := line.strip().rstrip(_PADDING))]
    return lines[1:] if lines and lines[0].startswith("sep=") else lines  # Excel's hint


def _literal_entries(text: str, alphabet: Alphabet) -> list[str]:
    try:
        document = read_literal(text)
    except ValueError as error:
        raise InputError(str(error)) from None
    if not all(type(entry) in (str, int) for entry in document):
        raise InputError("its JSON array must hold only strings")
    if isinstance(document, dict) and {"words", "answers", "guesses", "solutions", "data", "list"}.intersection(
        key for key, value in document.items() if isinstance(value, list)
    ):
        raise InputError("the words could be its JSON object's keys or the items of its lists; save one array")
    return [alphabet.spell(str(entry)).strip() for entry in document]


def _line_entries(lines: list[str], alphabet: Alphabet) -> list[str]:
    if all(map(str.isalpha, lines)):
        return _without_heading(lines)
    several = [_GAP.search(line.lstrip(_PADDING)) is not None for line in lines]
    has_figures = any(map(str.isdigit, "".join(lines[: _PREAMBLE + 1])))
    rows = _rows(lines) if has_figures and 2 * sum(several) + _PREAMBLE > len(lines) else []
    numbered = [len(row) > 1 and any(map(_NUMBER.fullmatch, row)) for row in rows]
    is_table = any(numbered[: _PREAMBLE + 1]) and 2 * sum(numbered) > len(lines) - numbered.index(True)
    if is_table and not _is_run_of_numbers(rows, alphabet):
        return _table_entries(rows, numbered, alphabet)
    if 2 * sum(several) < len(lines):
        return _without_heading([_unquoted(line.lstrip(_PADDING)) for line in lines])
    return _run_of_entries(lines, several)


def _is_run_of_numbers(rows: list[list[str]], alphabet: Alphabet) -> bool:
    """Where numbers are words, rows of them that are all of one length are no table."""
    return alphabet.is_word("0") and len({len(cell) for row in rows for cell in row if cell}) == 1


def _without_heading(entries: list[str]) -> list[str]:
    """A spreadsheet's lone column may be headed `word`. That is a word too, unless it is plainly out of place."""
    if len(entries) > 3 and entries[0] in _HEADINGS:
        lengths = set(map(len, entries[1:]))
        odd_length = len(lengths) == 1 and len(entries[0]) not in lengths
        unsorted = len(entries) > 10 and entries[0] > entries[1] and all(a <= b for a, b in pairwise(entries[1:]))
        if odd_length or unsorted:
            return ["", *entries[1:]]  # so that it counts as skipped
    return entries


def _unquoted(entry: str) -> str:
    return entry[1:-1].strip() if len(entry) > 2 and entry[0] == entry[-1] and entry[0] in "\"'" else entry


def _rows(lines: list[str]) -> list[list[str]]:
    """The cells of each line. Tabs and semicolons go first, as a comma may be a decimal point."""
    tail = lines[len(lines) // 2 :][:100]  # clear of any title
    delimiter = next((mark for mark in "\t;, " if 2 * sum(mark in line for line in tail) >= len(tail)), ",")
    try:
        rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise InputError(f"it has a line that cannot be split into cells ({error})") from None


def _table_entries(rows: list[list[str]], numbered: list[bool], alphabet: Alphabet) -> list[str]:
    """The column of words in a table with numbers. The table starts under its headings, or at its first number."""
    width = Counter(map(len, rows[numbered.index(True) :])).most_common(1)[0][0]
    tops = [i for i, row in enumerate(rows[:_PREAMBLE]) if not numbered[i] and len(row) > 1 and _heading_in(row)]
    first = tops[-1] + 1 if tops else next((i for i, row in enumerate(rows) if numbered[i] and len(row) == width), 0)
    body = rows[first : -1 if _ends_in_total(rows[first:]) else None]
    columns = _columns_where(alphabet.is_word, body, width)
    columns = [c for c in columns if c not in _columns_where(_NUMBER.fullmatch, body, width)] or columns
    if len(columns) > 1 and tops:
        columns = [c for c in columns if rows[first - 1][c : c + 1] in (["word"], ["words"])]
    if len(columns) != 1:
        raise InputError("it is a table without exactly one column of words; head the right column `word`")
    # A longer row has a separator inside an entry, as in `new york 12`, so it holds no single word.
    return [row[columns[0]] if columns[0] < len(row) <= width else "" for row in body]


def _columns_where(holds: Callable[[str], object], body: list[list[str]], width: int) -> list[int]:
    return [c for c in range(width) if 2 * sum(c < len(row) and bool(holds(row[c])) for row in body) >= len(body)]


def _ends_in_total(body: list[list[str]]) -> bool:
    """`total` is a word too, unless the figure beside it is the sum of its column."""
    figures = [re.sub(r"\D", "", row[-1]) for row in body if row]
    counts = [int(figure[:18] or 0) for figure in figures]
    return len(counts) > 2 and any(cell in _TOTALS for cell in body[-1]) and counts[-1] == sum(counts[:-1])


def _heading_in(row: list[str]) -> bool:
    return any(cell in _HEADINGS for cell in row)


def _run_of_entries(lines: list[str], several: list[bool]) -> list[str]:
    """Several entries a line. On a line with commas or the like, a space is part of an entry."""
    punctuated = [_SEPARATOR.search(line) is not None for line in lines]
    titled = len(lines) > 1 and (
        lines[0].endswith(":") or (not punctuated[0] and all(punctuated[1:-1] or punctuated[1:]))
    )
    rows = [
        [_unquoted(entry) for cell in (_SEPARATOR.split(line) if marked else line.split()) if (entry := cell.strip())]
        for line, marked in zip(lines, punctuated, strict=True)
    ]
    if titled and (several[0] or lines[0].rstrip(":") in _HEADINGS):
        return ["", *(entry for row in rows[1:] for entry in row)]

    lengths = Counter(len(entry) for row in rows[1:] for entry in row)
    odd_top = len(lengths) == 1 and lengths.total() >= 12 and any(len(entry) not in lengths for entry in rows[0])
    if odd_top or (punctuated[0] and rows[0][:1] == ["word"] and len(set(map(len, rows))) == 1 and len(rows[0]) < 4):
        raise InputError(f"its first line, {quoted(lines[0])}, could be words or a heading; start a heading with #")
    if 4 * several[:-1].count(False) > len(lines) and not any(punctuated):
        example = quoted(lines[several.index(True)])
        raise InputError(f"some lines have one word and some several, so {example} could be one entry or more")
    return [entry for row in rows for entry in row]
