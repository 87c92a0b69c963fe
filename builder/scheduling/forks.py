"""The options in a position that has given way to its guesses."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ...jit.pointers import Array
from ...ledger import UNBOUNDED
from ...ledger.entries import Move
from ..tables.feedback import most_guesses
from .batches import Batch
from .options import Option, Place
from .sweeps import Sweep, Terms
from .tasks import BatchTask, Desk, FollowTask, OrderTask, Task

TaskUnder = Callable[[Move, int, float], Task | None]  # for a followed move, its cutoff and its share of the time


class ForkOptions:
    def __init__(self, desk: Desk, place: Place, task_under: TaskUnder) -> None:
        self._desk, self._tuning, self._place, self._task_under = desk, desk.tuning, place, task_under
        self._entry = entry = place.entry
        self._fork = fork = desk.ledger.fork(entry)
        self._cutoff = min(fork.cutoff(place.wanted), place.goal)
        self._is_unsettled = fork.unsettled(self._cutoff)
        self._best_floor = int(fork.floors[fork.costs.argmin()])  # for the first guess of the best tree
        self._is_best_proved = self._best_floor >= entry.cost
        # Other guesses matter more, the less there is to gain under the best.
        self._confidence = desk.tuning.confidence(entry.tariff, self._best_floor, entry.cost)
        # Until it is known whether any guess wins every game, that comes first.
        self._are_losses_open = entry.floor < entry.tariff.one_loss <= self._cutoff < UNBOUNDED
        is_score_for_later = bool(entry.position.played) or self._cutoff == entry.tariff.one_loss
        self._wants_any_winner = self._are_losses_open and is_score_for_later

    def all(self) -> Iterator[Option]:
        if (missing := self._place.trees_needed - self._fork.trees()) > 0:
            yield from self._for_first_trees(missing)
        elif self._is_unsettled.any():
            yield from self._ordering()
            yield from self.followed_moves()
            if (order := self._order()) is not None:
                yield from self._entrant(order)
                yield from self._sweeps(order)

    def _for_first_trees(self, missing: int) -> Iterator[Option]:
        """Until there are enough, nothing else is done."""
        is_fresh = self._fork.costs == UNBOUNDED
        under_way = [move for guess, move in self._fork.followed.items() if is_fresh[guess]][:missing]
        for move in under_way:
            yield Option(1.0, 0, partial(self._task_under, move, UNBOUNDED))
        if len(under_way) < missing:
            if (order := self._order()) is None:
                yield from self._ordering()
            else:
                is_fresh[list(self._fork.followed)] = False
                yield self._to_follow(int(order[is_fresh[order].argmax()]), 1.0)

    # Guesses that are followed

    def followed_moves(self) -> Iterator[Option]:
        moves = [move for guess, move in self._fork.followed.items() if self._is_unsettled[guess]]
        for rank, move in enumerate(sorted(moves, key=self._standing), 2 if self._is_best_proved else 1):
            stake = self._confidence / rank if rank > self._place.wanted else 1 / rank
            if self._must_lose(move):
                stake /= self._tuning.loss_stake
            spent = move.spent if move.cost < UNBOUNDED else 0  # it has no true rank until it has a tree
            yield Option(stake, spent, partial(self._task_under, move, self._cutoff))

    def _must_lose(self, move: Move) -> bool:
        return self._are_losses_open and self._fork.floors[move.guess] >= self._entry.tariff.one_loss

    def _standing(self, move: Move) -> tuple[bool, bool, int]:
        """Rivals go by their scores, since more work may yet save their lost games."""
        losses = self._entry.tariff.losses
        leads = move.cost == self._entry.cost and losses(move.cost) == losses(move.floor)
        return self._must_lose(move), not leads, move.cost if self._wants_any_winner else move.lowest_score

    def _entrant(self, order: Array) -> Iterator[Option]:
        """The next guess to follow: one that leads already, or else the most promising."""
        fork, tuning, sweep = self._fork, self._tuning, self._desk.sweep_of(self._entry)
        is_open = self._is_unsettled & ~sweep.is_busy
        is_open[list(fork.followed)] = False
        if self._place.route.stage.is_for_a_bound or not is_open.any():
            return
        leads = is_open & (fork.costs <= min(self._cutoff, UNBOUNDED - 1))
        if leads.any():
            guess = int(np.where(leads, fork.costs, UNBOUNDED).argmin())
            rank = 1 if fork.costs[guess] == self._entry.cost else len(fork.followed) + 1
            yield self._to_follow(guess, 1 / rank)
            return

        count = self._entry.effort.entrants + 1
        stake = self._confidence * tuning.entrant_stake / count  # so that the entrants have that stake together
        if self._cutoff == UNBOUNDED:  # every guess will need its turn
            stake = 1 / (len(fork.followed) + 1)
        elif self._wants_any_winner or (self._is_best_proved and not self._are_losses_open):
            stake = 1 / count**2  # a sweep finds a better tree too, and wastes no work
        elif self._are_losses_open and (is_open & sweep.survivors).any():
            is_open &= sweep.survivors
        elif self._are_losses_open:
            stake *= 1 - sweep.losses.success_rate() + 1 / (sweep.losses.settled + 1)
        yield self._to_follow(int(order[is_open[order].argmax()]), stake)

    def _to_follow(self, guess: int, stake: float) -> Option:
        first_tree_work = max(self._desk.first_allowance(self._entry), self._entry.effort.first_tree_work)
        return Option(stake, first_tree_work, lambda _: FollowTask(self._desk, self._place.route, self._entry, guess))

    # The other guesses

    def _sweeps(self, order: Array) -> Iterator[Option]:
        """A sweep's stake falls with each guess that it fails to settle."""
        desk, entry, tuning = self._desk, self._entry, self._tuning
        if self._cutoff == UNBOUNDED or entry.position.opening:
            return
        sweep = desk.sweep_of(entry)
        stake = tuning.proof_stake * (self._confidence if entry.cost <= self._cutoff else 1)
        cells = desk.cells if entry.position.played else desk.room.cells
        if most_guesses(desk.problem, len(entry.position.answers), cells) < len(order):
            yield Option(stake, entry.effort.swept, partial(self._batch_task, sweep.to_count, order))
        elif self._are_losses_open and (self._wants_any_winner or sweep.may_win_every_game(self._fork).any()):
            stake = tuning.proof_stake * sweep.losses.success_rate()
            yield Option(stake, entry.effort.sifted, partial(self._batch_task, sweep.to_find_losses, order))
            stake = tuning.loss_stake / tuning.growth if self._wants_any_winner else 1.0
            yield Option(stake, entry.effort.explored, partial(self._batch_task, sweep.to_find_a_winner, order))
        else:
            to_refute = partial(self._batch_task, sweep.to_refute, desk.promise_of(entry).in_tiers)
            yield Option(stake * sweep.pace.hope(), entry.effort.swept, to_refute)
            if by_losses := self._share_for_losses(sweep):
                to_find_losses = partial(self._batch_task, sweep.to_find_losses, order)
                yield Option(tuning.proof_stake * by_losses, entry.effort.sifted, to_find_losses)

    def _share_for_losses(self, sweep: Sweep) -> float:
        """Beside a tree that wins every game, a lost game refutes a guess. That has more work, the quicker it is."""
        one_loss, floors = self._entry.tariff.one_loss, self._fork.floors
        some_must_lose = ((floors >= one_loss) & (floors < UNBOUNDED)).any()
        if self._cutoff >= one_loss or not some_must_lose or not sweep.may_win_every_game(self._fork).any():
            return 0.0
        by_score, by_losses = sweep.pace.tally.work_to_refute_one(), sweep.losses.work_to_refute_one()
        return by_score / (by_score + by_losses)

    def _batch_task(self, choose: Callable[[Terms], Batch | None], order: Array, share: float) -> Task | None:
        desk, entry = self._desk, self._entry
        seconds = desk.seconds_left * desk.jobs if self._place.wanted == 1 else math.inf
        terms = Terms(self._fork, entry.floor, self._cutoff, order, desk.jobs, desk.has_idle_workers, seconds, share)
        batch = choose(terms)
        return BatchTask(desk, self._place.route, entry, batch) if batch else None

    def _order(self) -> Array | None:
        opening = self._entry.position.opening
        return np.array(opening[:1]) if opening else self._desk.promise_of(self._entry).guesses

    def _ordering(self) -> Iterator[Option]:
        """A small sample misjudges traps, so a long search for a better tree orders its guesses again."""
        desk, entry, growth = self._desk, self._entry, self._tuning.growth
        promise = desk.promise_of(entry)
        if entry.position.opening or promise.is_busy or promise.is_complete:
            return
        pairs = growth**2 * promise.pairs or max(desk.first_work // growth, 1)
        if promise.guesses is None or (not self._is_best_proved and entry.effort.spent > growth**2 * pairs):
            yield Option(1.0, 0, lambda _: OrderTask(desk, self._place.route, entry, pairs))
