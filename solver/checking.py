"""Looking over the turns that a person has entered, for the turn at which a slip shows."""

from collections.abc import Iterable
from typing import NamedTuple

from .. import InputError
from ..games import Game, Turn
from ..games.slips import intended_word
from ..games.typed import as_turns
from .advice import solved
from .situations import situation_after


class CheckedTurn(NamedTuple):
    guess: str
    feedback: str
    remaining: int | None = None  # listed answers that fit after it
    warning: str = ""
    is_fatal: bool = False  # no advice can follow until it is mended
    suggestion: str | None = None  # a listed word that the guess may be a slip for
    won: bool = False


def check_turns(game: Game, typed: Iterable[tuple[str, str]]) -> list[CheckedTurn]:
    """One for each turn. Those after a fatal one come back as they are."""
    checked: list[CheckedTurn] = []
    for pair in typed:
        if any(each.is_fatal for each in checked):
            checked.append(CheckedTurn(*pair))
            continue
        try:
            checked.append(_check(game, checked, *as_turns(game, [pair])))
        except InputError as error:
            checked.append(CheckedTurn(*pair, warning=str(error), is_fatal=True))
    return checked


def _check(game: Game, earlier: list[CheckedTurn], turn: Turn) -> CheckedTurn:
    history = [*(Turn(*each[:2]) for each in earlier), turn]
    if earlier and earlier[-1].won:
        return CheckedTurn(*turn, warning="The turn before this one won the game.", is_fatal=True)
    warnings = []
    suggestion = None
    if turn.guess not in game.allowed:
        suggestion = intended_word(game, turn.guess)
        warnings.append(f"{turn.guess} is not in this game's word list. Check its spelling.")
    elif reason := game.rules.breach(turn.guess, history[:-1]):
        warnings.append(f"{turn.guess} breaks {game.rules.mode} mode: {reason}. Check it, and the feedback before it.")
    try:
        if solved(game, history):
            return CheckedTurn(*turn, 0, " ".join(warnings), suggestion=suggestion, won=True)
        situation = situation_after(game, history)
    except InputError:
        warnings.append("No word fits this. Check the feedback here and in earlier turns.")
        return CheckedTurn(*turn, 0, " ".join(warnings), is_fatal=True, suggestion=suggestion)
    if not situation.listed and (not earlier or earlier[-1].remaining):
        warnings.append("No listed answer fits this. Check the feedback so far; or the secret is a rare word.")
    remaining = len(situation.answers) if situation.listed else 0
    return CheckedTurn(*turn, remaining, " ".join(warnings), suggestion=suggestion)
