"""Checks a certificate of optimality. It shares no code with the search, and trusts nothing that the search says.

Read `certificate`, `rules`, `tree`, `positions` and `floors` in that order, beside docs/certificates.md.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import user_path
from .certificate import Claim, FalseProof, read_certificate

__all__ = ["Claim", "FalseProof", "check"]


def check(file: str | Path, game: Any = None, on_progress: Callable[[float], None] | None = None) -> Claim:
    """The claim that the certificate proves. `game`, from `load_game`, must be the one that it is for.

    Raises FalseProof if it does not hold, and InputError if it cannot be read. Progress goes from 0 to 1.
    """
    claim, proofs = read_certificate(user_path(file))
    try:
        if game is not None:
            _require_same_game(claim, game)

        from .floors import check_proofs  # Numba is slow to load, so a refusal comes first
        from .rules import game_of
        from .tree import check_tree

        rules = game_of(claim)
        check_tree(claim, rules)
        check_proofs(claim, rules, proofs, on_progress or (lambda _: None))
    except FalseProof as fault:
        raise FalseProof(f"{file} is refused: {fault}.") from None
    return claim


def _require_same_game(claim: Claim, game: Any) -> None:
    lists = {"opening": game.opening, "answers": game.answers, "guesses": game.guesses}
    lists["weights"] = game.weights or [1] * len(game.answers)
    wanted = vars(game.rules) | {name: list(items) for name, items in lists.items()}
    if others := [name.replace("_", " ") for name, value in wanted.items() if getattr(claim, name) != value]:
        raise FalseProof(f"it is for another game, which differs in its {' and '.join(others)}")
