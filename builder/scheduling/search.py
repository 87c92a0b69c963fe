"""One search, from words to words: a problem, its ledger, its objective's stages, and their results."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...games.tree import Path
from ...jit.pointers import Array
from ...ledger import Claim, Tariff, Verdict
from ...ledger.book import Ledger
from ...ledger.entries import Outline
from ...ledger.plans import paths_of, plan_of
from ...ledger.positions import Position
from ..tables.problem import Problem
from ..workers.alarm import Alarm
from ..workers.crew import Crew
from .scheduler import Scheduler
from .stages import STAGES
from .tasks import Desk
from .tuning import settings


class Solution(NamedTuple):
    """An opener's best tree, and the claim for it among the trees with that opener."""

    opener: str
    paths: list[Path]  # none if the tree has been forgotten
    outline: Outline
    claim: Claim


class Outcome(NamedTuple):
    solutions: list[Solution]  # best first
    verdict: Verdict  # on the best
    is_final: bool  # whether they are proved to be the best, in that order
    parts: list[tuple[Position, Claim]]  # of the best


class Search:
    """For the `wanted` best openers, or for the best tree with an `opening`, with `turns` left before the limit.

    Of a ranking too long to keep all its trees, only the first is sure to be found in the time.
    """

    def __init__(
        self,
        problem: Problem,
        turns: int,
        opening: Sequence[str] = (),
        wanted: int = 1,
        tariff: Tariff | None = None,
        needs_every_tree: bool = False,
    ) -> None:
        self.problem = problem
        self.ledger = Ledger(problem, tariff or problem.rules.tariff, turns, problem.index_of(opening))
        self._desk = Desk(problem, self.ledger, *settings.get())
        wanted = 1 if opening else min(wanted, len(problem.words))
        trees_needed = wanted if needs_every_tree or wanted <= self._desk.room.trees else 1
        self.stages = STAGES[problem.rules.objective](self.ledger, wanted, trees_needed)

    def lend(self, trees: Sequence[Sequence[Path]]) -> None:
        """The result will be no worse than any of them."""
        self.stages.lend([plan_of(map(self.problem.index_of, paths)) for paths in trees])

    def run(
        self, crew: Crew, alarm: Alarm, watch: Callable[[], None] = lambda: None, is_punctual: bool = False
    ) -> None:
        Scheduler(self._desk, self.stages, crew, alarm, is_punctual).run(watch)

    def seconds_to_a_proof(self) -> float | None:
        """A rough figure, once a sweep has ruled some openers out."""
        seconds = 0.0
        for stage in self.stages.open():
            if not stage.is_for_a_bound:
                sweep = self._desk.sweeps.get(stage.question.start)
                if not (sweep and (tries := sweep.pace.at_the_cutoff).settled):
                    return None
                each = tries.seconds / tries.settled
                seconds += each * stage.question.openers_left() / self._desk.jobs
        return seconds or None

    def opener_floors(self) -> Array:
        """For each word, a figure that rises whenever any of its floors does."""
        floors = np.zeros(len(self.problem.words), np.uint64)
        for start in self.ledger.starts.values():
            floors += self.ledger.fork(start).floors.astype(np.uint64)
        return floors

    def outcome(self) -> Outcome:
        words, solutions = self.problem.words, []
        for start, move, claim in self.stages.leaders():
            paths = [] if move.outline else paths_of(start.plan_of(move), words)
            solutions.append(Solution(words[move.guess], list(paths), self.ledger.outline_of(start, move), claim))
        return Outcome(solutions, self.stages.verdict(), self.stages.is_final(), self.stages.part_claims())
