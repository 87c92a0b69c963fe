"""The walk down from the stages to a task, through positions and the moves in them."""

from collections.abc import Collection
from functools import partial

from ... import InputError
from ...games.rules import MOST_GUESSES
from ...ledger import UNBOUNDED, Tariff
from ...ledger.entries import Entry, Move
from ..tables.feedback import most_guesses
from .attempts import Attempt
from .forks import ForkOptions
from .options import Option, Place, best_task
from .stages import Stage
from .tasks import AttemptsTask, Desk, FollowTask, Route, ShareTask, Task


class Queue:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._tuning = desk, desk.tuning

    def next_task(self, stages: dict[Stage, int]) -> Task | None:
        """Each stage comes with the work that it has had."""
        options = [
            Option(1 / stage.rank, spent, partial(self._task_in_stage, stage)) for stage, spent in stages.items()
        ]
        return best_task(options, 1.0)

    def _task_in_stage(self, stage: Stage, share: float) -> Task | None:
        _, start, wanted, ceiling = stage.question
        if wanted > 1 or stage.is_for_a_bound or len(start.position.answers) > self._tuning.whole_answers:
            start.effort.is_shared = True
        return self._task_at(Place(Route(stage), start, ceiling, share, wanted, stage.trees_needed))

    # Within a position

    def _task_at(self, place: Place) -> Task | None:
        entry = place.entry
        if self._must_give_way(place):
            return ShareTask(self._desk, place.route, entry)
        in_its_fork = ForkOptions(self._desk, place, partial(self._task_under, place))
        if entry.effort.is_shared:
            return best_task(in_its_fork.all(), place.share)
        whole = Option(1.0, entry.effort.reach.work, partial(self._attempt_whole, place))
        return best_task([whole, *in_its_fork.followed_moves()], place.share)

    def _must_give_way(self, place: Place) -> bool:
        """To its guesses, whose work can be saved one by one, and shared among workers."""
        desk, entry = self._desk, place.entry
        if entry.effort.is_shared or entry in desk.busy:
            return False
        if work := entry.effort.reach.work:
            could_use_more_workers = desk.has_idle_workers or place.share * desk.jobs > 1
            is_too_long = self._allowance(entry) > self._tuning.longest_work
            return is_too_long or (could_use_more_workers and work >= self._tuning.first_work)
        size = len(entry.position.answers)
        fits_a_table = most_guesses(desk.problem, size, desk.first_work if desk.is_sketching else desk.cells) >= size
        if not fits_a_table and len(entry.position.played) > MOST_GUESSES:
            raise InputError(f"The words share too few letters: {MOST_GUESSES} guesses still leave thousands of them.")
        return not fits_a_table

    def _attempt_whole(self, place: Place, _share: float) -> Task | None:
        entry = place.entry
        if entry in self._desk.busy or entry.floor >= min(entry.cost, place.goal):
            return None
        return AttemptsTask(self._desk, place.route, {entry: self._attempt(entry, place.goal)})

    def _attempt(self, entry: Entry, goal: int) -> Attempt:
        return Attempt.on(entry, 0 if self._desk.is_sketching else goal, self._allowance(entry))

    def _allowance(self, entry: Entry) -> int:
        more = 0 if self._desk.is_sketching else (self._tuning.growth - 1) * entry.effort.reach.work
        return max(self._desk.first_allowance(entry), more)

    # Within a move

    def _task_under(self, place: Place, move: Move, cutoff: int, share: float) -> Task | None:
        """The options are its parts. Small ones that come next in that order share one task."""
        desk, tariff, least_work = self._desk, place.entry.tariff, self._tuning.least_work
        if move.sums() != (move.floor, move.cost):
            return FollowTask(desk, place.route, place.entry, move.guess)
        route = place.route._replace(steps=(*place.route.steps, (place.entry, move)))
        goals = _goals_of_parts(move, min(cutoff, move.cost), tariff)
        stakes = self._stakes_of(goals, tariff)
        all_stakes = sum(stakes.values())

        # There should be several tasks for each of the workers that the move deserves.
        tasks = max(2 * self._tuning.growth * desk.jobs * share, 1)
        room = min((desk.first_allowance(place.entry) + least_work * len(move.parts)) / tasks, self._tuning.first_work)
        attempts: dict[Entry, Attempt] = {}
        for part in sorted(goals, key=lambda part: part.effort.spent / stakes[part]):
            below = Place(route, part, goals[part], share * stakes[part] / all_stakes)
            if part.fork or self._must_give_way(below):
                if not attempts and (task := self._task_at(below)):
                    return task
            elif part not in desk.busy:
                room -= self._allowance(part) + least_work
                if attempts and room < 0:
                    break
                attempts[part] = self._attempt(part, goals[part])
        return AttemptsTask(desk, route, attempts) if attempts else None

    def _stakes_of(self, parts: Collection[Entry], tariff: Tariff) -> dict[Entry, float]:
        """Each has its own gap. Any that may have to lose games could decide the move, so those have equal stakes."""
        half_a_loss = tariff.one_loss // 2
        gaps = {part: part.cost - part.floor for part in parts}
        in_score = (gap if gap < half_a_loss else tariff.unpack(gap).score * tariff.one_point for gap in gaps.values())
        loss_stake = self._tuning.loss_stake * max([1, *in_score])
        return {part: gap if gap < half_a_loss else loss_stake for part, gap in gaps.items()}


def _goals_of_parts(move: Move, goal: int, tariff: Tariff) -> dict[Entry, int]:
    """For the parts that need work, floors that would together bring the move's up to the goal."""
    one_loss = tariff.one_loss
    if move.cost == UNBOUNDED:
        parts = [part for part in move.parts if part.cost == UNBOUNDED]
    elif goal == one_loss:
        parts = [part for part in move.parts if part.cost >= one_loss]
    else:
        parts = [part for part in move.parts if part.floor < part.cost]
    shortfall, half_a_loss = goal - move.floor, one_loss // 2
    gaps = sum(part.cost - part.floor for part in parts if part.cost - part.floor < half_a_loss)
    goals = {}
    for part in parts:
        gap = part.cost - part.floor
        if gap < half_a_loss:  # it takes its share of the shortfall
            goals[part] = part.floor + min(gap, -(-gap * shortfall // gaps))
        else:  # a lost game would make all of it up
            enough = part.floor + shortfall
            goals[part] = min(part.cost, max(enough, tariff.losses(enough) * one_loss))
    return goals
