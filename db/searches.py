"""Unfinished searches. Each has a record that names its game, so that it needs neither a tree nor the user's files.

A search's key is its strategy's, and then any task. A stage of it has the same key, a space and its name.
"""

from typing import NamedTuple, TypeAlias

from ..dictionaries import Alphabet
from ..games.game import Game
from ..games.rules import Rules
from ..ledger.seals import seal, unseal
from .reader import Reader
from .strategy import key_of

Records: TypeAlias = dict[str, dict[str, bytes]]  # by stage, and then by name

BUILD, BEST_OPENERS, EVERY_OPENER = "", "/top", "/all"
TASK_NAMES = {BUILD: "build", BEST_OPENERS: "openers", EVERY_OPENER: "openers"}
_ABOUT = "about"


class Saved(NamedTuple):
    key: str  # of its strategy
    task: str
    game: Game | None  # unless its record is missing or damaged
    is_finished: bool  # a ranking of every opener is kept, since it may have taken days


def stage_key(key: str, stage: str) -> str:
    return f"{key} {stage}".strip()


def about(game: Game, task: str, is_finished: bool) -> Records:
    fields = [vars(game.rules), game.answers, game.guesses, game.opening, game.name, game.weights, is_finished]
    return {_ABOUT: {_ABOUT: seal(key_of(game) + task, _ABOUT, fields)}}


def saved_records(reader: Reader, key: str) -> Records:
    stages = (each.partition(" ") for each in reader.progress_keys())
    return {
        stage: reader.progress(stage_key(key, stage)) for start, _, stage in stages if start == key and stage != _ABOUT
    }


def saved_searches(reader: Reader, start: str = "") -> list[Saved]:
    """Those whose keys start so."""
    found = []
    for key in dict.fromkeys(each.partition(" ")[0] for each in reader.progress_keys() if each.startswith(start)):
        game, is_finished, (strategy, slash, task) = None, False, key.partition("/")
        if unsealed := unseal(key, _ABOUT, reader.progress(stage_key(key, _ABOUT)).get(_ABOUT)):
            rules, answers, guesses, opening, name, weights, is_finished = unsealed.fields
            opener, *follow_ups = opening or [None]
            words, alphabet = (tuple(answers), tuple(guesses)), Alphabet.of(guesses)
            game = Game(Rules(**rules), *words, opener, name, alphabet, weights and tuple(weights), tuple(follow_ups))
        found.append(Saved(strategy, slash + task, game, is_finished))
    return [each for each in found if each.task in TASK_NAMES]
