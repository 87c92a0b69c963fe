"""Writing a certificate for a stored, proved strategy."""

import lzma
import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ... import InputError, printable, user_path
from ...db import Location, Strategy
from ...db.misses import require_strategy
from ...games import Game
from ...outputs import replacing
from .running import check_limits


class Certified(NamedTuple):
    strategy: Strategy
    positions: int
    size: int  # of the file, in bytes


def certify(
    game: Game,
    file: str | Path,
    db: Location = None,
    *,
    jobs: int | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> Certified:
    """Write a proof that anyone can check with `guesstree.checker.check`. Progress goes from 0 to 1."""
    from ...checker.claim import MOST_ANSWERS, MOST_PAIRS, Claim, is_checkable

    check_limits(math.inf, jobs)
    strategy, tree = require_strategy(game, db)
    proved = strategy.claim_for(game)
    if not proved.optimal:
        raise InputError(
            f"This game is not proved yet: the best tree scores {strategy.score:,}, and the bound is {proved.bound:,}. "
            "Run `guesstree build` with the same options until it is."
        )
    if not is_checkable(len(game.answers), len(game.guesses)):
        raise InputError(f"A certificate takes {MOST_ANSWERS:,} answers at most, and {MOST_PAIRS:,} times the guesses.")

    from .proving import proofs_of

    with replacing(path := user_path(file), game.files) as stream, lzma.open(stream, "wb", preset=3) as packed:
        proofs = proofs_of(game, strategy, jobs, on_progress or (lambda _: None))
        paths = {each[-1]: list(each) for each in tree.paths()}
        claim = Claim(
            name=printable(game.name),
            **vars(game.rules),
            opening=list(game.opening),
            answers=list(game.answers),
            weights=list(map(game.weight_of, game.answers)),
            guesses=list(game.guesses),
            paths=[paths[answer] for answer in game.answers],
            score=strategy.score,
            lost=strategy.lost,
            worst=strategy.worst,
            positions=[len(proof.floor) for proof in proofs],
        )
        packed.write(f"{claim.as_json()}\n".encode())
        packed.writelines(column.astype("<i8").tobytes() for proof in proofs for column in proof)
    return Certified(strategy, sum(claim.positions), path.stat().st_size)
