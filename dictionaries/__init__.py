"""Word lists: the bundled ones, and reading and fingerprinting any other."""

from .alphabets import TILES, Alphabet
from .lists import BUNDLED, load_words
from .text import read_text
from .words import LONGEST_WORD, MOST_WORDS, WordList, fingerprint

__all__ = [
    "BUNDLED",
    "LONGEST_WORD",
    "MOST_WORDS",
    "TILES",
    "Alphabet",
    "WordList",
    "fingerprint",
    "load_words",
    "read_text",
]
