"""Reaching an objective. Most take one search; the best worst case takes one for each deadline that is tried."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ..games.tree import Path
from ..ledger import ONE_LOSS, PROOF_VERSION, Cost, Tariff, Verdict
from ..ledger.entries import Ledger
from ..ledger.plans import plan_of
from .problem import Problem
from .searches import Outcome, Search, Solution
from .workers import Alarm, Crew

Runner: TypeAlias = Callable[[Search, str], None]  # runs a search, whose name tells it from the others

# Of the time left: for meeting an earlier deadline, and failing that for each step in raising the bound.
_DEADLINE_SHARE, _BOUND_SHARE = 0.5, 0.1


class Earlier(NamedTuple):
    """What an earlier build found under the `worst` objective."""

    paths: Sequence[Path]
    worst_bound: int
    version: int


def solve(
    problem: Problem,
    crew: Crew,
    opening: Sequence[str],
    wanted: int,
    run: Runner,
    earlier: Earlier | None = None,
    lent: Sequence[Sequence[Path]] = (),
) -> Outcome:
    """The result is no worse than any of the `lent` trees."""
    if problem.rules.objective == "worst":
        return _WorstCase(problem, crew, opening, run, lent).solve(wanted, earlier)
    search = Search(problem, crew, opening, wanted)
    search.lent = lent
    run(search, "")
    return search.outcome()


def _worst(paths: Sequence[Path]) -> int:
    return max(map(len, paths))


class _WorstCase:
    """Bring the deadline forward until no tree meets it, and then lower the score of those that meet the last."""

    def __init__(
        self, problem: Problem, crew: Crew, opening: Sequence[str], run: Runner, lent: Sequence[Sequence[Path]]
    ) -> None:
        self._lent = lent
        self._problem, self._crew, self._opening, self._run = problem, crew, opening, run
        self._openers = problem.index_of(opening[:1]) if opening else slice(None)
        self._bounds = np.full(len(problem.words), min(len(problem.root.answers), 2))  # [opener]: on its worst case
        self._best: Sequence[Path] = ()
        self._version = PROOF_VERSION
        self._tries: dict[int, Search] = {}  # by deadline

    def solve(self, wanted: int, earlier: Earlier | None) -> Outcome:
        self._best, worst_bound, self._version = earlier or (self._any_tree(), 1, PROOF_VERSION)
        self._best = min([self._best, *self._lent], key=_worst)
        self._bounds = np.maximum(self._bounds, worst_bound)
        self._shorten(_DEADLINE_SHARE)
        while not self._crew.alarm.has_rung() and (deadline := self._bound()) < _worst(self._best) - 1:
            if not self._try_deadline(deadline, _BOUND_SHARE):
                break
        first = self._lower_scores(_worst(self._best), wanted)
        if not self._crew.alarm.has_rung():  # the score is proved, so the rest of the time is the deadline's
            self._shorten(1.0)
            if _worst(self._best) < first.problem.turns:
                first = self._lower_scores(_worst(self._best), wanted)
        return self._outcome(first, wanted)

    def _outcome(self, first: Search, wanted: int) -> Outcome:
        solutions, searches = self._solutions(first), [first]
        while len(solutions) < first.ledger.wanted:  # the other openers need longer
            listed = {each.opener for each in solutions}
            searches.append(self._lower_scores(searches[-1].problem.turns + 1, wanted))
            solutions += [each for each in self._solutions(searches[-1]) if each.opener not in listed]
        solutions = sorted(solutions, key=lambda each: each.claim.cost)[:wanted]
        verdict = self._verdict(first.ledger, solutions[0])
        # A search ranks by score alone, so the first must also have the earliest deadline that can be met.
        is_final = first.problem.turns == self._bound() and all(each.ledger.is_final() for each in searches)
        return Outcome(solutions, verdict, is_final, first.outcome().parts)

    def _verdict(self, ledger: Ledger, best: Solution) -> Verdict:
        (worst, score, _), worst_bound = best.claim.cost, self._bound()
        is_open = (self._bounds < worst) | ledger.under(Cost(score=score), ledger.tariff)
        is_open[self._problem.index_of([best.opener])] = False
        overall = ledger.verdict().overall.with_worst(worst, score, worst_bound)
        return Verdict.of(overall, best.claim, int(is_open[self._openers].sum()), worst_bound, self._version)

    def _any_tree(self) -> Sequence[Path]:
        self._run(search := Search(self._problem, Crew(self._crew.workers, Alarm(0)), self._opening), "first")
        return search.solutions()[0].paths

    def _bound(self) -> int:
        return int(self._bounds[self._openers].min())

    def _shorten(self, share: float) -> None:
        while self._bound() < _worst(self._best) and self._try_deadline(_worst(self._best) - 1, share):
            pass

    def _try_deadline(self, deadline: int, share: float) -> bool:
        """Take the first tree that meets it. Tell whether there is one, or a proof that there is none."""
        alarm = Alarm(share * self._crew.alarm.left(), self._crew.alarm)
        if not (search := self._tries.get(deadline)):
            search = self._tries[deadline] = self._search(Tariff.losses_only(deadline), deadline, 1)
        search.crew.alarm, ledger = alarm, search.ledger
        search.watchers = [lambda: alarm.ring() if ledger.cutoff < ONE_LOSS else None]
        self._finish(search, f"within {deadline}")
        if ledger.cutoff < ONE_LOSS:
            self._best = search.solutions()[0].paths
        return ledger.cutoff < ONE_LOSS or self._bound() > deadline

    def _lower_scores(self, deadline: int, wanted: int) -> Search:
        search = self._search(self._problem.tariff.with_deadline(deadline, self._problem.turns), deadline, wanted)
        self._finish(search, f"best within {deadline}")
        return search

    def _search(self, tariff: Tariff, deadline: int, wanted: int) -> Search:
        """It starts from the best tree so far."""
        problem, crew = self._problem.priced(tariff, deadline), Crew(self._crew.workers, self._crew.alarm)
        search = Search(problem, crew, self._opening, wanted, ONE_LOSS)
        search.ledger.record_tree(problem.cost_of(self._best), plan_of(map(problem.index_of, self._best)))
        search.lent = self._lent
        return search

    def _finish(self, search: Search, name: str) -> None:
        self._run(search, name)
        self._version = min(self._version, search.ledger.version)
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
