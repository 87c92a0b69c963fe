"""What a word is, and how a list of words is recognised."""

import hashlib
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

LONGEST_WORD = 31  # feedback at two bits a letter fits a machine word
MOST_WORDS = 1_000_000


class WordList(NamedTuple):
    """Normalised words, each part in order and without repeats."""

    name: str
    answers: Sequence[str]
    support: Sequence[str] = ()  # allowed guesses that are never answers
    skipped: int = 0  # entries that were not words


def normalise(text: str) -> str:
    """The one spelling of a word: lower case, with composed accents."""
    # The Turkish capital İ lowers to an i and a spare dot.
    return unicodedata.normalize("NFC", text.lower().replace("i\u0307", "i"))


def is_word(text: str) -> bool:
    """Letters only. Marks that no letter absorbs, such as Hindi's vowel signs, count as letters."""
    return text.isalpha() or (text[:1].isalpha() and all(unicodedata.category(c)[0] in "LM" for c in text))


def fingerprint(words: Sequence[str]) -> str:
    """A name for the content of a sorted list."""
    return hashlib.sha256("\n".join(words).encode()).hexdigest()
