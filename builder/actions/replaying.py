"""A search's best tree as the database takes it."""

from collections import defaultdict

import numpy as np

from ...db import Stored, Strategy
from ...games import Feedback, Game, Node, Turn, replay
from ...games.proofs import attach_claims
from ...games.tree import FeedbackRule, Path
from ...ledger.positions import Position
from ..scheduling.search import Outcome
from ..tables.feedback import stores_cells
from ..tables.problem import Problem

_PLAIN_REPLAY = 10  # times the words that the plain rules get through while the kernels load


def best_tree(game: Game, problem: Problem, outcome: Outcome) -> Stored:
    """Replayed by the plain rules, with the search's claims on its nodes."""
    verdict, paths = outcome.verdict, outcome.solutions[0].paths
    is_large = stores_cells(problem) and len(game.answers) > _PLAIN_REPLAY * game.rules.variant.plain_words
    root, figures = replay(paths, game, feedback_along(paths, problem) if is_large else None)
    strategy = Strategy.of(game, root.guess, figures)
    if strategy.rank != verdict.overall.cost:
        raise AssertionError(f"The search costed its tree at {verdict.overall.cost}, but it plays at {strategy.rank}.")
    known = {
        node: claim
        for position, claim in outcome.parts
        if len(position.answers) > 2 and (node := _node_for(problem, position, root))
    }
    attach_claims(root, game.rules, verdict, known)
    return Stored(strategy.with_verdict(verdict), root)


def _node_for(problem: Problem, position: Position, root: Node) -> Node | None:
    words, feedback = problem.words, problem.rules.feedback
    secret = words[position.answers[0]]
    return root.follow(Turn(words[guess], feedback(words[guess], secret)) for guess in position.played)


def feedback_along(paths: list[Path], problem: Problem) -> FeedbackRule:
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
