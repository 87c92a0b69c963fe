"""What to work on next, and how hard. A fault here may cost time, but only the ledger makes claims.

Each round has four times the effort of the last. In a round the leading opener is refined, other
openers race it, and a sweep raises the floors of all the rest. So there is always a tree, tree and
bound keep closing in, and the end is a proof.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from ..games.tree import Path
from ..ledger import UNBOUNDED
from ..ledger.entries import Ledger
from ..ledger.plans import plan_of
from .kernels.pointers import Array
from .problem import Problem
from .race import Race
from .ranking import rank_guesses
from .refining import GROWTH, TOP_LEVEL, Refiner
from .sweep import Sweep, can_refute
from .workers import Crew

FIRST_WORK = 60_000_000  # for one opener at level 0
_ONE_PIECE = 500  # answers; up to here, choosing the opener inside the kernel is quicker
_FIRST_ENTRANTS = 12
_SECOND_RANKING = 3  # a level
_PROOF_PATIENCE = 32  # a proof is begun if it looks like no more than this many times the time so far
_RACE_SHARE = 0.3  # of the time left; against a proved leader, also of the time so far
# For raising the bound, by whether the leader is proved: a share of the time so far, and at last of the time left.
_BOUND_SHARE = {True: 1.0, False: 0.15}
_LAST_SHARE = {True: 0.9, False: 0.4}
_TREE_SECONDS = 15  # until then, a tree that is not proved gains more from the time than its bound does


class Scheduler:
    """Works until the ledger is final or the crew's alarm rings. The ledger's notes are the round's level of effort."""

    def __init__(self, problem: Problem, ledger: Ledger, crew: Crew, first_work: int = FIRST_WORK) -> None:
        self._problem, self._ledger, self._crew = problem, ledger, crew
        self._refiner = Refiner(problem, ledger, crew, first_work)
        self._in_one_piece = ledger.opener is None and ledger.wanted == 1 and len(problem.root.answers) <= _ONE_PIECE
        self._order = np.array([] if ledger.opener is None else [ledger.opener], np.int32)
        self._is_ranked_in_full = True
        if ledger.opener is None and not self._in_one_piece:
            self._order = self._rank(first_work // 4)
        self._race = Race(problem, ledger, crew, self._refiner, self._order)
        self._sweep = Sweep(problem, ledger, crew, self._order)

    def run(self, punctual: bool = False, lent: Iterable[Sequence[Path]] = ()) -> None:
        """A first tree is always finished, and so is a rough one for each further opener that is wanted."""
        ledger, alarm = self._ledger, self._crew.alarm
        if not ledger.leaders:
            first = self._order[:1].tolist() or [None]
            self._refiner.refine(first, 0, must_finish=not punctual)
            self._refiner.sketch([] if ledger.leaders else first)
        for paths in lent:
            ledger.record_tree(self._problem.cost_of(paths), plan_of(map(self._problem.index_of, paths)))
        if missing := ledger.wanted - len(ledger.leaders):
            self._refiner.sketch(self._race.challengers()[:missing])
        while not alarm.has_rung() and not ledger.is_final():
            (level,) = ledger.notes or [0]
            work = self._refine_leaders(level) or self._refiner.work_at(level)
            if len(self._order) > 1:
                self._race_others(level, work)
                self._refine_leaders(level)
                self._sweep_others()
            if not alarm.has_rung():
                ledger.notes = [min(level + 1, TOP_LEVEL)]

    def seconds_to_a_proof(self) -> float | None:
        """A rough figure, once there is one."""
        work = self._sweep.work_to_a_proof()
        return work and work / self._crew.work_a_second()

    def _refine_leaders(self, level: int) -> int:
        if self._in_one_piece:
            return self._refiner.refine([None], level)
        behind = [move.guess for move in self._ledger.leaders if len(move.notes) <= level or level == TOP_LEVEL]
        return self._refiner.refine(behind, level)

    def _rank(self, work: int) -> Array:
        order, groups = rank_guesses(self._problem, self._problem.root, work)
        self._is_ranked_in_full = groups is not None
        self._ledger.record_group_counts(
            self._problem.every_guess, self._problem.group_caps if groups is None else groups
        )
        return order

    def _race_others(self, level: int, work: int) -> None:
        """Against proved leaders the sweep finds a better opener too, and none of its work is wasted."""
        alarm = self._crew.alarm
        has_time = level == _SECOND_RANKING and alarm.left() > alarm.elapsed()
        if has_time and not self._is_ranked_in_full and not self._ledger.leaders_are_proved():
            self._order[:] = self._rank(self._refiner.work_at(1))  # a small sample misjudges traps
        for lower in range(level):
            seconds = max(_RACE_SHARE * alarm.left() / (level if lower else min(level, 2)), _TREE_SECONDS / 4)
            if self._ledger.leaders_are_proved() and can_refute(self._problem):
                seconds = _RACE_SHARE * min(alarm.elapsed(), alarm.left()) / 2 ** (lower + 1)
                work = min(work, int(seconds * self._crew.work_a_second()))
                if lower and self._refiner.work_at(lower) > GROWTH * work:  # one entrant would take it all
                    return
            elif level == 1:  # the first few openers differ more than any effort on one of them gains
                work = _FIRST_ENTRANTS * self._refiner.work_at(0)
            self._race.run(lower, level, work, seconds)

    def _sweep_others(self) -> None:
        ledger, alarm = self._ledger, self._crew.alarm
        if alarm.has_rung() or ledger.cutoff == UNBOUNDED or not ledger.openers_left():
            return
        proved, so_far, left = self._ledger.leaders_are_proved(), alarm.elapsed(), alarm.left()
        for_bound = _BOUND_SHARE[proved] * so_far
        is_last = left < (12 if proved else 3) * so_far  # a later round's sweep would not be much longer
        if is_last and (proved or so_far > _TREE_SECONDS):
            for_bound = _LAST_SHARE[proved] * left
        # A proof cut short is not wasted, since the next instalment carries it on.
        for_proof = _PROOF_PATIENCE * so_far if proved else for_bound
        self._sweep.advance(max(min(for_proof, 1.2 * left), for_bound), for_bound)
