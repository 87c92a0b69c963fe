"""A list of words, and how one is recognised."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .alphabets import Alphabet

LONGEST_WORD = 31  # feedback at two bits a letter fits a machine word
MOST_WORDS = 1_000_000


class WordList(NamedTuple):
    """Normalised words, each part in order and without repeats."""

    name: str
    answers: Sequence[str]
    support: Sequence[str] = ()  # allowed guesses that are never answers
    skipped: Sequence[str] = ()  # entries that were not words
    alphabet: Alphabet = Alphabet()
    weights: Mapping[str, int] | None = None  # a bundled list's own
    has_counts: bool = False  # whether its file has numbers beside the words


def fingerprint(words: Sequence[str]) -> str:
    """A name for the content of a sorted list."""
    return hashlib.sha256("\n".join(words).encode()).hexdigest()
