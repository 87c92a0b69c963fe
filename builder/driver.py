"""The anytime driver: which opener or piece to work on next, and how hard.

Each round has four times the effort of the last. In a round the leading opener is refined,
other openers race through the lower efforts, and, once the leader is proved, a sweep tries to
refute all the rest. So there is always a tree, it keeps improving, and the end is a proof.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from .kernels.pointers import Array
from .pieces import Budget, Piece, refine_all
from .plans import paths_of
from .problem import LOST_GAME, Problem
from .ranking import rank_guesses
from .standings import ANY_OPENER, Contender, Standings
from .sweep import can_sweep, challenge
from .tables import MOST_CELLS, Found
from .workers import Alarm, Workers

_FIRST_WORK = 60_000_000  # for one opener at effort 0
_GROWTH = 4
_HARDEST = 14  # months of work; more would overflow
_ONE_PIECE = 500  # answers; up to here, choosing the opener inside the kernel is quicker
_LOSS_BOOST = 16  # saving a lost game is the largest gain there is
_TRAPS = 8  # families that openers are screened on


@dataclass(frozen=True)
class Solution:
    """A complete tree. `lower_bound` holds for every tree with its opener that loses no more games."""

    problem: Problem
    opener: str
    plan: Array
    score: int
    lower_bound: int
    optimal: bool

    @cached_property
    def paths(self) -> list[tuple[str, ...]]:
        return paths_of(self.plan, self.problem.words)


class Driver:
    """Finds the `wanted` best openers with their trees, or the best tree for one given opener."""

    def __init__(
        self,
        problem: Problem,
        workers: Workers,
        opener: str | None = None,
        wanted: int = 1,
        first_work: int = _FIRST_WORK,
    ) -> None:
        self._problem, self._workers, self._first_work = problem, workers, first_work
        self._tick: Callable[[], None] = lambda: None
        self._screened: set[int] = set()
        size = self._most_groups = len(problem.root.answers)
        if problem.rules.game == "wordle":
            self._most_groups = min(size, 3 ** len(problem.words[0]))
        floors: int | Array = 0
        if opener is not None:
            openers = [problem.words.index(opener)]
        elif wanted == 1 and size <= _ONE_PIECE:
            openers = [ANY_OPENER]
        else:
            ranking = rank_guesses(problem, problem.root, first_work)
            openers = ranking.order.tolist()
            self._finest_first = np.argsort(-ranking.groups, kind="stable").astype(np.int32)
            if not ranking.sampled:
                self._most_groups = int(ranking.groups.max())
            if not ranking.sampled and problem.turns > 1:  # see `candidates` on merit
                floors = 3 * size - ranking.groups[ranking.order] - np.isin(ranking.order, problem.root.answers)
        floors = np.maximum(floors, problem.size_floor(problem.root, self._most_groups), dtype=np.int64)
        self.standings = Standings(problem, openers, floors, wanted)

    def run(self, alarm: Alarm, saved: Mapping[str, bytes] = {}, tick: Callable[[], None] = lambda: None) -> None:
        """Search until all is proved or the alarm rings, but at least until there is a tree.

        `tick` is called often, whenever the standings may be read.
        """
        standings, self._tick = self.standings, tick
        standings.restore(saved)
        if not standings.leaders:
            self._refine([standings.contender(int(standings.openers[0]))], 0)
        if missing := standings.wanted - len(standings.leaders):
            self._refine(list(map(standings.contender, standings.challengers()[:missing])), 0, alarm)
        while not alarm.has_rung() and not standings.is_final():
            effort = standings.effort
            work = self._refine_leaders(effort, alarm) or self._work_at(effort)
            for lower in range(effort):
                self._race(lower, work, alarm)
            self._refine_leaders(effort, alarm)
            if all(map(standings.is_proved, standings.leaders)) and can_sweep(self._problem):
                self._sweep(self._work_at(effort + 2), alarm)
            if not alarm.has_rung():
                standings.effort = min(effort + 1, _HARDEST)

    def _work_at(self, effort: int) -> int:
        return int(self._first_work * _GROWTH**effort)

    def _refine_leaders(self, effort: int, alarm: Alarm) -> int:
        leaders = self.standings.leaders
        behind = [each for each in leaders if len(each.cost_at_effort) <= effort or effort == _HARDEST]
        return self._refine(behind, effort, alarm)

    def _refine(self, contenders: list[Contender], effort: int, alarm: Alarm | None = None, rescue: int = 0) -> int:
        """Give each of the contenders' open pieces its share of that effort, and return the work done.

        With no alarm nothing can stop it, so it is kept short.
        """
        standings, size, jobs = self.standings, len(self._problem.root.answers), self._workers.jobs()
        cells = max(MOST_CELLS // max(jobs, 2), MOST_CELLS // 8)
        budget = Budget(self._work_at(effort) / size, cells, _LOSS_BOOST if alarm else 1, rescue)
        alarm = alarm or Alarm()

        def tasks() -> Iterator[tuple[tuple[Contender, list[int]], Callable[[], tuple[list[Piece], int]]]]:
            for contender in contenders:
                if not standings.is_proved(contender):
                    pieces = standings.pieces_of(contender)
                    standings.add_up(contender)
                    for bundle in _bundles(pieces, effort, size // (8 * jobs << effort)):
                        chosen = [pieces[index] for index in bundle]
                        yield (contender, bundle), partial(refine_all, self._problem, alarm, chosen, budget)

        total = 0
        for (contender, bundle), (refined, work) in self._workers.run(tasks(), alarm, self._tick):
            for index, piece in zip(bundle, refined, strict=True):
                standings.pieces_of(contender)[index] = piece
                if not alarm.flag[0] and effort < _HARDEST:
                    piece.effort = effort
            standings.add_up(contender)
            total += work
        if not alarm.flag[0]:
            for contender in contenders:
                contender.cost_at_effort += [contender.cost] * (effort + 1 - len(contender.cost_at_effort))
                contender.unsaved = True
        standings.drop_poor_trees()
        return total

    def _race(self, effort: int, work: int, alarm: Alarm) -> None:
        """Spend about that much work on bringing the best openers of the effort below up to this one."""
        standings, at_once = self.standings, 4 * self._workers.jobs()
        rescuing = effort == 0 and standings.is_tight()
        if rescuing:  # only a hard look at its losses shows what an opener is worth
            work = _LOSS_BOOST * self._work_at(standings.effort)
        while work > 0 and not alarm.has_rung():
            if alarm.is_near() and not all(map(standings.is_proved, standings.leaders)):
                return  # a newcomer could not catch up, so the last of the time is the leader's
            ready = standings.ready_for(effort)
            if rescuing and not self._screened.issuperset(ready[:at_once]):
                work -= self._screen(ready[: 4 * at_once], alarm)
                continue
            if not ready:
                return
            entrants = ready[: min(max(1, work // self._work_at(effort) // 8), at_once)]
            done = self._refine(list(map(standings.contender, entrants)), effort, alarm, rescuing * self._work_at(2))
            work -= max(done, self._work_at(effort) // _GROWTH)

    def _screen(self, openers: list[int], alarm: Alarm) -> int:
        """Find which openers must lose a game, and return the work done.

        A tree that wins every game wins those of each trap, and a trap alone is quick to search.
        """
        standings, columns, work = self.standings, np.arange(len(self._problem.words)), 0
        for trap in self._traps:
            fresh = [opener for opener in openers if opener not in self._screened and standings.may_win_all(opener)]
            tasks = (
                (None, partial(challenge, trap, alarm, columns, [each], LOST_GAME, self._work_at(1))) for each in fresh
            )
            for _, results in self._workers.run(tasks, alarm, self._tick):
                for opener, found in results.items():
                    work += found.work
                    if found.ended and found.cost >= LOST_GAME:
                        standings.raise_floor(opener, LOST_GAME)
        self._screened.update(openers)
        return work

    @cached_property
    def _traps(self) -> list[Problem]:
        return self._problem.traps(_TRAPS)

    def _sweep(self, allowance: int, alarm: Alarm) -> None:
        """Refute each other opener, or find that it is better. Give up if many outlast the allowance."""
        standings, patience = self.standings, 4 * self._workers.jobs()

        def tasks() -> Iterator[tuple[int, Callable[[], dict[int, Found]]]]:
            challengers, start = standings.challengers(), 0
            while start < len(challengers) and patience > 0:
                end, cutoff = start + min(1 + start // 32, 64), standings.cutoff  # later openers fall quickly
                openers = [opener for opener in challengers[start:end] if standings.floors[opener] < cutoff]
                yield cutoff, partial(challenge, self._problem, alarm, self._finest_first, openers, cutoff, allowance)
                start = end

        for cutoff, results in self._workers.run(tasks(), alarm, self._tick):
            for opener, found in results.items():
                if found.plan is not None:
                    standings.add_whole(opener, found.cost, found.plan)
                if found.ended:
                    standings.raise_floor(opener, min(found.cost, cutoff))
                else:
                    patience -= 1
        standings.drop_poor_trees()

    def solutions(self) -> list[Solution]:
        """The leaders' trees, best first."""
        solutions = []
        for leader in self.standings.leaders:
            opener, plan = self.standings.plan_of(leader)
            bound = self._bound(leader.cost, self.standings.floors[leader.opener])
            score, proved = leader.cost % LOST_GAME, self.standings.is_proved(leader)
            solutions.append(Solution(self._problem, self._problem.words[opener], plan, score, bound, proved))
        return solutions

    def best_and_bound(self) -> tuple[int, int, int]:
        """The best tree's score, the games it loses under `wins`, and a lower bound over every opener."""
        cost = self.standings.leaders[0].cost
        return cost % LOST_GAME, cost // LOST_GAME, self._bound(cost, self.standings.floor())

    def _bound(self, cost: int, floor: int) -> int:
        """A floor as a bound on the score of trees that lose no more games than one of that cost."""
        problem = self._problem
        by_counting = problem.size_floor(problem.root, self._most_groups, problem.rules.max_guesses)
        # A floor with fewer losses in it says nothing of the score of a tree with more.
        return max(by_counting, int(floor % LOST_GAME) if floor // LOST_GAME == cost // LOST_GAME else 0)


def _bundles(pieces: list[Piece], effort: int, answers_each: int) -> Iterator[list[int]]:
    """The indices of the open pieces that have not had that effort, bundled so that no task is tiny."""
    bundle, answers = [], 0
    for index, piece in enumerate(pieces):
        if not piece.proved and piece.effort < effort:
            bundle.append(index)
            answers += len(piece.spot.answers)
            if answers >= answers_each:
                yield bundle
                bundle, answers = [], 0
    if bundle:
        yield bundle
