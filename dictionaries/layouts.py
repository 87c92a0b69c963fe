"""Finding the entries in a file, however it is laid out. Every option that takes words reads them here."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from .. import InputError
from .alphabets import Alphabet
from .documents import list_in
from .histories import history_lines, is_history, is_partly_history, read_history
from .lines import (
    SAMPLE,
    Line,
    UnclearLines,
    lines_of,
    require_few_enough_lines,
    require_within_limit,
    without_comments,
)
from .literals import holds_literal
from .runs import entries_in, without_heading
from .sources import Source
from .spreadsheets import table_in
from .tables import FIGURE, Table

SUPPORT = "<support>"

_AFFIXED = re.compile(r"[^\W\d][^\s/]*/\S")
_AFTER_STEM = re.compile(r"/|\t| \w\w:")  # Hunspell's flags and fields


class Layout(NamedTuple):
    entries: Sequence[str]  # not all need be words
    support: Sequence[str] = ()  # those after a `<support>` line
    table: Table | None = None  # if the entries are one of its columns
    titles: Sequence[str] = ()  # lines that were left out, and that the user should hear of
    has_affixes: bool = False


class Vocabulary(NamedTuple):
    """A game's words, which settle what a layout leaves open."""

    spell: Callable[[str], str]
    has: Callable[[str], bool]


def find_layout(text: str, source: Source, alphabet: Alphabet, known: Vocabulary | None = None) -> Layout:
    require_within_limit(text)
    if not source.part and text.replace("\n", "").isalpha():  # the usual file, which may be long
        entries, titles = without_heading(alphabet.spell(text).split())
        return Layout(entries, titles=titles)
    if holds_literal(text):
        found = list_in(text, source, alphabet)
        return _column_of(found) if isinstance(found, Table) else Layout(found)
    require_few_enough_lines(text)
    if is_history(text):
        return _history(text, source, alphabet, known)

    lines = lines_of(without_comments(alphabet.spell(text)))
    if _is_hunspell(lines):
        stems = (_AFTER_STEM.split(line.text)[0].strip() for line in lines[1:])
        return Layout(list(filter(None, stems)), has_affixes=True)
    if known and is_partly_history(text):
        return _history(text, source, alphabet, known)
    end = next((index for index, line in enumerate(lines) if SUPPORT in line.text and line.bare == SUPPORT), len(lines))
    try:
        answers = _table_or_run(lines[:end], source, alphabet)
        support = _table_or_run(lines[end + 1 :], source._replace(part=""), alphabet)
    except UnclearLines:
        if known:
            with suppress(InputError):
                return _history(text, source, alphabet, known)
        raise
    return answers._replace(support=support.entries, titles=[*answers.titles, *support.titles])


def _is_hunspell(lines: list[Line]) -> bool:
    """A count, and then stems, some with flags after a slash."""
    return bool(lines) and lines[0].bare.isdecimal() and any(_AFFIXED.match(line.text) for line in lines[: 10 * SAMPLE])


def _table_or_run(lines: list[Line], source: Source, alphabet: Alphabet) -> Layout:
    if lines and (table := table_in(lines, source, alphabet)):
        return _column_of(table)
    if source.part:
        source.chosen([])
    entries, titles = entries_in([line.bare for line in lines], source, alphabet)
    return Layout(entries, titles=titles)


def _column_of(table: Table) -> Layout:
    return Layout(table.entries(), table=table, titles=table.titles)


def _history(text: str, source: Source, alphabet: Alphabet, known: Vocabulary | None) -> Layout:
    lines = history_lines(text)
    spelled = [Line(line.number, alphabet.spell(line.text)) for line in lines]
    if table := table_in(spelled, source, alphabet, headed_only=True):
        return _column_of(table)
    if source.part:
        source.chosen([])
    known = known or Vocabulary(alphabet.spell, lambda item: alphabet.is_word(item) and not FIGURE.fullmatch(item))
    history = read_history(lines, known.spell, known.has)
    return Layout([*history.answers, *history.skipped])
