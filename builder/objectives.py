"""Reaching an objective. Most take one search; the best worst case takes one for each deadline that is tried."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ..games.tree import Path
from ..ledger import ONE_LOSS, Cost, Tariff, Verdict
from ..ledger.entries import Ledger
from ..ledger.plans import plan_of
from .problem import Problem
from .searches import Outcome, Search, Solution
from .workers import Alarm, Crew

Runner: TypeAlias = Callable[[Search, str], None]  # runs a search, whose name tells it from the others

_DEADLINE_SHARE = 0.6  # of the time left, for asking whether an earlier deadline can be met


class Earlier(NamedTuple):
    """What an earlier build found under the `worst` objective."""

    paths: Sequence[Path]
    worst_bound: int


def solve(
    problem: Problem, crew: Crew, opening: Sequence[str], wanted: int, run: Runner, earlier: Earlier | None = None
) -> Outcome:
    if problem.rules.objective == "worst":
        return _WorstCase(problem, crew, opening, run).solve(wanted, earlier)
    run(search := Search(problem, crew, opening, wanted), "")
    return search.outcome()


def _worst(paths: Sequence[Path]) -> int:
    return max(map(len, paths))


class _WorstCase:
    """Bring the deadline forward until no tree meets it, and then lower the score of those that meet the last."""

    def __init__(self, problem: Problem, crew: Crew, opening: Sequence[str], run: Runner) -> None:
        self._problem, self._crew, self._opening, self._run = problem, crew, opening, run
        self._openers = problem.index_of(opening[:1]) if opening else slice(None)
        self._bounds = np.full(len(problem.words), min(len(problem.root.answers), 2))  # [opener]: on its worst case

    def solve(self, wanted: int, earlier: Earlier | None) -> Outcome:
        best, worst_bound = earlier or (self._any_tree(), 1)
        self._bounds = np.maximum(self._bounds, worst_bound)
        while self._bounds[self._openers].min() < _worst(best) and (shorter := self._tree_within(_worst(best) - 1)):
            best = shorter
        first = search = self._lower_scores(_worst(best), wanted, best)
        solutions, is_final = self._solutions(first), first.ledger.is_final()
        while len(solutions) < first.ledger.wanted:  # the other openers need longer
            search, listed = (
                self._lower_scores(search.problem.turns + 1, wanted, best),
                {each.opener for each in solutions},
            )
            solutions += [each for each in self._solutions(search) if each.opener not in listed]
            is_final = is_final and search.ledger.is_final()
        solutions = sorted(solutions, key=lambda each: each.claim.cost)[:wanted]
        verdict = self._verdict(first.ledger, solutions[0])
        return Outcome(solutions, verdict, is_final and verdict.overall.optimal, first.outcome().parts)

    def _verdict(self, ledger: Ledger, best: Solution) -> Verdict:
        (worst, score, _), worst_bound = best.claim.cost, int(self._bounds[self._openers].min())
        is_open = (self._bounds < worst) | ledger.under(Cost(score=score), ledger.tariff)
        is_open[self._problem.index_of([best.opener])] = False
        overall = ledger.verdict().overall.with_worst(worst, score, worst_bound)
        return Verdict.of(overall, best.claim, int(is_open[self._openers].sum()), worst_bound)

    def _any_tree(self) -> Sequence[Path]:
        self._run(search := Search(self._problem, Crew(self._crew.workers, Alarm(0)), self._opening), "first")
        return search.solutions()[0].paths

    def _tree_within(self, deadline: int) -> Sequence[Path] | None:
        """The first that turns up. Scores do not matter here, so the deadline serves as the limit."""
        outer = self._crew.alarm
        crew = Crew(self._crew.workers, Alarm(_DEADLINE_SHARE * outer.left(), outer))
        search = Search(self._problem.priced(Tariff(deadline, True), deadline), crew, self._opening, ceiling=ONE_LOSS)
        search.watchers.append(lambda: crew.alarm.ring() if search.ledger.cutoff < ONE_LOSS else None)
        self._finish(search, f"within {deadline}")
        return search.solutions()[0].paths if search.ledger.cutoff < ONE_LOSS else None

    def _lower_scores(self, deadline: int, wanted: int, known: Sequence[Path]) -> Search:
        problem, weights = self._problem, self._problem.weights
        tariff = problem.tariff.with_deadline(deadline, problem.turns)
        search = Search(problem.priced(tariff, deadline), self._crew, self._opening, wanted, ONE_LOSS)
        paths = list(map(problem.index_of, known))
        costs = [tariff.turn_cost(1, deadline - played).score for played in range(deadline)]
        score = sum(sum(costs[: len(path)]) * (1 if weights is None else int(weights[path[-1]])) for path in paths)
        search.ledger.record_tree(Cost(score=score), plan_of(paths))
        self._finish(search, f"best within {deadline}")
        return search

    def _finish(self, search: Search, name: str) -> None:
        self._run(search, name)
        must_lose = search.ledger.floors >= search.ledger.tariff.pack(ONE_LOSS)
        self._bounds = np.maximum(self._bounds, must_lose * (search.problem.turns + 1))

    def _solutions(self, search: Search) -> list[Solution]:
        """Those that meet its deadline."""
        return [
            each._replace(
                claim=each.claim.with_worst(_worst(each.paths), move.cost.score, int(self._bounds[move.guess]))
            )
            for move, each in zip(search.ledger.leaders, search.solutions(), strict=True)
            if not move.cost.lost
        ]
