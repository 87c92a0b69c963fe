"""Searches that see every legal guess. Nothing else outside the ledger can make a floor."""

import threading
from weakref import WeakKeyDictionary

import numpy as np

from ...jit.pointers import Array
from ...ledger import Tariff
from ...ledger.floors import Floor, GroupCounts, GuessFloors, Proof, repriced
from ...ledger.positions import Position, mass_of
from ..kernels.numbering import count_late
from ..kernels.requests import APPRAISE, COUNT, REFUTE, SOLVE
from .feedback import FeedbackTable, Found, Query, stores_cells
from .problem import Problem

_SHARE_OF_A_WHOLE_TABLE = 1 / 8  # with fewer of its guesses legal, a position is searched sooner on one of its own

_whole_tables: WeakKeyDictionary[Problem, "CompleteTable"] = WeakKeyDictionary()
_building = threading.Lock()
_this_thread = threading.local()


class CompleteTable(FeedbackTable):
    """It chooses its own guesses, so none can be left out."""

    def __init__(self, problem: Problem, position: Position, stop: Array) -> None:
        super().__init__(problem, position, problem.legal_guesses(position), stop)
        # Where splits are finer, a loose count of each group refutes guesses sooner than a screen.
        has_coarse_splits = problem.spelling.traits.code_bytes == 1 and not stores_cells(problem)
        self._screens = has_coarse_splits and problem.weights is None
        self._finest: dict[bytes, int] = {}  # by a position's key

    def appraise(self, query: Query) -> tuple[Found, Floor]:
        """A floor with no recursion."""
        found, reply = self._ask(APPRAISE, query)
        return found, Floor(query.position.key, query.tariff, reply.cost)

    def prove(self, query: Query, tried: GuessFloors | None = None) -> tuple[Found, Floor | None, GuessFloors | None]:
        """The best tree if it is under the cutoff, and a floor as high as either.

        One that does not end gives floors for the guesses that it has tried, which a later one can skip.
        """
        key, floors = query.position.key, np.zeros(len(self.guesses), np.int64)
        if tried and tried.key == key:
            floors[self._column_of[tried.guesses]] = repriced(tried.costs, tried.tariff, query.tariff)
        found, reply = self._ask(SOLVE, query, floors=floors)
        if found.ended:
            return found, Floor(key, query.tariff, reply.cost), None
        return found, None, GuessFloors(key, query.tariff, self.guesses[floors > 0], floors[floors > 0])

    def refute(self, query: Query, guesses: Array) -> tuple[Found, GuessFloors]:
        """Raise the floors of the first few guesses to the cutoff. It ends at the first that has a tree under that."""
        floors = np.zeros(len(guesses), np.int64)
        found, reply = self._ask(REFUTE, self._with_finest(query), guesses=guesses, floors=floors)
        done = reply.guesses_done
        return found, GuessFloors(query.position.key, query.tariff, guesses[:done], floors[:done])

    def _with_finest(self, query: Query) -> Query:
        if self._screens and query.position.key not in self._finest:
            self._finest[query.position.key] = self._ask(COUNT, query)[1].cost
        return query._replace(finest=self._finest.get(query.position.key, 0))

    def spell_out(self, query: Query, guesses: Array, room: Array, noted: Array) -> tuple[int, Array]:
        """How it ended, and the lemmas that show each guess to cost the cutoff. See `kernels.lemmas`."""
        from ..kernels import lemmas

        workspace, request = self._request(REFUTE, query, guesses=guesses)
        end, count = lemmas.write_lemmas(self._arrays, workspace, request, room, noted)
        found = room[:count].copy()
        found[:, [lemmas.GUESS, lemmas.ANSWER]] = self.guesses[found[:, [lemmas.GUESS, lemmas.ANSWER]]]
        return end, found


def whole_table(problem: Problem, stop: Array) -> CompleteTable:
    """Every answer against every guess, for any position. The threads of a process share it."""
    with _building:
        if problem not in _whole_tables:
            _whole_tables[problem] = CompleteTable(problem, Position.of(problem.answers, 0), stop)
        return _whole_tables[problem]


def complete_table(problem: Problem, position: Position, stop: Array) -> CompleteTable:
    """The whole table where that costs nothing more, and else the position's own."""
    is_free = not stores_cells(problem)
    has_most_guesses = is_free and len(problem.legal_guesses(position)) > _SHARE_OF_A_WHOLE_TABLE * len(problem.words)
    if has_most_guesses or not position.played:
        return whole_table(problem, stop)
    return CompleteTable(problem, position, stop)


def kept_table(problem: Problem, position: Position, stop: Array) -> CompleteTable:
    """The same for a position that is asked about again and again. Each thread keeps its last."""
    if getattr(_this_thread, "name", None) != (name := (problem.serial_number, position.key)):
        _this_thread.name = _this_thread.table = None  # so that two are never held at once
        _this_thread.table = complete_table(problem, position, stop)
        _this_thread.name = name
    table: CompleteTable = _this_thread.table
    return table


def count_groups(problem: Problem, position: Position, guesses: Array, stop: Array) -> GroupCounts:
    """With no table. If it is stopped, only for the first few guesses."""
    counts, late = [], np.zeros(len(guesses), np.int64)
    caps = problem.caps_within_a_length[position.answers]
    for first, ids, groups in problem.spelling.feedback_ids(guesses, position.answers):
        counts.append(groups)
        count_late(ids, caps, np.zeros(len(caps), np.int32), late[first:])
        if stop[0]:
            break
    groups = np.concatenate(counts)
    return GroupCounts(position.key, guesses[: len(groups)], groups, late[: len(groups)])


def counts_on_a_sample(position: Position, sample: Array, guesses: Array, groups: Array) -> list[Proof]:
    """They prove something only if the sample has every answer."""
    return [GroupCounts(position.key, guesses, groups, 0)] if np.array_equal(sample, position.answers) else []


def counted_floor(problem: Problem, position: Position, tariff: Tariff, stop: Array) -> Floor | None:
    """Where no table holds every legal guess, their groups can be counted a few at a time. None if it is stopped."""
    legal = problem.legal_guesses(position)
    groups = count_groups(problem, position, legal, stop).groups
    if len(groups) < len(legal):
        return None
    floor = tariff.size_floor(mass_of(problem, position.answers), position.turns, int(groups.max()))
    return Floor(position.key, tariff, tariff.pack(floor))
