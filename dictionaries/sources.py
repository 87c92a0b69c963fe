"""What a user names as a file: the whole of it or, as `FILE:NAME`, one of its lists or columns."""

import os
import re
from collections.abc import Collection
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from .. import InputError, printable, quoted, user_path
from .text import COURSE_ENCODING, read_text

_NAMES_SHOWN = 8


class Source(NamedTuple):
    path: Path
    part: str = ""

    @classmethod
    def of(cls, named: str | Path) -> "Source":
        """A file that has a colon in its own name comes first."""
        path = user_path(named)
        file, _, part = str(path).rpartition(":")
        if not os.path.exists(path) and os.path.isfile(file):  # noqa: PTH110, PTH113 (Path's raise for a long name)
            return cls(Path(file), part)
        return cls(path)

    @property
    def name(self) -> str:
        return printable(f"{self.path.name}:{self.part}" if self.part else self.path.name)

    def text(self, encoding: str | None) -> str:
        text = read_text(self.path, encoding)
        if encoding == COURSE_ENCODING and re.search("[ÃÅ][\x80-\xbfŠšŽžŒœŸ€]", text):  # no word has these pairs
            raise InputError(f"{self.path} is UTF-8, which --cosc343 would misread. Add --encoding utf-8.")
        return text

    def chosen(self, names: Collection[str]) -> str:
        """The name that the user gave, in any letter case."""
        if self.part in names:
            return self.part
        for name in names:
            if name.lower() == self.part.lower():
                return name
        others = f"; it has {listed(names)}" if names else ""
        raise InputError(f"it has no list or column named {quoted(self.part)}{others}")

    def how_to_choose(self, name: str) -> str:
        if self == PASTED:
            return "paste just one"
        return f"choose one after a colon, as in {self.path}:{name[:60]}"


PASTED = Source(Path())  # text that has no file


def listed(names: Collection[str]) -> str:
    shown = ", ".join(map(quoted, islice(names, _NAMES_SHOWN)))
    return f"{shown} and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else shown
