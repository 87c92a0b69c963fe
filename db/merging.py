"""What to keep when a tree is offered for a game that has one."""

import logging
from contextlib import suppress

from .. import InputError
from ..games import Game, replay
from ..games.proofs import attach_claims, claims_in_common
from ..ledger import Contradiction
from .files import DamagedStrategy
from .reader import Reader
from .strategy import Stored, Strategy, key_of

_log = logging.getLogger(__name__)


def held_tree(reader: Reader, game: Game) -> Stored | None:
    """The game's stored tree. Of a damaged one, the guesses are kept if they still play."""
    key = key_of(game)
    try:
        strategy = reader.strategy(key)
        return Stored(strategy, reader.tree(strategy)) if strategy else None
    except DamagedStrategy:
        _log.warning("The stored strategy for this game has changed on disk, so its claims are dropped.")
    with suppress(InputError):
        if guesses := reader.bare_tree(key):
            root, figures = replay(guesses.paths(), game)
            return without_proofs(Stored(Strategy.of(game, root.guess, figures), root))
    return None


def without_proofs(stored: Stored) -> Stored:
    strategy = stored.strategy.without_proofs()
    attach_claims(stored.tree, strategy.rules, strategy.verdict)
    return Stored(strategy, stored.tree)


def merge(held: Stored, offered: Stored) -> tuple[Stored, bool]:
    """The better tree with all that is proved beside either, and whether their claims agreed."""
    try:
        return _merge(held, offered), True
    except Contradiction as contradiction:
        _log.warning("%s The better tree is kept, and the claim is dropped.", contradiction)
        return without_proofs(offered if offered.strategy.rank < held.strategy.rank else held), False


def _merge(held: Stored, offered: Stored) -> Stored:
    kept, other = (offered, held) if offered.strategy.rank < held.strategy.rank else (held, offered)
    verdict = kept.strategy.verdict.informed_by(other.strategy.verdict, kept.strategy.opener == other.strategy.opener)
    attach_claims(kept.tree, kept.strategy.rules, verdict, claims_in_common(kept.tree, other.tree))
    return Stored(kept.strategy.with_verdict(verdict), kept.tree)
