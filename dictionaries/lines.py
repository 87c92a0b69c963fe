"""The lines of a file that hold something, whatever its layout."""

import re
from typing import NamedTuple

from .. import InputError
from .words import MOST_WORDS

PADDING = " \t\u00a0,;"  # spreadsheets pad short rows with separators
PREAMBLE = 5  # lines of titles and headings, at most
SAMPLE = 200  # lines that are enough to tell a layout by

_COMMENT = re.compile(r"(?:^|[ \t])#.*", re.MULTILINE)
_FILLED_LINE = re.compile(r"\n(?=[ \t]*+[^\s#])")
_TOO_MANY = f"it has more than the limit of {MOST_WORDS:,} words"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f"))  # a space of no width, and marks of direction
_LINE_ENDS = "\n\v\f\x1c\x1d\x1e\x85\u2028\u2029"


class UnclearLines(InputError):
    """Lines that could be read in two ways by someone who does not know the game's words."""


class Line(NamedTuple):
    number: int
    text: str  # with any separators at its ends, which stand for empty cells

    @property
    def bare(self) -> str:
        return self.text.strip().strip(PADDING)


def require_within_limit(text: str) -> None:
    """Counting characters refuses a huge file long before reading it would."""
    if max(map(text.count, _LINE_ENDS)) > 2 * MOST_WORDS or sum(map(text.count, ",;|\t \"'`")) > 6 * MOST_WORDS:
        raise InputError(_TOO_MANY)


def require_few_enough_lines(text: str) -> None:
    """For a layout that has an entry on every line, but for blank lines and some headings."""
    if text.count("\n") > MOST_WORDS and len(_FILLED_LINE.findall(text)) > MOST_WORDS + SAMPLE:
        raise InputError(_TOO_MANY)


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text) if "#" in text else text


def lines_of(text: str) -> list[Line]:
    """Those that are not blank, Excel's hint about separators, or a fence from Markdown."""
    if not text.isascii():
        text = text.translate(_INVISIBLE)
    return [Line(number, line) for number, line in enumerate(text.splitlines(), 1) if _holds_something(line)]


def _holds_something(line: str) -> bool:
    bare = line.strip().strip(PADDING)
    return bool(bare) and not bare.startswith(("sep=", "```"))
