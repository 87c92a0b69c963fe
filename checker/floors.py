"""Checking each floor against every guess, by the rules that docs/certificates.md numbers and proves."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numba
import numpy as np

from .certificate import Array, Proof
from .claim import Claim, FalseProof
from .goals import Goal
from .groups import GROUPS_AT_ONCE, GUESSES_AT_ONCE, MARKED_GROUPS, add_missed, all_missed, groups_of, in_groups
from .positions import Positions, listed_floor, positions_of
from .rules import Game, are_met, compiled, hints_after

# A pass of its own for the start works out all feedback again. That is a small share of the time once the rows hold
# this many times the start's answers, and a smaller proof is soon checked anyway.
_LONG_PROOF = 1000
_FEW_GUESSES = 8  # counting these one by one takes as long as another batch of groups for the whole run


def check_proof(claim: Claim, game: Game, goal: Goal, proof: Proof, on_progress: Callable[[float], None]) -> None:
    most_played = max(goal.limit, goal.deadline, len(claim.opening))
    positions = positions_of(game, proof, most_played)
    first_fault = partial(_first_fault, game, goal.prices(most_played + 2), positions)
    rows = np.append(0, np.sort(positions.kept))
    if positions.start[-1] > _LONG_PROOF * len(claim.answers):
        _try_every_guess(claim, partial(first_fault, rows[:1]), lambda _: None)
        rows = rows[1:]
    _try_every_guess(claim, partial(first_fault, rows), on_progress)


def _try_every_guess(
    claim: Claim, first_fault: Callable[[int], tuple[int, int]], on_progress: Callable[[float], None]
) -> None:
    first_guesses = range(0, len(claim.guesses), GUESSES_AT_ONCE)
    pool = ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS)
    try:
        try:
            faults = pool.map(first_fault, first_guesses)
        except RuntimeError as error:  # there is no room for another thread
            raise MemoryError from error
        for done, (row, guess) in enumerate(faults, 1):
            if row >= 0:
                raise FalseProof(f"the floor of position {row:,} fails for {claim.guesses[guess]}")
            on_progress(done / len(first_guesses))
    finally:
        pool.shutdown(cancel_futures=True)


@compiled
def _first_fault(game: Game, prices: Array, positions: Positions, rows: Array, first_guess: int) -> tuple[int, int]:
    """One of the rows, and a guess of the run from `first_guess`, that no rule shows to cost its floor; or (-1, -1)."""
    columns = min(GUESSES_AT_ONCE, len(game.letters) - first_guess)
    number, mark = groups_of(game, first_guess, columns)
    word, weight, opening, facts = game.word, game.weight, game.opening, game.facts
    stamps = np.zeros(len(word) + 1, np.int64)
    stamp = 0
    own = np.empty(columns, np.int64)
    missed = np.empty(GUESSES_AT_ONCE, np.int32)
    unsettled = np.empty(columns, np.int64)
    for row in rows:
        answers = positions.answers[positions.start[row] : positions.start[row + 1]]
        played, hints, floor = positions.played[row], positions.hints[row], positions.floor[row]
        now, second, third = prices[played], prices[played + 1], prices[played + 2]
        is_forced = played < len(opening)
        total = 0
        own[:] = 0
        for answer in answers:
            total += weight[answer]
            if 0 <= word[answer] - first_guess < columns:
                own[word[answer] - first_guess] = weight[answer]
        # Rule 1: two guesses find one answer of each group at most. The largest groups are enough for most guesses.
        missed[:] = 0
        for first_group in range(0, MARKED_GROUPS, GROUPS_AT_ONCE):
            add_missed(mark, first_group, answers, weight, missed)
            left = 0
            for column in range(columns):
                guess = first_guess + column
                if total * now + (total - own[column]) * second + missed[column] * third >= floor:
                    continue
                if (not is_forced or guess == opening[played]) and are_met(hints, facts, guess):
                    unsettled[left] = column
                    left += 1
            if left <= _FEW_GUESSES:
                break
        for column in unsettled[:left]:
            guess = first_guess + column
            stamp += 1
            cost = total * now + (total - own[column]) * second
            cost += all_missed(number, column, answers, weight, stamps, stamp) * third
            if cost >= floor:
                continue
            # Rule 2: a guess that learns nothing is never needed.
            grouped, bounds = in_groups(number[column], answers)
            if len(bounds) == 2 and not own[column] and not is_forced:
                continue
            # Rule 3: a group may have a row, with a higher floor than rule 1 gave it.
            for i in range(len(bounds) - 1):
                group = grouped[bounds[i] : bounds[i + 1]]
                if cost < floor and word[group[0]] != guess:
                    group_total = 0
                    for answer in group:
                        group_total += weight[answer]
                    counted = group_total * second + (group_total - weight[group[0]]) * third
                    listed = listed_floor(positions, group, played + 1, hints_after(game, hints, guess, group[0]))
                    cost += max(listed, counted) - counted
            if cost < floor:
                return row, guess
    return -1, -1
