"""A list of words, and how one is recognised."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .alphabets import Alphabet

LONGEST_WORD = 31  # feedback at two bits a letter fits a machine word
MOST_WORDS = 1_000_000

# The files of each bundled list: those of its answers, each with their weight, and any of further guesses.
BUNDLED: dict[str, tuple[dict[str, int], tuple[str, ...]]] = {
    "wordle": ({"wordle-answers": 1}, ("wordle-guesses",)),
    "nyt": ({"wordle-answers": 16, "nyt-common": 4, "nyt-uncommon": 1}, ("nyt-guesses",)),
    "english": ({"english": 1}, ()),
    "spanish": ({"spanish": 1}, ()),
}


class WordList(NamedTuple):
    """Normalised words, each part in order and without repeats."""

    name: str
    answers: Sequence[str]
    support: Sequence[str] = ()  # allowed guesses that are never answers
    alphabet: Alphabet = Alphabet()
    weights: Mapping[str, int] | None = None  # a bundled list's own
    has_counts: bool = False  # whether its file has numbers beside the words


def fingerprint(words: Sequence[str]) -> str:
    """A name for the content of a sorted list."""
    return hashlib.sha256("\n".join(words).encode()).hexdigest()
