"""Work on stored trees that needs no search: verify, export, import and remove."""

import logging
from pathlib import Path

from .. import InputError
from ..db import Location, Reader, Strategy, database_path, key_of, require_strategy
from ..dictionaries import read_text
from ..games import Game, replay
from ..games.formats import read_tree, write_tree


def verify(game: Game, db: Location = None) -> Strategy:
    """Replay every answer by the plain rules, and check each node and the stored figures against it."""
    strategy, stored = require_strategy(game, db)
    try:
        replayed, figures = replay(stored.paths(), game)
    except InputError as fault:
        raise InputError(f"The stored tree is faulty: {fault}. Remove it and build it again.") from None
    stored_nodes, true_nodes = (
        [(history, node.guess, node.answers, node.cost) for history, node in tree.walk()] for tree in (stored, replayed)
    )
    claims = strategy.opener, strategy.answers, strategy.score, strategy.lost, strategy.worst
    sound_bound = strategy.lower_bound == figures.score if strategy.optimal else strategy.lower_bound <= figures.score
    if stored_nodes != true_nodes or claims != (replayed.guess, *figures[:4]) or not sound_bound:
        raise InputError("The stored figures do not match a replay of the tree. Remove it and build it again.")
    return strategy


def export_tree(game: Game, db: Location = None, form: str = "paths") -> str:
    return write_tree(require_strategy(game, db).tree, game.rules, form)


def import_tree(
    game: Game, file: str | Path, db: Location = None, form: str | None = None, encoding: str | None = None
) -> Strategy:
    """Verify a tree file and store it unless one as good is there. Return what is now stored."""
    text = read_text(Path(file), encoding)
    try:
        root, figures = read_tree(text, game, form)
    except InputError as fault:
        raise InputError(f"{file} is not a strategy for this game: {fault}.") from None

    from ..db.writer import Writer

    all_but_one_take_two = 2 * figures.answers - 1
    offered = Strategy.of(game, root.guess, figures, all_but_one_take_two, optimal=False)
    kept = Writer(database_path(db)).store(game, offered, root)
    if kept.rank < offered.rank:
        logging.getLogger(__name__).info("The file's tree scores %d; a better one stays stored.", offered.score)
    return kept


def remove(game: Game, db: Location = None) -> Strategy | None:
    """Delete a game's strategy and any unfinished search. Return the strategy, if it had one yet."""
    path, key = database_path(db), key_of(game)
    with Reader.open(path) as reader:
        strategy = reader.strategy(key)
        if not strategy and not reader.progress(key):
            raise InputError(f"{path} has no strategy for this game. `guesstree list` shows what it has.")

    from ..db.writer import Writer

    Writer(path).remove(key)
    return strategy
