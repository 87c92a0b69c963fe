"""What a search in the middle of a game gives back."""

from collections.abc import Sequence
from typing import NamedTuple

from ..games.tree import Path
from ..ledger import Claim


class Play(NamedTuple):
    paths: Sequence[Path]
    claim: Claim  # among the trees with its first guess


class Plays(NamedTuple):
    ranked: list[Play]  # best first
    overall: Claim  # for the best, among all trees
    is_final: bool  # whether they are proved to be the best, in that order
