"""Optimal decision trees for Wordle and Distle."""

from collections.abc import Iterable
from pathlib import Path


class GuesstreeError(Exception):
    """A failure whose message is written for the user."""

    def __str__(self) -> str:
        return printable(super().__str__())


class InputError(GuesstreeError, ValueError):
    """A word, file or option that cannot be used. The message names the cause."""


class DatabaseError(GuesstreeError):
    """A database that cannot be read or written."""


class ForeignDatabase(DatabaseError, InputError):
    """A file that is damaged, another program's, or too new. It is left untouched."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence to end an error with, if `name` looks like a slip for a known name."""
    from difflib import get_close_matches

    return "".join(f" Did you mean {match}?" for match in get_close_matches(name, list(known), n=1))


def quoted(text: str) -> str:
    """A user's text as a message shows it: short, and with control characters escaped."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def printable(text: str) -> str:
    """With control characters escaped, so that a file's name cannot drive a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def user_path(name: str | Path) -> Path:
    """A path as people type it, with `~` for a home folder."""
    try:
        return Path(name).expanduser()
    except RuntimeError:
        raise InputError(f"{name} starts with the home folder of a user who does not exist.") from None
