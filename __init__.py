"""Optimal decision trees for Wordle and Distle."""

from collections.abc import Iterable


class GuesstreeError(Exception):
    """A failure whose message is written for the user."""


class InputError(GuesstreeError, ValueError):
    """A word, file, option or database that cannot be used. The message names the cause."""


class StorageError(GuesstreeError):
    """A sound database that cannot be read or written just now."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence to end an error with, if `name` looks like a slip for a known name."""
    from difflib import get_close_matches

    return "".join(f" Did you mean {match}?" for match in get_close_matches(name, list(known), n=1))


def quoted(text: str) -> str:
    """A user's text as a message shows it: short, and with control characters escaped."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
