"""Lines that each give a day's answer, among dates, puzzle numbers and labels."""

import re
from collections.abc import Callable
from typing import NamedTuple

from .. import InputError, quoted
from .lines import SAMPLE, Line, lines_of

_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_OTHER_LABELS = "wordle puzzle game day date number no word words answer answers solution today sept st nd rd th"
_LABELS = frozenset(
    [*_OTHER_LABELS.split(), *(each[:end] for each in f"{_MONTHS} {_DAYS}".split() for end in (3, None))]
)
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in _MONTHS.split())
_MONTH_HEADING = re.compile(rf"\W*+(?:{_MONTH})\W++(?:19|20)\d\d\W*+", re.IGNORECASE)
_DATE = re.compile(
    rf"""(?<![^\s,;|"(])
    (?: \d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?![\d=])  # 2021-06-19
      | (?:{_MONTH})\.?[ ]\d                       # June 19
      | \d\w{{0,3}}[ ](?:{_MONTH})\W+\w            # 19th June 2021
      | (?:\#[ ]?|wordle[ ])\d                     # a puzzle's number
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_HASH = re.compile(r"(?:^|(?<=\s))#(?![,;\t]| \|)")  # alone in a cell, it heads the puzzle numbers
_PUZZLE_NUMBER = re.compile(r"(?:#|(?<=\S\s)# )\d++(?![-/.]\d)")
_GAP = re.compile(r"[\s,;|\"]+")
_PUNCTUATION = re.compile(r"[-–—:=#.()\[\]*'/]+")
_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"(?<!\w)[^\W\d]+")


class History(NamedTuple):
    answers: list[str]
    skipped: list[str]  # lines that say something, but name no answer


def history_lines(text: str) -> list[Line]:
    """Without comments. `#412` is no comment but a puzzle's number, unless the line has named its answer by then."""
    return lines_of("\n".join(map(_without_comment, text.splitlines())) if "#" in text else text)


def _without_comment(line: str) -> str:
    first = _HASH.search(line)
    if first and _PUZZLE_NUMBER.match(line, first.start()) and _has_only_labels(line[: first.start()]):
        first = _HASH.search(line, first.end())
    return line[: first.start()] if first else line


def _has_only_labels(text: str) -> bool:
    return _LABELS.issuperset(_LETTERS.findall(text.lower()))


def is_history(text: str) -> bool:
    """Whether most lines have a date or a puzzle's number."""
    lines = history_lines(text[: 100 * SAMPLE])
    return 2 * sum(_DATE.search(line.text) is not None for line in lines) > len(lines)


def is_partly_history(text: str) -> bool:
    """Whether any line has a date; or some have figures, but too few for a table."""
    lines = history_lines(text)
    numbered = [line.text for line in lines if _DIGIT.search(line.text)]
    return any(map(_DATE.search, numbered)) or 0 < 2 * len(numbered) <= len(lines)


def read_history(lines: list[Line], spell: Callable[[str], str], is_word: Callable[[str], bool]) -> History:
    """A line with a figure is about one day, and has one answer. Any other line may have several."""
    history = History([], [])
    is_preamble = any(_DATE.search(line.text) for line in lines[:SAMPLE])
    for line in lines:
        cells = list(map(spell, _GAP.split(line.bare)))
        items = [item for cell in cells for item in ([cell] if is_word(cell) else _PUNCTUATION.split(cell)) if item]
        words = list(dict.fromkeys(filter(is_word, items)))
        is_preamble = is_preamble and not _DATE.search(line.text)
        if is_preamble and _is_title(items, words):
            words = []
        elif any(item[0].isdigit() and not is_word(item) for item in items):
            words = _answer_of_the_day(line, words)
        elif len(items) > 1 and _LABELS.issuperset(items):
            words = []
        history.answers.extend(words)
        if not words and not _is_heading(line.text):
            history.skipped.append(line.bare)
    return history


def _is_heading(text: str) -> bool:
    return _MONTH_HEADING.fullmatch(text) is not None or (_has_only_labels(text) and not _DATE.search(text))


def _is_title(items: list[str], words: list[str]) -> bool:
    """Such as `My first games`, rather than some answers with no dates."""
    lengths = {len(item) for item in items if item.isalpha()}
    return len(lengths) > 1 and (len(words) < len(set(items)) or not _LABELS.isdisjoint(items))


def _answer_of_the_day(line: Line, words: list[str]) -> list[str]:
    """`march` and `today` are answers only if the line names nothing else."""
    if not _has_only_labels(line.text) or _MONTH_HEADING.fullmatch(line.text):
        words = [word for word in words if word not in _LABELS]
    elif _LABELS.issuperset(words):
        words = words[-1:]
    if len(words) > 1:
        words = [word for word in words if word.upper() in line.text] or words
    if len(words) > 1:
        raise InputError(f"line {line.number}: the answer could be {quoted(words[0])} or {quoted(words[1])}")
    return words
