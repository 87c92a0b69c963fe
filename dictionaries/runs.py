"""Lines that hold only entries: one on each, or several."""

import re
from collections import Counter
from itertools import pairwise

from .. import InputError, quoted
from .alphabets import Alphabet
from .lines import UnclearLines
from .sources import Source
from .tables import HEADINGS

_SEPARATOR = re.compile(r"[,;\t]| \| ")
_GAP = re.compile(r"[\s,;]")
_HEADINGS = (*HEADINGS, "answers", "solutions", "guesses")


def entries_in(lines: list[str], source: Source, alphabet: Alphabet) -> tuple[list[str], list[str]]:
    """The entries, and any title that is left out."""
    several = [_GAP.search(line) is not None for line in lines]
    if not lines or 2 * sum(several) < len(lines):
        return without_heading(_unquoted(lines, alphabet))
    entries, titles = _several_a_line(lines, several, source)
    return _unquoted(entries, alphabet), titles


def without_heading(entries: list[str]) -> tuple[list[str], list[str]]:
    """A spreadsheet's lone column may be headed `word`. That is a word too, unless it is plainly out of place."""
    if len(entries) > 3 and entries[0] in _HEADINGS:
        lengths = set(map(len, entries[1:]))
        odd_length = len(lengths) == 1 and len(entries[0]) not in lengths
        unsorted = len(entries) > 10 and entries[0] > entries[1] and all(a <= b for a, b in pairwise(entries[1:]))
        if odd_length or unsorted:
            return entries[1:], entries[:1]
    return entries, []


def _unquoted(entries: list[str], alphabet: Alphabet) -> list[str]:
    """Where an apostrophe can be a tile, it is a quote only if most entries are between two."""
    marks = "\"'"
    if alphabet.is_word("'") and 2 * sum(_is_between(entry, "'") for entry in entries) <= len(entries):
        marks = '"'
    return [entry[1:-1].strip() if _is_between(entry, marks) else entry for entry in entries]


def _is_between(entry: str, marks: str) -> bool:
    return len(entry) > 2 and entry[0] == entry[-1] and entry[0] in marks


def _several_a_line(lines: list[str], several: list[bool], source: Source) -> tuple[list[str], list[str]]:
    """On a line with commas or the like, a space is part of an entry."""
    punctuated = [_SEPARATOR.search(line) is not None for line in lines]
    titled = len(lines) > 1 and (
        lines[0].endswith(":") or (not punctuated[0] and all(punctuated[1:-1] or punctuated[1:]))
    )
    rows = [
        [entry for cell in (_SEPARATOR.split(line) if marked else line.split()) if (entry := cell.strip())]
        for line, marked in zip(lines, punctuated, strict=True)
    ]
    if titled and (several[0] or lines[0].rstrip(":") in _HEADINGS):
        return [entry for row in rows[1:] for entry in row], lines[:1]

    top = [entry.strip('"') for entry in rows[0]]
    lengths = Counter(len(entry) for row in rows[1:] for entry in row)
    odd_top = len(lengths) == 1 and lengths.total() >= 12 and any(len(entry) not in lengths for entry in rows[0])
    is_short = len(top) < 4 or (len(lines) > 1 and len(top) < 10 and len(set(map(len, top))) > 1)
    headings = [entry for entry in top if entry in _HEADINGS] if punctuated[0] and is_short else []
    doubt = f"its first line, {quoted(lines[0])}, could be words or a heading"
    if headings and len(lines) > 1:
        raise InputError(f"{doubt}; if those are columns, {source.how_to_choose(headings[0])}")
    if headings or odd_top:
        raise UnclearLines(f"{doubt}; start a heading with #, or put each word on its own line")
    if 4 * several[:-1].count(False) > len(lines) and not any(punctuated):
        example = quoted(lines[several.index(True)])
        raise UnclearLines(f"some lines have one word and some several, so {example} could be one entry or more")
    return [entry for row in rows for entry in row], []
