"""The word that a person most likely meant, when what they typed is not in the list."""

import unicodedata
from collections.abc import Iterable

from ..dictionaries.commonness import level_of
from .edits import edit_distance
from .game import Game

_MOST_EDITS = 2


def intended_word(game: Game, typed: str, words: Iterable[str] | None = None) -> str | None:
    """Of `words`, by default the allowed guesses. Accents aside, it is at most two edits from the typed word."""
    plain = without_accents(typed)
    most_edits = min(_MOST_EDITS, len(plain) // 2)
    letters, answers = set(plain), set(game.answers)

    def preference(word: str) -> tuple[object, ...]:
        is_swap = sorted(without_accents(word)) == sorted(plain)
        return distances[word], not is_swap, word not in answers, level_of(word), word[0] != typed[:1], word

    distances: dict[str, int] = {}
    for word in game.guesses if words is None else words:
        other = without_accents(word)
        may_be_near = abs(len(other) - len(plain)) <= most_edits and len(letters.difference(other)) <= most_edits
        if may_be_near and (distance := edit_distance(plain, other)) <= most_edits:
            distances[word] = distance
    return min(distances, key=preference, default=None)


def without_accents(word: str) -> str:
    if word.isascii():
        return word
    return "".join(each for each in unicodedata.normalize("NFD", word) if not unicodedata.combining(each))
