"""Checks a certificate of optimality. It shares no code with the search, and trusts nothing that the search says.

Read `certificate`, `rules`, `tree`, `positions` and `floors` in that order, beside docs/certificates.md.
"""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .. import user_path
from .certificate import FalseProof, Header, read_certificate

__all__ = ["FalseProof", "Proved", "check"]


class Proved(NamedTuple):
    """No strategy for this game that starts with `opening` is better than one with these figures."""

    name: str  # only a label
    game: str
    mode: str
    max_guesses: int
    objective: str
    fold: str
    opening: list[str]
    answers: int
    guesses: int
    weight: int
    answers_id: str
    guesses_id: str
    weights_id: str  # empty if every weight is 1
    opener: str
    score: int
    lost: int
    worst: int
    positions: int

    @classmethod
    def of(cls, it: Header) -> "Proved":
        weights = _fingerprint(list(map(str, it.weights))) if max(it.weights) > 1 else ""
        lists = len(it.answers), len(it.guesses), sum(it.weights), _fingerprint(it.answers), _fingerprint(it.guesses)
        return cls(*it[:7], *lists, weights, it.paths[0][0], it.score, it.lost, it.worst, sum(it.positions))

    @property
    def mean(self) -> float:
        return self.score / self.weight


def _fingerprint(words: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(words).encode(errors="surrogatepass")).hexdigest()


def check(file: str | Path, game: Any = None, on_progress: Callable[[float], None] | None = None) -> Proved:
    """What the certificate proves. `game`, from `load_game`, must be the one that it is for.

    Raises FalseProof if it does not hold, and InputError if it cannot be read. Progress goes from 0 to 1.
    """
    header, proofs = read_certificate(user_path(file))
    try:
        if game is not None:
            _require_same_game(header, game)

        from .floors import check_proofs  # Numba is slow to load, so a refusal comes first
        from .rules import game_of
        from .tree import check_tree

        rules = game_of(header)
        check_tree(header, rules)
        check_proofs(header, rules, proofs, on_progress or (lambda _: None))
    except FalseProof as fault:
        raise FalseProof(f"{file} is refused: {fault}.") from None
    return Proved.of(header)


def _require_same_game(header: Header, game: Any) -> None:
    lists = {"opening": game.opening, "answers": game.answers, "guesses": game.guesses}
    lists["weights"] = game.weights or [1] * len(game.answers)
    wanted = vars(game.rules) | {name: list(items) for name, items in lists.items()}
    if others := [name.replace("_", " ") for name, value in wanted.items() if getattr(header, name) != value]:
        raise FalseProof(f"it is for another game, which differs in its {' and '.join(others)}")
