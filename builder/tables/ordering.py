"""A quick order of promise for a position's guesses, with no table and no search."""

from typing import NamedTuple

import numpy as np

from ...jit.pointers import Array
from ...ledger.entries import Finding
from ...ledger.positions import Position
from ..kernels.estimates import Sample, likely_costs
from .complete import counts_on_a_sample
from .feedback import Stopped
from .problem import Problem

_SMALLEST_SAMPLE, _LARGEST_SAMPLE = 64, 1 << 14
_GROWTH = 8  # of the sample from one pass to the next, which weighs half as many pairs


class Order(NamedTuple):
    guesses: Array  # the legal ones, most promising first
    findings: list[Finding]  # the groups that each makes, if every guess was weighed on every answer
    pairs: int  # of a guess and an answer, that were weighed


def order_guesses(problem: Problem, position: Position, pairs: int, stop: Array) -> Order:
    """Weigh the guesses on a sample of the answers, and then ever fewer of the best on ever larger samples.

    The first pass weighs about that many pairs. If those are too few for all the guesses, most are left at the end.
    """
    order = problem.legal_guesses(position).copy()
    largest = min(len(position.answers), _LARGEST_SAMPLE)
    size = min(largest, max(_SMALLEST_SAMPLE, pairs // len(order)))
    head = len(order)
    if head * size > pairs:
        spread = np.union1d(order[:: 1 + head * size // max(pairs, 1)], position.answers[:_SMALLEST_SAMPLE])
        order, head = np.concatenate([spread, np.setdiff1d(order, spread, assume_unique=True)]), len(spread)
    weighed = 0
    while True:
        guesses, sample = np.sort(order[:head]), position.answers[:size]
        costs, groups = _weigh(problem, guesses, sample, position.turns, stop)
        order[:head] = guesses[np.argsort(costs, kind="stable")]
        weighed += head * size
        if size == largest:
            counts = counts_on_a_sample(position, sample, guesses, groups) if head == len(order) else []
            return Order(order, [*counts], weighed)
        size, head = min(largest, _GROWTH * size), head // (2 * _GROWTH) + 1


def in_tiers(problem: Problem, order: Array) -> Array:
    """In ever larger tiers, each with like guesses together. Those leave much the same groups, and share their work."""
    tiers: list[Array] = []
    while len(order):
        better = len(order) // _GROWTH
        tiers.insert(0, order[better:])
        order = order[:better]
    return np.concatenate([problem.spelling.traits.alike_together(tier)[::-1] for tier in tiers])


def _weigh(problem: Problem, guesses: Array, answers: Array, turns: int, stop: Array) -> tuple[Array, Array]:
    """The likely cost of each guess, and the number of groups that it makes."""
    costs, counts = np.empty(len(guesses), np.int64), np.empty(len(guesses), np.int32)
    rows = np.arange(len(answers), dtype=np.int32)
    points = np.cumsum([] if problem.weights is None else [0, *problem.weights[answers]], dtype=np.int32)
    sample = Sample(rows, answers, problem.family[answers], points, np.zeros_like(rows), turns)
    for first, ids, groups in problem.spelling.feedback_ids(guesses, answers):
        if stop[0]:
            raise Stopped
        likely_costs(
            ids, guesses[first:], sample, problem.binding_traits, problem.holders, problem.scales, costs[first:]
        )
        counts[first : first + len(groups)] = groups
    return costs, counts
