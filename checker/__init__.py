"""Checks a certificate of optimality. It shares no code with the search, and trusts nothing that the search says.

Beside docs/certificates.md, read `claim`, `certificate`, `goals`, `rules`, `tree`, `positions`, `groups` and `floors`.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from .. import user_path
from .certificate import read_certificate
from .claim import Claim, FalseProof
from .goals import check_outline, goals_of

__all__ = ["Claim", "FalseProof", "check"]


def check(file: str | Path, game: Any = None, on_progress: Callable[[float], None] | None = None) -> Claim:
    """The claim that the certificate proves. `game`, from `load_game`, must be the one that it is for.

    Raises FalseProof if it does not hold, and InputError if it cannot be read. Progress goes from 0 to 1.
    """
    claim, proofs = read_certificate(user_path(file))

    def report(proofs_done: int, share: float) -> None:
        if on_progress:
            on_progress((proofs_done + share) / len(proofs))

    try:
        if game is not None:
            _require_same_game(claim, game)
        goals = goals_of(claim)
        for goal, proof in zip(goals, proofs, strict=True):
            check_outline(claim, goal, proof)

        from .floors import check_proof  # Numba is slow to load, so a refusal comes first
        from .rules import game_of
        from .tree import check_tree

        rules = game_of(claim)
        check_tree(claim, rules)
        for done, (goal, proof) in enumerate(zip(goals, proofs, strict=True)):
            check_proof(claim, rules, goal, proof, partial(report, done))
    except FalseProof as fault:
        raise FalseProof(f"{file} is refused: {fault}.") from None
    return claim


def _require_same_game(claim: Claim, game: Any) -> None:
    lists = {"opening": game.opening, "answers": game.answers, "guesses": game.guesses}
    lists["weights"] = game.weights or [1] * len(game.answers)
    wanted = vars(game.rules) | {name: list(items) for name, items in lists.items()}
    if others := [name.replace("_", " ") for name, value in wanted.items() if getattr(claim, name) != value]:
        raise FalseProof(f"it is for another game, which differs in its {' and '.join(others)}")
