"""Why no stored tree answers for a game, where the cause may be a slip."""

import os
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path

from .. import GuesstreeError, InputError, suggestion
from ..dictionaries.tiles import digraphs_among
from ..games import Game
from .files import SHIPPED, WAIT_SECONDS, Location, database_path, default_path
from .finding import stored_tree
from .kin import Edit, Kin, kin_of
from .naming import SHORT_KEY, stored_names
from .reader import Reader
from .strategy import Stored, Strategy


def require_strategy(game: Game, db: Location = None) -> Stored:
    if stored := stored_tree(game, db):
        return stored
    advice = "Run `guesstree build` with the same options."
    raise InputError(" ".join(filter(None, ["No strategy is stored for this game.", why_missed(game, db), advice])))


def why_missed(game: Game, db: Location, unknown: Container[str] = (), wait: float = WAIT_SECONDS) -> str:
    """Sentences on a database that is not there, and on the nearest strategy; empty if there is nothing to say.

    What is `unknown` of the game, by its option's name, is not compared.
    """
    path, sentences = database_path(db), []
    paths = [path, SHIPPED]
    if path != default_path() and not os.path.exists(path):  # noqa: PTH110 (Path.exists may raise)
        sentences.append(f"The database {path} does not exist.{_like_named(path)}")
        paths.append(default_path())
    found = []
    for each in paths:
        with suppress(GuesstreeError), Reader.open(each, wait) as reader:
            found += [(_differences(game, kin, unknown), each, kin.strategy) for kin in kin_of(game, reader)]
    if found:
        differences, holder, strategy = min(found, key=lambda each: len(each[0]))
        place = "" if holder in (path, SHIPPED) else f" in {holder}"
        how = f"which differs: it has {', and '.join(differences)}" if differences else "which is for this game"
        sentences.append(f"The nearest strategy is {_label(strategy, holder)}{place}, {how}.")
    return " ".join(sentences)


def _like_named(path: Path) -> str:
    with suppress(OSError):
        return suggestion(path.name, (each.name for each in path.parent.iterdir() if each.is_file()))
    return ""


def _label(strategy: Strategy, holder: Path) -> str:
    """As --strategy takes it."""
    names = [name for name, key in stored_names(holder).items() if key == strategy.key]
    return names[0] if names else f"{strategy.key[:SHORT_KEY]} ({strategy.name})"


def _differences(game: Game, kin: Kin, unknown: Container[str]) -> list[str]:
    return [text for option, text in _each_difference(game, kin) if option not in unknown]


def _each_difference(game: Game, kin: Kin) -> Iterator[tuple[str, str]]:
    strategy = kin.strategy
    settings = {name: (value, getattr(game.rules, name)) for name, value in vars(strategy.rules).items()}
    its_tiles, our_tiles = settings.pop("long_tiles")
    settings["digraphs"] = ",".join(digraphs_among(its_tiles)), ",".join(digraphs_among(our_tiles))
    if its_tiles != our_tiles and not any(kin.guesses) and not any(settings["digraphs"]):
        yield "tiles", "no --tiles codepoints" if its_tiles else "--tiles codepoints"
    settings["opener"] = ",".join(strategy.opening), ",".join(game.opening)
    for name, (its, ours) in settings.items():
        option = f"--{name.replace('_', '-')}"
        if its != ours and its:
            yield name, f"{option} {its}" + (f", not {ours}" if ours else "")
        elif its != ours:
            yield name, f"no {option}"
    if any(kin.answers):
        yield "words", _changed(kin.answers, "answer", "answers")
    if any(kin.guesses):
        yield "guesses", _changed(kin.guesses, "allowed guess", "allowed guesses")
    if bool(strategy.weights_id) != bool(game.weights_id):
        yield "weights", "weights" if strategy.weights_id else "no weights"
    elif strategy.weights_id != game.weights_id and not any(kin.answers):
        yield "weights", "other weights"


def _changed(edit: Edit, one: str, many: str) -> str:
    counts = (edit.removed, "more"), (edit.added, "fewer")
    return " and ".join(f"{count:,} {way} {one if count == 1 else many}" for count, way in counts if count)
