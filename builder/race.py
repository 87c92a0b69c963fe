"""Looking for a better opener: many get a little effort, and the best of them get more."""

import math
from functools import cached_property, partial
from itertools import islice

import numpy as np

from ..ledger import ONE_LOSS, Cost
from ..ledger.entries import Ledger
from .kernels.pointers import Array
from .problem import Problem
from .refining import GROWTH, LOSS_BOOST, Refiner
from .sweep import can_refute, refute
from .workers import Crew

_TRAPS = 8  # families that openers are screened on
_FEW_LOST = 4
_SOME_EFFORT = 2
_RESCUE_WORK = 8  # for a piece, in units of an opener's first effort
_RESCUE_SHARE = 0.4  # of the time left
_RESCUE_MARGIN = 1.001  # over the leader's first score
_RACE_LOSS = 40  # what a lost game counts in a race, where more effort may yet save it


class Race:
    """`order` has every opener, most promising first. An opener's notes are its packed cost at each level of effort."""

    def __init__(self, problem: Problem, ledger: Ledger, crew: Crew, refiner: Refiner, order: Array) -> None:
        self._problem, self._ledger, self._crew, self._refiner, self._order = problem, ledger, crew, refiner, order
        self._screened: set[int] = set()
        self._rescued: set[int] = set()

    def challengers(self, cutoff: Cost | None = None) -> list[int]:
        """The openers that do not lead but could still matter, most promising first."""
        is_open = self._ledger.under(cutoff or self._ledger.cutoff, self._ledger.tariff)
        return list(self._order[is_open[self._order]].tolist())

    def run(self, level: int, top_level: int, work: int, seconds: float) -> None:
        """Spend about that much work or time on bringing the best openers of the level below up to this one."""
        ledger, refiner, alarm, at_once = self._ledger, self._refiner, self._crew.alarm, 4 * self._crew.jobs
        choosy = top_level >= _SOME_EFFORT and self._few_openers_win_all()
        rescuing = choosy and level == 0
        if rescuing:  # only a hard look at its losses shows what an opener is worth
            work, seconds = LOSS_BOOST * refiner.work_at(top_level), max(seconds, _RESCUE_SHARE * alarm.left())
        end = alarm.elapsed() + seconds
        while work > 0 and alarm.elapsed() < end and not alarm.has_rung():
            if alarm.is_near() and not ledger.leaders_are_proved():
                return  # a newcomer could not catch up, so the last of the time is the leader's
            hopeful = self.challengers(min(ONE_LOSS, ledger.cutoff) if choosy else None)
            if rescuing and (rescued := self._rescue(hopeful, at_once)) is not None:
                work -= rescued
                continue
            ready = self._ready_for(level, hopeful)
            if rescuing and not self._screened.issuperset(ready[:at_once]):
                work -= self.screen(ready[: 4 * at_once])
                continue
            if not ready:
                return
            entrants = ready[: min(max(1, work // refiner.work_at(level) // 8), at_once)]
            work -= max(refiner.refine(entrants, level), refiner.work_at(level) // GROWTH**2)

    def _rescue(self, hopeful: list[int], at_once: int) -> int | None:
        """Of the openers that lose games, try those that could lead if they did not. Return the work, if any could."""
        ledger, unpack = self._ledger, self._ledger.tariff.unpack
        leader = ledger.leaders[-1]
        most = unpack(leader.notes[0]).score * _RESCUE_MARGIN if leader.notes and not leader.cost.lost else math.inf
        costs = ((each, unpack(move.notes[-1])) for each in hopeful if (move := ledger.moves.get(each)) and move.notes)
        could_lead = (each for each, cost in costs if cost.lost and cost.score < most and each not in self._rescued)
        if not (chosen := list(islice(could_lead, at_once))):
            return None
        self._rescued.update(chosen)
        for opener in chosen:  # one whose tree was forgotten needs it again
            if ledger.moves[opener].parts is None:
                ledger.moves[opener].notes.clear()
        work = self._refiner.refine(chosen, 0)
        return work + self._refiner.rescue(chosen, _RESCUE_WORK * self._refiner.work_at(0))

    def _ready_for(self, level: int, challengers: list[int]) -> list[int]:
        """Those that have had the level below, best first. While some have had none at all, only the best third."""
        results = {opener: move.notes for opener, move in self._ledger.moves.items()}
        if level:
            racing = [opener for opener in challengers if len(results.get(opener, ())) >= level]
            racing.sort(key=lambda opener: self._race_cost(results[opener][level - 1]))
            waiting = any(opener not in results for opener in challengers)
            challengers = racing[: -(-len(racing) // 3)] if waiting else racing
        return [opener for opener in challengers if len(results.get(opener, ())) == level]

    def _race_cost(self, packed: int) -> int:
        cost = self._ledger.tariff.unpack(packed)
        return cost.score + _RACE_LOSS * cost.lost

    def _few_openers_win_all(self) -> bool:
        """Whether it seems that every game can be won, but only with the right opener."""
        lost, may_win_all = self._ledger.leaders[0].cost.lost, len(self.challengers(ONE_LOSS))
        tried = [self._ledger.tariff.unpack(move.notes[-1]).lost for move in self._ledger.moves.values() if move.notes]
        some_lose = lost > 0 or 2 * tried.count(0) < len(tried)
        return (
            lost <= _FEW_LOST * self._ledger.setting.mass_of(self._problem.root).heaviest
            and some_lose
            and may_win_all > 0
        )

    def screen(self, openers: list[int]) -> int:
        """Find which openers must lose a game, and return the work done.

        A tree that wins every game wins those of each trap, and a trap alone is quick to search.
        """
        ledger, allowance, work = self._ledger, self._refiner.work_at(0) // _TRAPS, 0
        for trap in self._traps:
            fresh = [each for each in openers if each not in self._screened and ledger.floor_of(each) < ONE_LOSS]
            tasks = (
                (each, partial(refute, trap, self._crew.alarm, each, ONE_LOSS, allowance))
                for each in np.array(fresh, np.int32)[:, None]
            )
            for _, refuted in self._crew.run(tasks):
                if refuted:
                    work += refuted.found.work
                    ledger.record_floors(refuted.floors)
        self._screened.update(openers)
        self._crew.count_work(work)
        return work

    @cached_property
    def _traps(self) -> list[Problem]:
        return list(filter(can_refute, self._problem.traps(_TRAPS)))
