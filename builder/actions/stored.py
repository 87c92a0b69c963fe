"""Work on stored trees that needs no search: verify, export, import and remove."""

import logging
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ... import InputError, user_path
from ...db import DamagedStrategy, Location, Reader, Stored, Strategy, database_path, key_of
from ...db.misses import require_strategy
from ...dictionaries import read_text
from ...games import Game, replay
from ...games.formats import read_tree, write_tree
from ...games.proofs import attach_claims

_log = logging.getLogger(__name__)


def verify(game: Game, db: Location = None) -> Strategy:
    """Replay every answer by the plain rules, and check each node and the stored figures against it."""
    stored = require_strategy(game, db)
    try:
        return check_figures(game, stored).strategy
    except InputError as fault:
        raise InputError(f"The stored tree is faulty: {fault}. Remove it and build it again.") from None


def check_figures(game: Game, stored: Stored) -> Stored:
    """Raises InputError unless the tree plays as it is stored."""
    replayed, figures = replay(stored.tree.paths(), game)
    stored_nodes, true_nodes = (
        [
            (history, node.guess, node.answers, node.cost, node.lost, node.late, node.weight, node.lost_weight)
            for history, node in tree.walk()
        ]
        for tree in (stored.tree, replayed)
    )
    # A tree that was free to choose its opener answers for that opener too.
    owner = game if stored.strategy.fixed_opener else replace(game, opener=None)
    true_strategy = Strategy.of(owner, replayed.guess, figures)._replace(name=stored.strategy.name)
    if stored_nodes != true_nodes or true_strategy != stored.strategy.without_proofs():
        raise InputError("its figures do not match a replay")
    return stored


def export_tree(game: Game, db: Location = None, form: str = "paths") -> str:
    return write_tree(require_strategy(game, db).tree, game.rules, form)


def import_tree(
    game: Game, file: str | Path, db: Location = None, form: str | None = None, encoding: str | None = None
) -> Strategy:
    """Verify a tree file and store it unless one as good is there. Return what is now stored."""
    text = read_text(user_path(file), encoding)
    try:
        root, figures = read_tree(text, game, form)
    except InputError as fault:
        raise InputError(f"{file} is not a strategy for this game: {fault}.") from None

    from ...db.writer import Writer

    offered = Strategy.of(game, root.guess, figures)
    attach_claims(root, game.rules, offered.verdict)
    kept = Writer(database_path(db)).store(game, Stored(offered, root))
    if kept.rank < offered.rank:
        _log.info("The file's tree scores %d; a better one stays stored.", offered.score)
    if (answering := require_strategy(game, db).strategy).rank < kept.rank:
        _log.info("A better tree, which scores %d, goes on answering for this game.", answering.score)
    return kept


def remove(game: Game, db: Location = None) -> Strategy | None:
    """Delete a game's strategy and any unfinished search. Return the strategy, if it had a sound one."""
    path, key, strategy = database_path(db), key_of(game), None
    with Reader.open(path) as reader, suppress(DamagedStrategy):
        if not reader.holds(key):
            raise InputError(f"{path} has no strategy for this game. `guesstree list` shows what it has.")
        strategy = reader.strategy(key)

    from ...db.writer import Writer

    Writer(path).remove(key)
    return strategy
