"""Plans: trees as arrays, with a row (guess, parent, finds) for each node, parents first."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

GUESS, PARENT, FINDS = 0, 1, 2  # FINDS is 1 if the node's guess is one of its answers
NO_PARENT = -1


def depths(plan: Array) -> Array:
    """For each node, the guesses up to it and with it."""
    depth, ancestor = np.ones(len(plan), np.int64), plan[:, PARENT].copy()
    while len(below := np.flatnonzero(ancestor != NO_PARENT)):
        depth[below] += 1
        ancestor[below] = plan[ancestor[below], PARENT]
    return depth


def found_by(plan: Array) -> tuple[Array, Array]:
    """Its answers, and the guesses that each takes."""
    finds = plan[:, FINDS] != 0
    return plan[finds, GUESS], depths(plan)[finds]


def branches(plan: Array) -> list[Array]:
    """The plans that follow its first guess."""
    top = np.arange(len(plan))  # each node's ancestor just under the first
    while len(below := np.flatnonzero(plan[top, PARENT] > 0)):
        top[below] = plan[top[below], PARENT]
    order = np.argsort(top, kind="stable")
    place = np.argsort(order)
    regrouped = plan[order]
    parents = regrouped[:, PARENT]
    parents[:] = np.where(parents > 0, place[parents] - place[top[order]], NO_PARENT)
    return np.split(regrouped, np.flatnonzero(parents == NO_PARENT)[1:])[1:]


def each_in_turn(likelier: Array, others: Array) -> Array:
    """Branches that guess each of `likelier`. The first few have a second answer, from `others`, to guess next."""
    rows = np.ones((len(likelier) + len(others), 3), np.int32)
    rows[:, GUESS] = np.concatenate([likelier, others])
    rows[:, PARENT] = np.concatenate([np.full(len(likelier), NO_PARENT), np.arange(len(others))])
    return rows


def join(guess: int, finds: bool, parts: Sequence[Array]) -> Array:
    """The plan that plays `guess`, and then a branch from one of the parts."""
    plan = np.concatenate([np.array([(guess, NO_PARENT, finds)], np.int32), *parts])
    sizes = np.array([len(part) for part in parts], np.int64)
    parents = plan[1:, PARENT]
    parents[:] = np.where(parents == NO_PARENT, 0, parents + np.repeat(1 + np.cumsum(sizes) - sizes, sizes))
    return plan


def paths_of(plan: Array, words: Sequence[str]) -> list[tuple[str, ...]]:
    """The guesses that lead to each answer."""
    routes: list[tuple[str, ...]] = []
    paths = []
    for guess, parent, finds in plan.tolist():
        routes.append((*(() if parent == NO_PARENT else routes[parent]), words[guess]))
        if finds:
            paths.append(routes[-1])
    return paths


def plan_of(paths: Iterable[Sequence[int]]) -> Array:
    """The plan in which those guesses lead to each answer."""
    rows: list[list[int]] = []
    nodes: dict[tuple[int, int], int] = {}
    for path in paths:
        node = NO_PARENT
        for guess in path:
            if (node, guess) not in nodes:
                nodes[node, guess] = len(rows)
                rows.append([guess, node, 0])
            node = nodes[node, guess]
        rows[node][FINDS] = 1
    return np.array(rows, np.int32)
