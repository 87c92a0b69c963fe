"""Word lists: the bundled ones, and reading and fingerprinting any other."""

from .lists import BUNDLED, load_words
from .text import read_text
from .words import LONGEST_WORD, MOST_WORDS, WordList, fingerprint, is_word, normalise

__all__ = [
    "BUNDLED",
    "LONGEST_WORD",
    "MOST_WORDS",
    "WordList",
    "fingerprint",
    "is_word",
    "load_words",
    "normalise",
    "read_text",
]
