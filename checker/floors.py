"""Checking each floor against every guess, by the rules that docs/certificates.md numbers and proves."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numba
import numpy as np

from .certificate import Array, Claim, FalseProof, Proof
from .positions import Positions, answers_at, listed_floor, positions_of
from .rules import WIN, Game, are_met, compiled, feedback, hints_after

LOSS = 1 << 32  # more than any score
_NEVER = -1
_GUESSES_AT_ONCE = 64


def check_proofs(claim: Claim, game: Game, proofs: list[Proof], on_progress: Callable[[float], None]) -> None:
    """Each proof has a limit, a deadline past which a game costs `LOSS`, and a floor that its start must have."""
    limit, score, worst = claim.max_guesses, claim.score, claim.worst
    goals = {
        "score": [(limit, _NEVER, score)],
        "wins": [(limit, limit, claim.lost_weight * LOSS + score)],
        "worst": [(min(limit, worst), worst, score), (0, worst - 1, LOSS)],
    }
    runs = np.array_split(np.arange(len(game.letters)), 1 + len(game.letters) // _GUESSES_AT_ONCE)
    for number, (proof, (limit, deadline, goal)) in enumerate(zip(proofs, goals[claim.objective], strict=True)):
        if proof.floor[0] < goal:
            raise FalseProof("its floor for the start is under its tree's cost, so a better tree may exist")
        positions = positions_of(game, proof)
        played = np.arange(positions.played.max() + 3)
        prices = (played < limit) + limit * (played == limit) + LOSS * (played == deadline)  # of the next guess
        with ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS) as pool:
            try:
                faults = pool.map(partial(_first_fault, game, prices, positions), runs)
                for done, (position, guess) in enumerate(faults, 1):
                    if position >= 0:
                        raise FalseProof(f"the floor of position {position:,} fails for {claim.guesses[guess]}")
                    on_progress((number + done / len(runs)) / len(proofs))
            finally:
                pool.shutdown(cancel_futures=True)


@compiled
def _first_fault(game: Game, prices: Array, positions: Positions, guesses: Array) -> tuple[int, int]:
    """A position, and one of the guesses, that no rule shows to cost its floor; or (-1, -1)."""
    groups, first = _number_groups(game, guesses)
    heaviest, weight, opening, facts = np.zeros(first[-1], np.int32), game.weight, game.opening, game.facts
    for position, floor in enumerate(positions.floor):
        answers, played, hints = answers_at(positions, position), positions.played[position], positions.hints[position]
        total, is_forced = weight[answers].sum(), played < len(opening)
        now, second, third = prices[played], prices[played + 1], prices[played + 2]
        _weigh_heaviest(groups, answers, weight, heaviest)
        for column, guess in enumerate(guesses):
            if (is_forced and guess != opening[played]) or not are_met(hints, facts, guess):
                continue
            # Rule 1: two guesses find one answer of each group at most.
            own, catch = heaviest[first[column]], heaviest[first[column] : first[column + 1]].sum()
            if total * now + (total - own) * second + (total - catch) * third >= floor:
                continue
            # Rule 2: a guess that learns nothing is never needed.
            group_of = groups[:, column][answers]
            if not own and not is_forced and group_of.min() == group_of.max():
                continue
            # Rule 3: a guess costs its turn and its groups.
            if total * now + _floor_of_groups(game, prices, positions, position, guess, group_of) < floor:
                return position, guess
    return -1, -1


@compiled
def _number_groups(game: Game, guesses: Array) -> tuple[Array, Array]:
    """[answer, column]: a number for its group. A guess's numbers start at its `first`, which stands for winning."""
    everyone = np.arange(len(game.word)).astype(np.uint16)
    groups, first = np.empty((len(everyone), len(guesses)), np.uint32), np.zeros(len(guesses) + 1, np.int64)
    for column, guess in enumerate(guesses):
        numbers = {WIN: 0}
        for answer, code in enumerate(feedback(game, guess, everyone)):
            groups[answer, column] = first[column] + numbers.setdefault(code, len(numbers))
        first[column + 1] = first[column] + len(numbers)
    return groups, first


@compiled
def _weigh_heaviest(groups: Array, answers: Array, weight: Array, heaviest: Array) -> None:
    """For each group of every guess at once. The heaviest answer comes last, and so stays."""
    heaviest[:] = 0
    for answer in answers[::-1]:
        own = weight[answer]
        for group in groups[answer]:
            heaviest[group] = own


@compiled
def _floor_of_groups(
    game: Game, prices: Array, positions: Positions, position: int, guess: int, group_of: Array
) -> int:
    played, order = positions.played[position] + 1, np.argsort(group_of, kind="mergesort")
    answers, floor, start = answers_at(positions, position)[order], 0, 0
    for end in range(1, len(order) + 1):
        if end == len(order) or group_of[order[end]] != group_of[order[start]]:
            group, start = answers[start:end], end
            if game.word[group[0]] != guess:
                total = game.weight[group].sum()
                plain = total * prices[played] + (total - game.weight[group[0]]) * prices[played + 1]
                hints = hints_after(game, positions.hints[position], guess, group[0])
                floor += max(plain, listed_floor(positions, group, played, hints))
    return floor
