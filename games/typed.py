"""Feedback and turns as people type them."""

import re
from collections.abc import Iterable, Sequence

from .. import InputError
from .game import Game, texts
from .variant import Feedback, Turn

_DECORATION = re.compile(r"[\s,;\[\]()'\"‘’“”\ufe0e\ufe0f\u200b\u200d]")
_SQUARES = "[⬛⬜◼◻🟨🟦🟩🟧][⬛⬜◼◻🟨🟦🟩🟧\ufe0e\ufe0f]*"
_SQUARE_BY_NAME = {"black": "⬛", "white": "⬜", "yellow": "🟨", "green": "🟩", "blue": "🟦", "orange": "🟧"}
_SHORTCODE = rf":(?:large_)?({'|'.join(_SQUARE_BY_NAME)})_(?:large_|medium_)?square:"
_SCORE = r"[^\w=]*(?:\d+|[Xx])/\d+[^\w=]*"
_LINK_OR_TAG = r"#\w+|\S+://\S*|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:/\S*)?"


def parse_feedback(game: Game, guess: str, typed: str) -> Feedback:
    return game.rules.variant.read_feedback(game.rules.spelled_tiles(guess), _marks(typed), typed)


def _marks(typed: str) -> str:
    return _DECORATION.sub("", _with_squares(typed)).lower()


def _with_squares(typed: str) -> str:
    """Text that is copied from a chat has names such as `:large_green_square:` in their place."""
    return re.sub(_SHORTCODE, lambda code: _SQUARE_BY_NAME[code[1]], typed) if ":" in typed else typed


def as_turns(game: Game, typed: Iterable[tuple[str, str]]) -> list[Turn]:
    """Pairs of a guess and its feedback."""
    turns = []
    for pair in typed if isinstance(typed, Iterable) else [typed]:
        if len(parts := texts(pair, "A turn's guess and feedback")) != 2:
            raise InputError(f"A turn is a guess and its feedback, not {len(parts)} strings.")
        turns.append(Turn(word := game.word(parts[0]), parse_feedback(game, word, parts[1])))
    return turns


def parse_turns(game: Game, typed: Sequence[str]) -> list[Turn]:
    """Guesses and their feedback, alternately. A shell may have split one feedback into several items."""
    pairs, last_word = _paired(game, typed)
    if last_word:
        raise InputError(f"The guess {last_word} has no feedback after it.")
    return as_turns(game, pairs)


def _paired(game: Game, typed: Sequence[str]) -> tuple[list[tuple[str, str]], str | None]:
    """Each guess with its feedback, and any last word that has none."""
    pairs, position = [], 0
    while position + 1 < len(typed):
        end = _feedback_end(game, typed, position + 1)
        pairs.append((typed[position], " ".join(typed[position + 1 : end])))
        position = end
    return pairs, game.word(typed[position]) if position < len(typed) else None


def _feedback_end(game: Game, typed: Sequence[str], start: int) -> int:
    """Feedback goes on to its closing bracket, past a trailing comma, or while it comes a mark at a time."""
    end = start + 1
    while end < len(typed):
        bracketed = typed[start].startswith("[") and not typed[end - 1].endswith("]")
        single = all(len(_marks(item)) == 1 for item in (typed[end - 1], typed[end]))
        guess = game.rules.tiles(game.word(typed[start - 1]))
        room = game.rules.variant.takes_another_mark(guess, end - start, typed[end])
        if not (bracketed or typed[end - 1].endswith(",") or (single and room)):
            break
        end += 1
    return end


def is_feedback(game: Game, guess: str, typed: str) -> bool:
    try:
        parse_feedback(game, guess, typed)
    except InputError:
        return False
    return True


def parse_played(game: Game, typed: Sequence[str]) -> list[str]:
    """A game's guesses with its secret last. Any feedback or share grid among them must agree with them."""
    return _played_in_turns(game, typed) if _has_turns(game, typed) else _played_beside_a_grid(game, typed)


def _has_turns(game: Game, typed: Sequence[str]) -> bool:
    """Whether the first guess has feedback after it. Some words could be feedback too, and count as words."""
    if len(typed) < 2 or game.allowed.issuperset(map(game.spelling, typed)):
        return False
    try:
        as_turns(game, [(typed[0], " ".join(typed[1 : _feedback_end(game, typed, 1)]))])
    except InputError:
        return False
    return True


def _played_in_turns(game: Game, typed: Sequence[str]) -> list[str]:
    """The secret is the guess that wins, or else a last word with no feedback."""
    pairs, secret = _paired(game, typed)
    turns = as_turns(game, pairs)
    words = [turn.guess for turn in turns]
    if secret:
        words.append(secret)
    elif turns[-1].feedback != game.rules.winning(words[-1]):
        raise InputError("No turn wins, so the secret is not known. Add it after the last feedback.")
    for number, (guess, feedback) in enumerate(turns, 1):
        if feedback != (earned := game.rules.feedback(guess, words[-1])):
            raise InputError(f"Turn {number} has {feedback}, but {guess} against {words[-1]} earns {earned}.")
    return words


def _played_beside_a_grid(game: Game, typed: Sequence[str]) -> list[str]:
    text = _with_squares(" ".join(typed))
    grid = re.findall(_SQUARES, text)
    items = re.sub(_SQUARES, " ", text).replace(",", " ").split()
    if not grid:
        return list(map(game.word, items))
    is_won = set(_marks(grid[-1])) <= set("🟩🟧")
    needed = len(grid) if is_won else len(grid) + 1
    words = list(map(game.word, _without_heading(game, items, needed)))
    if not words:
        raise InputError("A share grid has no letters in it. Give the guesses too, with the secret last.")
    if len(words) != needed and words[needed - 1 :] != words[-1:] * 2:
        raise InputError(f"The grid needs {needed} words, the secret last, but there are {len(words)}.")
    for number, (guess, squares) in enumerate(zip(words, grid, strict=False), 1):
        row = parse_feedback(game, guess, squares)
        if row != (earned := game.rules.feedback(guess, words[-1])):
            raise InputError(f"Row {number} of the grid is {row}, but {guess} against {words[-1]} earns {earned}.")
    return words


def _without_heading(game: Game, items: list[str], needed: int) -> list[str]:
    """A heading is any words up to a score such as `3/6`. The guesses come before the heading, or after the score."""

    def could_be_guess(item: str) -> bool:
        word = game.spelling(item)
        return game.alphabet.is_word(word) and game.length in (None, game.rules.length_of(word))

    items = [item for item in items if item in game.allowed or not re.fullmatch(_LINK_OR_TAG, item)]
    score = next((index for index, item in enumerate(items) if re.fullmatch(_SCORE, item)), None)
    if score is None:
        return items
    before, after = items[:score], list(filter(could_be_guess, items[score + 1 :]))
    if len(after) >= needed:
        return after
    while before and not could_be_guess(before[-1]):
        before.pop()
    return [*before, *after][:needed]
