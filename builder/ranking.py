"""A quick first order for the guesses in a subgame, with no table and no search."""

from typing import NamedTuple

import numpy as np

from ..ledger.entries import Subgame
from .kernels.estimates import Sample, likely_costs
from .kernels.pointers import Array
from .problem import Problem

_SMALLEST_SAMPLE, _LARGEST_SAMPLE = 64, 1 << 14
_GROWTH = 8
_HASTY_GUESSES = 256


class Ranking(NamedTuple):
    order: Array  # the legal guesses, most promising first
    groups: Array | None  # [guess]: the groups that it makes, if every guess was counted on every answer


def rank_guesses(problem: Problem, subgame: Subgame, work: int, hasty: bool = False) -> Ranking:
    """Rank every guess on a sample of the answers, then ever fewer of the best on ever larger samples.

    The first pass looks at about `work` pairs of a guess and an answer. If it is `hasty`, most guesses are left out.
    """
    order = problem.legal_guesses(subgame).copy()
    if hasty:
        order = np.union1d(order[:: 1 + len(order) // _HASTY_GUESSES], subgame.answers[:_SMALLEST_SAMPLE])
    largest = min(len(subgame.answers), _LARGEST_SAMPLE)
    first_sample = sample = min(largest, max(_SMALLEST_SAMPLE, work // len(order)))
    groups, head = np.zeros(len(problem.words), np.int32), len(order)
    while True:
        guesses = np.sort(order[:head])
        costs, counts = _weigh(problem, guesses, subgame._replace(answers=subgame.answers[:sample]))
        if sample == first_sample:
            groups[guesses] = counts
        order[:head] = guesses[np.argsort(costs, kind="stable")]
        if sample == largest:
            return Ranking(order, groups if first_sample == len(subgame.answers) else None)
        sample, head = min(largest, _GROWTH * sample), head // (2 * _GROWTH) + 1


def _weigh(problem: Problem, guesses: Array, subgame: Subgame) -> tuple[Array, Array]:
    """The likely cost of each guess, and the number of groups that it makes."""
    costs, counts = np.empty(len(guesses), np.int64), np.empty(len(guesses), np.int32)
    rows = np.arange(len(subgame.answers), dtype=np.int32)
    weights = [] if problem.weights is None else [0, *problem.weights[subgame.answers]]
    family, points = problem.family[subgame.answers], np.cumsum(weights, dtype=np.int32)
    sample = Sample(rows, subgame.answers, family, points, np.zeros_like(rows), problem.turns_at(subgame))
    for first, ids, groups in problem.spelling.feedback_ids(guesses, subgame.answers):
        likely_costs(
            ids, guesses[first:], sample, problem.binding_traits, problem.holders, problem.scales, costs[first:]
        )
        counts[first : first + len(groups)] = groups
    return costs, counts
