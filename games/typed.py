"""Feedback and turns as people type them."""

import re
from collections.abc import Iterable, Sequence

from .. import InputError, quoted
from .game import Game
from .rules import Feedback, Turn
from .wordle import GREEN, GREY, YELLOW

# The orange and blue squares are the high-contrast green and yellow.
_TILES = {
    mark: tile for tile, marks in ((GREY, "b-._x0⬛⬜◼◻"), (YELLOW, "y1🟨🟦"), (GREEN, "g2🟩🟧")) for mark in marks
}
# Phones and editors turn runs of hyphens and full stops into these.
_JOINED = str.maketrans({"—": "--", "…": "..."})
_DECORATION = re.compile(r"[\s,;\[\]()'\"‘’“”\ufe0e\ufe0f\u200b\u200d]")
_DISTLE_WINS = ("", "[]", "0", "=", "win")


def parse_feedback(game: Game, guess: str, typed: str) -> Feedback:
    marks = _DECORATION.sub("", typed).lower()
    return _tiles(guess, marks, typed) if game.rules.game == "wordle" else _edits(guess, marks, typed)


def _tiles(guess: str, marks: str, typed: str) -> Feedback:
    marks = marks.translate(_JOINED)
    for mark in marks:
        if mark not in _TILES:
            raise InputError(
                f"The feedback {quoted(typed)} for {guess} has {quoted(mark)} in it. "
                "Use g for green, y for yellow and b for grey, or paste the squares."
            )
    if len(marks) != len(guess):
        raise InputError(f"The feedback {quoted(typed)} has {len(marks)} tiles, but {guess} has {len(guess)} letters.")
    return "".join(_TILES[mark] for mark in marks)


def _edits(guess: str, marks: str, typed: str) -> Feedback:
    if typed.replace(" ", "").lower() in _DISTLE_WINS:
        return ""
    if not marks or marks.strip("rtid"):
        raise InputError(f"The feedback {quoted(typed)} for {guess} must be edits: R, T, I and D, or [] for a win.")
    return marks.upper()


def as_turns(game: Game, typed: Iterable[tuple[str, str]]) -> list[Turn]:
    """Pairs of a guess and its feedback."""
    return [Turn(word := game.word(guess), parse_feedback(game, word, feedback)) for guess, feedback in typed]


def parse_turns(game: Game, typed: Sequence[str]) -> list[Turn]:
    """Guesses and their feedback, alternately. A shell may have split one feedback into several items."""
    pairs, position = [], 0
    while position < len(typed):
        if position + 1 == len(typed):
            raise InputError(f"The guess {game.word(typed[position])} has no feedback after it.")
        end = _feedback_end(game, typed, position + 1)
        pairs.append((typed[position], " ".join(typed[position + 1 : end])))
        position = end
    return as_turns(game, pairs)


def _feedback_end(game: Game, typed: Sequence[str], start: int) -> int:
    """Feedback goes on to its closing bracket, past a trailing comma, or while it comes a mark at a time."""
    end = start + 1
    while end < len(typed):
        bracketed = typed[start].startswith("[") and not typed[end - 1].endswith("]")
        single = all(len(_DECORATION.sub("", item)) == 1 for item in (typed[end - 1], typed[end]))
        # A one-letter Distle guess is told from an edit by not being R, T, I or D.
        room = end - start < game.length if game.length else typed[end][:1].upper() in "RTID"
        if not (bracketed or typed[end - 1].endswith(",") or (single and room)):
            break
        end += 1
    return end
