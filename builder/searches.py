"""One search: a problem, its ledger and its scheduler, with the results as words."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..db import Stored, Strategy
from ..games import Feedback, Game, Node, Turn, replay
from ..games.proofs import attach_claims
from ..games.tree import FeedbackRule, Path
from ..ledger import UNBOUNDED, Claim, Cost, Verdict
from ..ledger.entries import Ledger, Subgame
from ..ledger.plans import paths_of
from .problem import Problem
from .scheduler import FIRST_WORK, Scheduler
from .tables import stores_cells
from .workers import Crew

_PLAIN_REPLAY = 10  # times the words that the plain rules get through while the kernels load


class Solution(NamedTuple):
    """A complete tree, and the claim for it among the trees with its opener."""

    opener: str
    paths: list[Path]
    claim: Claim


class Outcome(NamedTuple):
    solutions: list[Solution]  # best first
    verdict: Verdict  # on the best
    is_final: bool  # whether they are proved to be the best, in that order
    parts: list[tuple[Subgame, Claim]]  # of the best


class Search:
    """For the `wanted` best openers with their trees, or the best tree for a given opening."""

    def __init__(
        self,
        problem: Problem,
        crew: Crew,
        opening: Sequence[str] = (),
        wanted: int = 1,
        ceiling: Cost = UNBOUNDED,
        first_work: int = FIRST_WORK,
    ) -> None:
        self.problem, self.crew, self.watchers = problem, crew, list[Callable[[], None]]()
        self.ledger = Ledger(problem.setting, problem.index_of(opening), wanted, ceiling)
        self.lent: Sequence[Sequence[Path]] = ()  # trees from elsewhere, taken in once it has one of its own
        self.scheduler = Scheduler(problem, self.ledger, crew, first_work)

    def run(self, *watchers: Callable[[], None], punctual: bool = False) -> None:
        """The watchers are called often, whenever the ledger may be read.

        If it must be `punctual`, the first tree is cut short too, and the rest of it is sketched.
        """
        self.crew.watchers = [*self.watchers, *watchers]
        self.scheduler.run(punctual, self.lent)

    def solutions(self) -> list[Solution]:
        """The leaders' trees, best first."""
        ledger, words = self.ledger, self.problem.words
        return [
            Solution(words[move.guess], list(paths_of(ledger.plan_of(move), words)), ledger.opener_claim(move))
            for move in ledger.leaders
        ]

    def outcome(self) -> Outcome:
        ledger = self.ledger
        return Outcome(self.solutions(), ledger.verdict(), ledger.is_final(), [*ledger.part_claims(ledger.leaders[0])])


def best_tree(game: Game, problem: Problem, outcome: Outcome) -> Stored:
    """Replayed by the plain rules, with the search's claims on its nodes."""
    verdict, paths = outcome.verdict, outcome.solutions[0].paths
    is_large = stores_cells(problem) and len(game.answers) > _PLAIN_REPLAY * game.rules.variant.plain_words
    root, figures = replay(paths, game, _feedback_along(paths, problem) if is_large else None)
    strategy = Strategy.of(game, root.guess, figures)
    if strategy.rank != verdict.overall.cost:
        raise AssertionError(f"The search costed its tree at {verdict.overall.cost}, but it plays at {strategy.rank}.")
    known = {
        node: claim
        for subgame, claim in outcome.parts
        if len(subgame.answers) > 2 and (node := _node_for(problem, subgame, root))
    }
    attach_claims(root, game.rules, verdict, known)
    return Stored(strategy.with_verdict(verdict), root)


def _node_for(problem: Problem, subgame: Subgame, root: Node) -> Node | None:
    words, feedback = problem.words, problem.rules.feedback
    secret = words[subgame.answers[0]]
    return root.follow(Turn(words[guess], feedback(words[guess], secret)) for guess in subgame.played)


def _feedback_along(paths: list[Path], problem: Problem) -> FeedbackRule:
    """The kernel gives a code for each turn, and the plain rules name each code once."""
    words, index_of = problem.words, {word: index for index, word in enumerate(problem.words)}
    secrets_of = defaultdict[str, list[int]](list)
    for *misses, secret in paths:
        for guess in misses:
            secrets_of[guess].append(index_of[secret])
    names: dict[int, Feedback] = {}
    found: dict[tuple[str, str], Feedback] = {}
    for guess, secrets in secrets_of.items():
        _, codes = next(problem.spelling.feedback_codes(np.array([index_of[guess]]), np.array(secrets)))
        for index, code in zip(secrets, codes[0].tolist(), strict=False):
            if code not in names:
                names[code] = problem.rules.feedback(guess, words[index])
            found[guess, words[index]] = names[code]
    return lambda guess, secret: found[guess, secret]
