"""The groups into which guesses split answers, and what the next guess can catch: the heaviest answer of each."""

import numpy as np

from .certificate import Array
from .rules import WIN, Game, compiled, feedback

GUESSES_AT_ONCE = 128  # with 64, the rough count takes 8% longer; with 256, it is no faster
_MARKED_GROUPS = 32  # the bits of a mark


@compiled
def groups_of(game: Game, first_guess: int, columns: int) -> tuple[Array, Array]:
    """Two tables for a run of guesses, each of which is a column.

    `number[column, answer]` is the same for two answers just if they are in one group.
    `mark[answer, column]` is a bit that only the answer's group has, or 0 if that is not among the largest.
    """
    everyone = np.arange(len(game.word)).astype(np.uint16)
    number = np.empty((columns, len(everyone)), np.uint16)
    mark = np.zeros((len(everyone), GUESSES_AT_ONCE), np.uint32)
    for column in range(columns):
        numbers = {WIN: 0}
        for answer, code in enumerate(feedback(game, first_guess + column, everyone)):
            number[column, answer] = numbers.setdefault(code, len(numbers))
        sizes = np.bincount(number[column])
        mark_of_group = np.zeros(len(sizes), np.uint32)
        for bit in range(min(_MARKED_GROUPS, len(sizes))):
            largest = sizes.argmax()
            mark_of_group[largest] = 1 << bit
            sizes[largest] = 0
        for answer in range(len(everyone)):
            mark[answer, column] = mark_of_group[number[column, answer]]
    return number, mark


@compiled
def most_caught(mark: Array, answers: Array, weight: Array) -> Array:
    """[column]: at least the catch. An answer is left out only if a heavier one, which came earlier, had its mark."""
    assert mark.shape[1] == GUESSES_AT_ONCE  # spares the inner loop its index checks, and so two thirds of its time
    seen = np.zeros(GUESSES_AT_ONCE, np.uint32)
    caught = np.zeros(GUESSES_AT_ONCE, np.int32)
    for answer in answers:
        its_weight = weight[answer]
        for column in range(GUESSES_AT_ONCE):
            its_mark = mark[answer, column]
            caught[column] += 0 if np.uint32(seen[column] & its_mark) else its_weight
            seen[column] |= its_mark
    return caught


@compiled
def catch(number: Array, column: int, answers: Array, weight: Array, is_seen: Array) -> int:
    """Exactly, for one guess. `is_seen` is room to work in, which is all false before and after."""
    caught = 0
    for answer in answers:
        group = number[column, answer]
        caught += weight[answer] * (1 - is_seen[group])
        is_seen[group] = True
    for answer in answers:
        is_seen[number[column, answer]] = False
    return caught


@compiled
def in_groups(number: Array, answers: Array) -> tuple[Array, Array]:
    """The answers, group by group and still heaviest first in each; and where each group starts, and the last ends."""
    keys = np.empty(len(answers), np.int64)
    for i, answer in enumerate(answers):
        keys[i] = number[answer] << 16 | answer
    keys.sort()
    bounds = [i for i in range(len(keys)) if i == 0 or keys[i] >> 16 != keys[i - 1] >> 16]
    bounds.append(len(keys))
    return keys.astype(np.uint16), np.array(bounds)
