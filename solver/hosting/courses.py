"""How the courses' engines lay out their files, read their word lists and draw their secrets."""

import logging
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ... import InputError, user_path
from ...dictionaries import read_text
from ...dictionaries.layouts import SUPPORT
from ...dictionaries.lists import encoding_for, is_bundled
from ...games import Game

_DROPPED = frozenset("' /-.")  # COSC343's engine drops a line that has one of these
# For sorting: an acute accent comes before the others, and a ligature after its first letter's accents.
_FRENCH_ORDER = str.maketrans({"\N{COMBINING ACUTE ACCENT}": "\0", "Æ": "A\uffff", "Œ": "O\uffff"})

_log = logging.getLogger(__name__)


class Course(NamedTuple):
    class_name: str
    agent_file: str  # what a student hands in
    engine_file: str  # from the folder above that of the word lists


COURSES = {
    "wordle": Course("WordleAgent", "my_agent.py", "wordle.py"),
    "distle": Course("DistlePlayer", "distle_player.py", "src/distle_game.py"),
}


def engine_folder(game: Game) -> Path | None:
    """Where the engine's modules are, if the game's word list is still among the engine's files."""
    if (words := _word_file(game)) is None:
        return None
    engine = words.resolve().parent.parent / COURSES[game.rules.game].engine_file
    return engine.parent if engine.is_file() else None


def as_listed(game: Game) -> list[str]:
    """The allowed words. The engine keeps a file's order and repeats, and an agent's choices may depend on those."""
    listed = [line for line in _lines(game) if line in game.allowed]
    seen = set(listed)
    return listed + [word for word in dict.fromkeys([*game.answers, *game.guesses]) if word not in seen]


def in_french_order(letters: Iterable[str]) -> list[str]:
    """COSC343's engine sorts its letters in that locale, which few machines have."""
    return sorted(letters, key=lambda letter: unicodedata.normalize("NFD", letter).translate(_FRENCH_ORDER))


def cosc343_secrets(game: Game, count: int, seed: int, repeats: bool) -> list[str] | None:
    """What COSC343's engine draws with this seed. None if the game is not one of that engine's."""
    if not (game.origin and game.origin.options.get("cosc343") and game.rules.game == "wordle"):
        return None
    lines = _lines(game) or list(game.answers)
    if SUPPORT in lines:
        lines = lines[: lines.index(SUPPORT)]
    solutions = [line for line in lines if len(line) == game.length and _DROPPED.isdisjoint(line)]
    if game.weights or set(solutions) != set(game.answers):
        _log.info("This game's answers or weights are not the engine's, so the seed gives other secrets than there.")
        return None

    from numpy.random import RandomState

    dice = RandomState(seed % 2**32)
    places = dice.randint(0, len(solutions), size=count) if repeats else dice.permutation(len(solutions))[:count]
    return [solutions[place] for place in places]


def _word_file(game: Game) -> Path | None:
    return user_path(game.origin.words) if game.origin and not is_bundled(game.origin.words) else None


def _lines(game: Game) -> list[str]:
    """Of the game's word file, in the game's spelling; none if there is no file to read again."""
    if not (game.origin and (file := _word_file(game))):
        return []
    options = game.origin.options
    try:
        text = read_text(file, encoding_for(options.get("encoding"), options.get("cosc343", False)))
    except InputError:
        return []
    return game.alphabet.spell(text).split("\n")
