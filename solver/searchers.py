"""What finds a move off the stored tree: the builder's search or, in a light install, plain one-step play."""

from collections.abc import Sequence
from typing import Protocol

from .installed import has_kernels
from .plays import Plays
from .situations import Situation


class Searcher(Protocol):
    def search(
        self, situation: Situation, seconds: float, jobs: int | None, opening: Sequence[str], wanted: int
    ) -> Plays:
        """For the `wanted` best moves, or the best tree with that opening."""

    def trees_in(self, situation: Situation, seconds: float) -> float:
        """How many rough trees there is time for."""

    def quick_guess(self, situation: Situation) -> str:
        """A good move, from a small and fixed amount of work."""


def searcher() -> Searcher:
    if has_kernels():
        from . import live

        return live

    from . import light

    return light
