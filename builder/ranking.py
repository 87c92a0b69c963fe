"""A quick first order for the guesses at a spot, with no table and no search."""

from typing import NamedTuple

import numpy as np

from .kernels.estimates import Sample, likely_costs
from .kernels.pointers import Array
from .problem import MOST_ROWS, Problem, Spot

_SMALLEST_SAMPLE = 64
_NARROWING = 8


class Ranking(NamedTuple):
    order: Array  # the legal guesses, most promising first
    groups: Array  # [guess]: the groups that it makes of the first sample
    sampled: bool  # whether that sample left any answer out


def rank_guesses(problem: Problem, spot: Spot, work: int) -> Ranking:
    """Rank every guess on a sample of the answers, then ever fewer of the best on ever larger samples.

    The first pass looks at about `work` pairs of a guess and an answer.
    """
    order = problem.legal_guesses(spot).copy()
    largest = min(len(spot.answers), MOST_ROWS)
    first_sample = sample = min(largest, max(_SMALLEST_SAMPLE, work // len(order)))
    groups, head = np.zeros(len(problem.words), np.int32), len(order)
    while True:
        guesses = np.sort(order[:head])
        costs, counts = _weigh(problem, guesses, spot._replace(answers=spot.answers[:sample]))
        if sample == first_sample:
            groups[guesses] = counts
        order[:head] = guesses[np.argsort(costs, kind="stable")]
        if sample == largest:
            return Ranking(order, groups, first_sample < len(spot.answers))
        sample, head = min(largest, _NARROWING * sample), head // (2 * _NARROWING) + 1


def _weigh(problem: Problem, guesses: Array, spot: Spot) -> tuple[Array, Array]:
    """The likely cost of each guess, and the number of groups that it makes."""
    costs, counts = np.empty(len(guesses), np.int64), np.empty(len(guesses), np.int32)
    rows = np.arange(len(spot.answers), dtype=np.int32)
    sample = Sample(rows, spot.answers, problem.family[spot.answers], np.zeros_like(rows), problem.turns_at(spot))
    for first, ids, groups in problem.feedback_ids(guesses, spot.answers):
        likely_costs(ids, guesses[first:], sample, problem.traits, problem.holders, problem.weights, costs[first:])
        counts[first : first + len(groups)] = groups
    return costs, counts
