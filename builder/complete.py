"""Searches that see every legal guess. Nothing else outside the ledger can make a floor."""

import threading
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..ledger import UNBOUNDED, Cost
from ..ledger.entries import Subgame
from ..ledger.floors import Floor, GuessFloors
from .kernels.pointers import Array
from .kernels.requests import APPRAISE, REFUTE, SOLVE
from .problem import Problem
from .tables import ANY_WORK, FeedbackTable, Found

_whole_tables: WeakKeyDictionary[Problem, "CompleteTable"] = WeakKeyDictionary()
_building = threading.Lock()


class Proved(NamedTuple):
    found: Found
    floor: Floor | None  # if the search ended
    guess_floors: GuessFloors


class Refuted(NamedTuple):
    """Floors for the first few guesses that were asked about; and the last one's tree, if it beat the cutoff."""

    floors: GuessFloors
    found: Found


def whole_table(problem: Problem, stop: Array) -> "CompleteTable":
    """Every answer against every guess. The threads of a process share it."""
    with _building:
        if problem not in _whole_tables:
            _whole_tables[problem] = CompleteTable(problem, problem.root, stop)
        return _whole_tables[problem]


def counted_floor(problem: Problem, subgame: Subgame, stop: Array) -> Floor | None:
    """Where no table holds every legal guess, their groups can be counted a few at a time. None if it is stopped."""
    legal = problem.legal_guesses(subgame)
    groups = problem.count_groups(legal, subgame.answers, stop)
    if len(groups) < len(legal):
        return None
    mass = problem.setting.mass_of(subgame)
    return Floor(problem.tariff.size_floor(mass, problem.turns_at(subgame), int(groups.max())))


class CompleteTable(FeedbackTable):
    """It chooses its own guesses, so none can be left out."""

    def __init__(self, problem: Problem, subgame: Subgame, stop: Array) -> None:
        super().__init__(problem, subgame, problem.legal_guesses(subgame), stop)

    def appraise(self, subgame: Subgame, stop: Array) -> tuple[Floor, int]:
        """A floor with no recursion, and the work that it took."""
        found, _ = self._ask(*self._request(APPRAISE, subgame, stop))
        return Floor(found.cost), found.work

    def prove(
        self,
        subgame: Subgame,
        stop: Array,
        cutoff: Cost = UNBOUNDED,
        allowance: int = ANY_WORK,
        tried: GuessFloors | None = None,
    ) -> Proved:
        """The best tree if it is under the cutoff, or else a floor that high. Guesses that were `tried` are skipped."""
        floors = np.zeros(len(self.guesses), np.int64)
        if tried:
            floors[self.column_of[tried.guesses]] = tried.packed
        found, _ = self._ask(*self._request(SOLVE, subgame, stop, cutoff, allowance, floors=floors))
        floor = Floor(found.cost) if found.ended else None
        return Proved(found, floor, GuessFloors(self.guesses[floors > 0], floors[floors > 0], self._tariff))

    def refute(self, subgame: Subgame, stop: Array, guesses: Array, cutoff: Cost, allowance: int = ANY_WORK) -> Refuted:
        """Raise each guess's floor to `cutoff`, as far as the allowance for each goes."""
        floors = np.zeros(len(guesses), np.int64)
        found, done = self._ask(
            *self._request(REFUTE, subgame, stop, cutoff, allowance, guesses=self.column_of[guesses], floors=floors)
        )
        return Refuted(GuessFloors(guesses[:done], floors[:done], self._tariff), found)

    def spell_out(
        self, subgame: Subgame, stop: Array, guesses: Array, floor: Cost, room: Array, noted: Array
    ) -> tuple[int, Array]:
        """How it ended, and the lemmas that show each guess to cost `floor`. See `kernels.lemmas`."""
        from .kernels import lemmas

        workspace, request = self._request(REFUTE, subgame, stop, floor, guesses=self.column_of[guesses])
        end, count = lemmas.write_lemmas(self._arrays, workspace, request, room, noted)
        found = room[:count].copy()
        found[:, [lemmas.GUESS, lemmas.ANSWER]] = self.guesses[found[:, [lemmas.GUESS, lemmas.ANSWER]]]
        return end, found
