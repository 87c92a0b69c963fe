"""How common an English word is, by SCOWL's size levels: 10 is the commonest, and 70 the rarest that is bundled."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from .. import InputError

LEVELS = 10, 20, 35, 40, 50, 55, 60, 70
UNKNOWN = 100
PLAUSIBLE = 2  # as a likelihood

_FILE = Path(__file__).parent / "data" / "commonness.txt"  # a line for each length and level, which it starts with
_COMMON_WEIGHTS = {35: 16, 50: 4, UNKNOWN: 1}  # by the highest level that each is for
_LIKELIHOODS = {35: 128, 50: 64, 60: 16, 70: 4, UNKNOWN: 1}
_LEAST_KNOWN = 0.2  # of an English list's words


@cache
def _lines() -> list[str]:
    return _FILE.read_text("utf-8").splitlines()


@cache
def _levels(length: int) -> dict[str, int]:
    rows = (line.split() for line in _lines() if line.startswith(f"{length} "))
    return {word: int(level) for _, level, *words in rows for word in words}


def level_of(word: str) -> int:
    return _levels(len(word)).get(word, UNKNOWN)


def is_inflected(word: str) -> bool:
    """Whether it is the regular plural or past tense of a known word. The daily game avoids these."""
    stems = []
    if word.endswith("s") and not word.endswith("ss"):
        stems.append(word[:-1])
        if word.endswith("es"):
            stems.append(word[:-2])
        if word.endswith("ies"):
            stems.append(f"{word[:-3]}y")
    elif word.endswith("ed"):
        stems += word[:-1], word[:-2]
        if word.endswith("ied"):
            stems.append(f"{word[:-3]}y")
        if word[-3:-2] == word[-4:-3]:
            stems.append(word[:-3])
    return any(level_of(stem) < UNKNOWN for stem in stems if stem)


def _by_level(figures: dict[int, int], word: str) -> int:
    return next(figure for highest, figure in figures.items() if level_of(word) <= highest)


def common_weights(words: Sequence[str], name: str) -> list[int]:
    if sum(level_of(word) < UNKNOWN for word in words) < _LEAST_KNOWN * len(words):
        raise InputError(f"--common is for English, and knows few of the words of {name}. Use --weights instead.")
    return [_by_level(_COMMON_WEIGHTS, word) for word in words]


def likelihoods(words: Iterable[str]) -> dict[str, int]:
    """For words that a list allows, but does not name as answers: how likely each is to be the secret after all."""
    return {word: max(1, _by_level(_LIKELIHOODS, word) // (32 if is_inflected(word) else 1)) for word in words}
