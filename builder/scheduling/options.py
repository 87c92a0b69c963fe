"""The one rule for what is searched next.

Walk down from the start. At each step there are some *options*, and each has a *stake*: its part in closing the gap
between floor and cost. Take the one that has had the least work for its stake. At the bottom there is a task.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...ledger.entries import Entry
from .tasks import Route, Task


class Option(NamedTuple):
    stake: float
    spent: int
    task: Callable[[float], Task | None]  # given its share of the workers' time; None if all its work is under way


class Place(NamedTuple):
    """An entry on the way down, and what is asked of it."""

    route: Route
    entry: Entry
    goal: int  # a floor this high is enough
    share: float  # of the workers' time
    wanted: int = 1  # best guesses
    trees_needed: int = 1


def best_task(options: Iterable[Option], share: float) -> Task | None:
    in_order = sorted(options, key=lambda option: option.spent / option.stake)
    stakes = sum(option.stake for option in in_order)
    for option in in_order:
        if task := option.task(share * option.stake / stakes):
            return task
    return None
