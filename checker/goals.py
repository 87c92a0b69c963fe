"""What each proof has to show, and the faults in one that can be seen without playing a guess."""

from typing import NamedTuple

import numpy as np

from .certificate import Array, Proof
from .claim import Claim, FalseProof

LOSS = 1 << 32  # more than any score
_NEVER = -1


class Goal(NamedTuple):
    """No strategy costs under `cost`, if a game past the limit counts twice that, and one past the deadline `LOSS`."""

    limit: int
    deadline: int
    cost: int

    def prices(self, most_played: int) -> Array:
        """[guesses played]: the price of the next."""
        played = np.arange(most_played + 1)
        prices = (played < self.limit).astype(np.int64)
        prices[played == self.limit] = self.limit
        prices[played == self.deadline] += LOSS
        return prices


def goals_of(claim: Claim) -> list[Goal]:
    limit = claim.max_guesses
    if claim.objective == "score":
        return [Goal(limit, _NEVER, claim.score)]
    if claim.objective == "wins":
        return [Goal(limit, limit, claim.lost_weight * LOSS + claim.score)]
    return [Goal(min(limit, claim.worst), claim.worst, claim.score), Goal(0, claim.worst - 1, LOSS)]


def check_outline(claim: Claim, goal: Goal, proof: Proof) -> None:
    if int(proof.floor[0]) < goal.cost:
        raise FalseProof("its floor for the start is under its tree's cost, so a better tree may exist")
    parent, guess, answer = proof.parent[1:], proof.guess[1:], proof.answer[1:]
    answers = set(claim.answers)
    answer_numbers = [number for number, word in enumerate(claim.guesses) if word in answers]
    has_earlier_parent = (parent >= 0) & (parent < np.arange(1, len(proof.parent)))
    has_words = (guess >= 0) & (guess < len(claim.guesses)) & np.isin(answer, answer_numbers)
    if not (has_earlier_parent & has_words).all():
        raise FalseProof("a position does not follow from an earlier one by a guess and an answer")
    # The limits on positions and on pairs keep this under 2 ** 56.
    steps = (parent * len(claim.guesses) + guess) * len(answers) + np.searchsorted(answer_numbers, answer)
    steps.sort()
    if (steps[1:] == steps[:-1]).any():
        raise FalseProof("two rows have the same parent, guess and answer")
