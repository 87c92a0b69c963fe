"""Plans: trees as arrays, with a row (guess, parent, finds) for each node, parents first."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

GUESS, PARENT, FINDS = 0, 1, 2  # FINDS is 1 if the node's guess is one of its answers
NO_PARENT = -1


def in_turn(answers: Array) -> Array:
    """The plan that guesses each answer, one after another."""
    return np.array([(answer, node - 1, 1) for node, answer in enumerate(answers.tolist())], np.int32)


def join(guess: int, finds: bool, branches: Sequence[Array]) -> Array:
    """The plan that plays `guess`, and then one of the branches."""
    plan = np.concatenate([np.array([(guess, NO_PARENT, finds)], np.int32), *branches])
    sizes = np.array([len(branch) for branch in branches], np.int64)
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
