"""Refuting whole openers, on one table of every answer against every guess."""

import threading
from contextlib import suppress
from weakref import WeakKeyDictionary

from .kernels.pointers import Array
from .problem import Problem
from .tables import MOST_CELLS, FeedbackTable, Found, Stopped
from .workers import Alarm

_tables: WeakKeyDictionary[Problem, FeedbackTable] = WeakKeyDictionary()
_building = threading.Lock()


def can_sweep(problem: Problem) -> bool:
    return (len(problem.root.answers) + problem.trait_count // 16) * len(problem.words) <= MOST_CELLS


def challenge(
    problem: Problem, alarm: Alarm, columns: Array, openers: list[int], cutoff: int, allowance: int
) -> dict[int, Found]:
    """A task: search each opener for a tree under `cutoff`. `columns` is every guess, finest first."""
    results = {}
    with suppress(Stopped):
        with _building:  # the threads of a process share the table
            if problem not in _tables:
                _tables[problem] = FeedbackTable(problem, problem.root, columns, alarm.flag)
        for opener in openers:
            results[opener] = _tables[problem].search(alarm.flag, cutoff=cutoff, allowance=allowance, only=opener)
    return results
