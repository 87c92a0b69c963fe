"""Finding the entries in a word file, however it is laid out."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .. import InputError, quoted
from .alphabets import Alphabet
from .literals import holds_literal, read_literal
from .tables import HEADINGS, PREAMBLE, table_in
from .words import MOST_WORDS

SUPPORT = "<support>"

_COMMENT = re.compile(r"(?:^|[ \t])#.*", re.MULTILINE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f"))  # a space of no width, and marks of direction
_SEPARATOR = re.compile(r"[,;\t]")
_GAP = re.compile(r"[\s,;]")
_PADDING = " \t\u00a0,;"  # spreadsheets pad short rows with separators


def find_entries(text: str, alphabet: Alphabet) -> tuple[list[str], list[str], bool]:
    """The entries before and after any `<support>` line, and whether they have numbers. Not all need be words."""
    text = cleaned(text, alphabet)
    if holds_literal(text):
        document = document_in(text)
        has_counts = isinstance(document, dict) and all(type(value) in (int, float) for value in document.values())
        return _literal_entries(document, alphabet), [], has_counts and len(set(document.values())) > 1
    lines = [line for _, line in numbered_lines(text)]
    end = lines.index(SUPPORT) if SUPPORT in lines else len(lines)
    (answers, has_counts), (support, _) = (_line_entries(part, alphabet) for part in (lines[:end], lines[end + 1 :]))
    return answers, support, has_counts


def cleaned(text: str, alphabet: Alphabet) -> str:
    """Without comments, but with all its lines."""
    if text.count("\n") > 2 * MOST_WORDS or sum(map(text.count, ",;\t ")) > 4 * MOST_WORDS:
        raise InputError(f"it has more than the limit of {MOST_WORDS:,} words")
    text = alphabet.spell(text).translate(_INVISIBLE) if not text.isascii() else alphabet.spell(text)
    return _COMMENT.sub("", text) if "#" in text else text


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, Excel's hint about separators, or a fence from Markdown."""
    for number, line in enumerate(text.splitlines(), 1):
        if (bare := line.strip().rstrip(_PADDING)) and not bare.startswith(("sep=", "```")):
            yield number, bare


def document_in(text: str) -> Any:
    try:
        return read_literal(text)
    except ValueError as error:
        raise InputError(str(error)) from None


def _literal_entries(document: Any, alphabet: Alphabet) -> list[str]:
    if not all(type(entry) in (str, int) for entry in document):
        raise InputError("its JSON array must hold only strings")
    if isinstance(document, dict) and {"words", "answers", "guesses", "solutions", "data", "list"}.intersection(
        key for key, value in document.items() if isinstance(value, list)
    ):
        raise InputError("the words could be its JSON object's keys or the items of its lists; save one array")
    return [alphabet.spell(str(entry)).strip() for entry in document]


def _line_entries(lines: list[str], alphabet: Alphabet) -> tuple[list[str], bool]:
    if all(map(str.isalpha, lines)):
        return _without_heading(lines), False
    several = [_GAP.search(line.lstrip(_PADDING)) is not None for line in lines]
    if 2 * sum(several) + PREAMBLE > len(lines) and (table := table_in(lines, alphabet)):
        return table.entries(), bool(table.number_columns())
    if 2 * sum(several) < len(lines):
        return _without_heading([_unquoted(line.lstrip(_PADDING)) for line in lines]), False
    return _run_of_entries(lines, several), False


def _without_heading(entries: list[str]) -> list[str]:
    """A spreadsheet's lone column may be headed `word`. That is a word too, unless it is plainly out of place."""
    if len(entries) > 3 and entries[0] in HEADINGS:
        lengths = set(map(len, entries[1:]))
        odd_length = len(lengths) == 1 and len(entries[0]) not in lengths
        unsorted = len(entries) > 10 and entries[0] > entries[1] and all(a <= b for a, b in pairwise(entries[1:]))
        if odd_length or unsorted:
            return ["", *entries[1:]]  # so that it counts as skipped
    return entries


def _unquoted(entry: str) -> str:
    return entry[1:-1].strip() if len(entry) > 2 and entry[0] == entry[-1] and entry[0] in "\"'" else entry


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
    if titled and (several[0] or lines[0].rstrip(":") in HEADINGS):
        return ["", *(entry for row in rows[1:] for entry in row)]

    lengths = Counter(len(entry) for row in rows[1:] for entry in row)
    odd_top = len(lengths) == 1 and lengths.total() >= 12 and any(len(entry) not in lengths for entry in rows[0])
    if odd_top or (punctuated[0] and rows[0][:1] == ["word"] and len(set(map(len, rows))) == 1 and len(rows[0]) < 4):
        raise InputError(f"its first line, {quoted(lines[0])}, could be words or a heading; start a heading with #")
    if 4 * several[:-1].count(False) > len(lines) and not any(punctuated):
        example = quoted(lines[several.index(True)])
        raise InputError(f"some lines have one word and some several, so {example} could be one entry or more")
    return [entry for row in rows for entry in row]
