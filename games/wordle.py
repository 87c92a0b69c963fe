"""Wordle: a colour for each tile, and modes in which hints must be used."""

import re
from collections.abc import Iterable, Sequence

from .. import InputError, quoted
from .variant import Feedback, TiledTurn, Tiles, Turn, Variant

GREEN, YELLOW, GREY = "g", "y", "b"

# The orange and blue squares are the high-contrast green and yellow.
_TILES = {
    mark: tile for tile, marks in ((GREY, "b-._x0⬛⬜◼◻"), (YELLOW, "y1🟨🟦"), (GREEN, "g2🟩🟧")) for mark in marks
}
# Phones and editors turn runs of hyphens and full stops into these.
_JOINED = str.maketrans({"—": "--", "…": "..."})
_LOOKS = {GREEN: ("[{}]", "green"), YELLOW: ("({})", "yellow"), GREY: (" {} ", "white")}


def colours(guess: Tiles, secret: Tiles) -> str:
    """A letter for each tile. Greens use up the secret's letters first, then yellows from the left."""
    spare = [hidden for letter, hidden in zip(guess, secret, strict=True) if letter != hidden]
    tiles = ""
    for letter, hidden in zip(guess, secret, strict=True):
        if letter == hidden:
            tiles += GREEN
        elif letter in spare:
            spare.remove(letter)
            tiles += YELLOW
        else:
            tiles += GREY
    return tiles


def uses_hints(word: Tiles, earlier: Tiles, tiles: str) -> bool:
    """Whether greens stay put, and each revealed letter is reused as often as it was revealed."""
    revealed = []
    for letter, old, tile in zip(word, earlier, tiles, strict=True):
        if tile != GREY:
            revealed.append(old)
            if (tile == GREEN and letter != old) or word.count(old) < revealed.count(old):
                return False
    return True


class Wordle(Variant):
    name = "wordle"
    usual_limit = 6
    usual_length = 5
    modes = ("easy", "hard", "strict")
    course_objective = "score"
    plain_words = 20_000
    feedback_form = "tiles"
    feedback_help = "g green, y yellow, b grey"
    legend = "[A] is in the right place, (A) is elsewhere in the word."

    feedback = staticmethod(colours)

    def winning(self, guess: Tiles) -> Feedback:
        return GREEN * len(guess)

    def allows(self, mode: str, word: Tiles, history: Iterable[TiledTurn]) -> bool:
        if mode == "hard":
            return all(uses_hints(word, *turn) for turn in history)
        return mode == "easy" or all(colours(guess, word) == feedback for guess, feedback in history)

    def breach(self, mode: str, word: Tiles, guess: Tiles, feedback: Feedback) -> str:
        tiles = list(enumerate(zip(word, guess, feedback, strict=True), 1))
        for place, (letter, old, tile) in tiles:
            if tile == GREEN and letter != old:
                return f"letter {place} must be {old}"
        revealed = [old for _, (_, old, tile) in tiles if tile != GREY]
        for old in revealed:
            if word.count(old) < (count := revealed.count(old)):
                return f"it must contain {old}" if count == 1 else f"it must contain {old} {count} times"
        return f"it cannot be the secret, since {''.join(guess)} would have earned {colours(guess, word)}"

    def most_replies(self, guess_length: int, secret_length: int) -> int:
        return int(3**guess_length)

    def shortlist(self, words: str, history: Sequence[Turn]) -> list[str]:
        tiles = [(place, *tile) for turn in history for place, tile in enumerate(zip(*turn, strict=True))]
        present = {letter for _, letter, tile in tiles if tile != GREY}
        absent = "".join({letter for _, letter, _ in tiles} - present)
        greens = {place: re.escape(letter) for place, letter, tile in tiles if tile == GREEN}
        pattern = "".join(greens.get(place, f"[^\n{re.escape(absent)}]") for place in range(len(history[0].guess)))
        found = re.findall(f"\n({pattern})", f"\n{words}")
        for letter in present:
            found = [word for word in found if letter in word]
        return found

    def usual_words(self, lengths: Sequence[int] | None) -> str:
        return "wordle" if list(lengths or [self.usual_length]) == [self.usual_length] else "english"

    def read_feedback(self, guess: Tiles, marks: str, typed: str) -> Feedback:
        word = "".join(guess)
        marks = marks.translate(_JOINED)
        for mark in marks:
            if mark not in _TILES:
                raise InputError(
                    f"The feedback {quoted(typed)} for {word} has {quoted(mark)} in it. "
                    "Use g for green, y for yellow and b for grey, or paste the squares."
                )
        if len(marks) != len(guess):
            raise InputError(
                f"The feedback {quoted(typed)} has {len(marks)} tiles, but {word} has {len(guess)} letters."
            )
        return "".join(_TILES[mark] for mark in marks)

    def takes_another_mark(self, guess: Tiles, marks: int, item: str) -> bool:
        return marks < len(guess)

    def show(self, guess: Tiles, feedback: Feedback) -> list[tuple[str, str | None]]:
        letters = (letter.upper() if len(letter.upper()) == len(letter) else letter for letter in guess)
        looks = (_LOOKS[tile] for tile in feedback)
        return [(frame.format(letter), colour) for letter, (frame, colour) in zip(letters, looks, strict=True)]
