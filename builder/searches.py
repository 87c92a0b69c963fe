"""One search: a problem, its ledger and its scheduler, with the results as words."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..db import Stored, Strategy
from ..games import Feedback, Game, Node, Turn, replay
from ..games.proofs import attach_claims, cost_of
from ..games.tree import FeedbackRule, Path
from ..ledger import Claim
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


class Search:
    """For the `wanted` best openers with their trees, or the best tree for one given opener."""

    def __init__(
        self, problem: Problem, crew: Crew, opener: str | None = None, wanted: int = 1, first_work: int = FIRST_WORK
    ) -> None:
        self.problem, self.crew = problem, crew
        self.ledger = Ledger(problem.setting, None if opener is None else problem.words.index(opener), wanted)
        self.scheduler = Scheduler(problem, self.ledger, crew, first_work)

    @classmethod
    def of(cls, game: Game, crew: Crew, wanted: int = 1) -> "Search":
        return cls(Problem.of(game), crew, game.opener, wanted)

    def run(self, *watchers: Callable[[], None], punctual: bool = False) -> None:
        """The watchers are called often, whenever the ledger may be read.

        If it must be `punctual`, the first tree is cut short too, and the rest of it is sketched.
        """

        def tick() -> None:
            for watch in watchers:
                watch()

        self.crew.tick = tick
        self.scheduler.run(punctual)

    def solutions(self) -> list[Solution]:
        """The leaders' trees, best first."""
        ledger, words = self.ledger, self.problem.words
        return [
            Solution(words[move.guess], list(paths_of(ledger.plan_of(move), words)), ledger.opener_claim(move))
            for move in ledger.leaders
        ]

    def best_tree(self, game: Game) -> Stored:
        """Replayed by the plain rules, with the ledger's claims on its nodes."""
        verdict = self.ledger.verdict()
        paths = self.solutions()[0].paths
        is_large = stores_cells(self.problem) and len(game.answers) > _PLAIN_REPLAY * game.rules.variant.plain_words
        root, figures = replay(paths, game, _feedback_along(paths, self.problem) if is_large else None)
        if (played := cost_of(root, game.rules.tariff)) != verdict.overall.cost:
            raise AssertionError(f"The search costed its tree at {verdict.overall.cost}, but it plays at {played}.")
        parts = self.ledger.part_claims(self.ledger.leaders[0])
        known = {
            node: claim
            for subgame, claim in parts
            if len(subgame.answers) > 2 and (node := self._node_for(subgame, root))
        }
        attach_claims(root, game.rules, verdict, known)
        return Stored(Strategy.of(game, root.guess, figures).with_verdict(verdict), root)

    def _node_for(self, subgame: Subgame, root: Node) -> Node | None:
        words, feedback = self.problem.words, self.problem.rules.feedback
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
