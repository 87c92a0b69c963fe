"""Every number that steers the scheduler. docs/performance.md has the measurement that chose each one.

Work is counted, not timed. A unit takes about 3 ns.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ...ledger import Tariff


class Tuning(NamedTuple):
    # Allowances
    first_work: int = 60_000_000  # for a first tree under one opener, shared among its groups by their sizes
    least_work: int = 150_000  # for any search: less would be lost in the time that it takes to ask
    growth: int = 4  # of the work that a position has had, from one attempt to the next
    longest_work: int = 200_000_000  # a position that needs more at once gives way to its guesses
    whole_answers: int = 500  # a game with more gives way to its openers from the start

    # Stakes, where the r-th best guess has 1 / r
    proof_stake: float = 2.0  # of proving, beside finding trees
    doubt: float = 12.0  # confidence in a tree is this power of its floor over its cost
    entrant_stake: float = 2.0  # of following new guesses
    loss_stake: float = 16.0  # multiplies the gap of a position whose losses are not settled

    # The goal of a sweep
    time_used: float = 0.92  # of the time left, since a pass that ends late raises no bound
    goal_step: float = 0.03  # of the gap, for each doubling of the time that the goal would take
    least_gain: float = 0.1  # of the gap; a pass that would close less is not worth delaying the proof for

    def confidence(self, tariff: Tariff, floor: int, cost: int) -> float:
        """That a tree will not be much bettered, from 0 to 1. Work that depends on it is worth so much less."""
        floor_score, score = tariff.unpack(floor).score, tariff.unpack(cost).score
        nearness = min(max(floor_score, 0) / score, 1) if score > 0 else 1
        return max(float(nearness**self.doubt), sys.float_info.epsilon)


class Room(NamedTuple):
    """Limits on memory."""

    cells: int = 1 << 28  # that are stored for a whole game, and as many again among the workers' own tables
    trees: int = 100  # of a ranking; the rest keep only their figures


class Settings(NamedTuple):
    tuning: Tuning = Tuning()
    room: Room = Room()


settings = ContextVar("settings", default=Settings())  # noqa: B039 (a tuple)


@contextmanager
def tuned(tuning: Tuning = Tuning(), room: Room = Room()) -> Iterator[None]:  # noqa: B008 (tuples)
    """For the searches that this thread begins: to measure other figures, or to make small games take every route."""
    token = settings.set(Settings(tuning, room))
    try:
        yield
    finally:
        settings.reset(token)
