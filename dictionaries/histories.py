"""Finding the answers in a record of past games, among its dates, puzzle numbers and headings."""

import re
from collections.abc import Callable, Iterator, Set
from typing import Any

from .. import InputError, quoted
from .layouts import document_in
from .literals import holds_literal

_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_LABELS = "wordle puzzle game day date number no word words answer answers solution today sept st nd rd th"
_NOT_ANSWERS = frozenset(
    [*_LABELS.split(), *(each[:end] for each in f"{_MONTHS} {_DAYS}".split() for end in (3, None))]
)
_MONTH_HEADING = re.compile(rf"\W*(?:{_MONTHS.replace(' ', '|')})\W+(?:19|20)\d\d\W*", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#(?! ?\d|[,;\t]).*")  # but `#412` numbers a puzzle
_GAP = re.compile(r"[\s,;|\"]+")
_PUNCTUATION = re.compile(r"[-–—:=#.()\[\]*'/]+")


def find_past(text: str, spell: Callable[[str], str], allowed: Set[str]) -> set[str]:
    if holds_literal(text):
        return {word for each in _strings(document_in(text)) if (word := spell(each)) in allowed}
    past: set[str] = set()
    lines = [
        (number, bare) for number, line in enumerate(text.splitlines(), 1) if (bare := _COMMENT.sub("", line).strip())
    ]
    for number, line in lines:
        cells = list(map(spell, _GAP.split(line)))
        items = [item for cell in cells for item in ([cell] if cell in allowed else _PUNCTUATION.split(cell))]
        words = list(dict.fromkeys(item for item in items if item in allowed))
        if any(item[:1].isdigit() and item not in allowed for item in items):  # so the line is about one day
            if any(item.isalpha() and item not in _NOT_ANSWERS for item in items) or _MONTH_HEADING.fullmatch(line):
                words = [word for word in words if word not in _NOT_ANSWERS]
            if len(words := words[-1:] if _NOT_ANSWERS.issuperset(words) else words) > 1:
                words = [word for word in words if word.upper() in line] or words
            if len(words) > 1:
                raise InputError(f"line {number}: the answer could be {quoted(words[0])} or {quoted(words[1])}")
        past.update(words)
    if len(lines) > 1 and not past:
        raise InputError("it has none of the game's words")
    return past


def _strings(document: Any) -> Iterator[str]:
    """The values; and the keys of an object that has only dates or numbers as values."""
    stack = [document]
    while stack:
        if isinstance(item := stack.pop(), dict):
            by_word = all(str(value)[:1].isdigit() for value in item.values())
            stack += item if by_word else item.values()
        elif isinstance(item, list):
            stack += item
        elif isinstance(item, str):
            yield item
