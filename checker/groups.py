"""The groups into which guesses split answers, and what the next guess must miss: all but the heaviest of each."""

import numpy as np

from .certificate import Array
from .rules import WIN, Game, compiled, feedback

GUESSES_AT_ONCE = 128  # with 64, checking the classic game takes almost half as long again
GROUPS_AT_ONCE = 64  # the bits of a number
MARKED_GROUPS = 3 * GROUPS_AT_ONCE  # a mark is one byte, since two make counting a fifth slower


@compiled
def groups_of(game: Game, first_guess: int, columns: int) -> tuple[Array, Array]:
    """Two tables for a run of guesses, each of which is a column.

    `number[column, answer]` is the same for two answers just if they are in one group. The largest group has 0.
    `mark[answer, column]` is that number too, but at most `MARKED_GROUPS`.
    """
    everyone = np.arange(len(game.word)).astype(np.uint16)
    number = np.empty((columns, len(everyone)), np.uint16)
    mark = np.zeros((len(everyone), GUESSES_AT_ONCE), np.uint8)
    for column in range(columns):
        numbers = {WIN: 0}
        for answer, code in enumerate(feedback(game, first_guess + column, everyone)):
            number[column, answer] = numbers.setdefault(code, len(numbers))
        by_size = np.argsort(np.argsort(-np.bincount(number[column])))
        for answer in range(len(everyone)):
            number[column, answer] = by_size[number[column, answer]]
            mark[answer, column] = min(number[column, answer], MARKED_GROUPS)
    return number, mark


@compiled
def add_missed(mark: Array, first_group: int, answers: Array, weight: Array, missed: Array) -> None:
    """Add to `missed[column]` what is missed in the batch of groups from `first_group`. Each of those has a bit."""
    assert mark.shape[1] == len(missed) == GUESSES_AT_ONCE  # spares the inner loop its index checks: 2/3 of its time
    seen = np.zeros(GUESSES_AT_ONCE, np.int64)
    for answer in answers:
        its_weight = weight[answer]
        for column in range(GUESSES_AT_ONCE):
            place = np.uint8(mark[answer, column] - first_group)  # for an earlier batch, this wraps round to over 127
            bit = 1 << place if place < GROUPS_AT_ONCE else 0
            earlier = seen[column]
            seen[column] = earlier | bit
            missed[column] += its_weight if earlier & bit else 0


@compiled
def all_missed(number: Array, column: int, answers: Array, weight: Array, stamps: Array, stamp: int) -> int:
    """In all groups of one guess. Each group that is seen gets `stamp`, which must not be among the `stamps` yet."""
    missed = 0
    for answer in answers:
        group = number[column, answer]
        missed += weight[answer] if stamps[group] == stamp else 0
        stamps[group] = stamp
    return missed


@compiled
def in_groups(number: Array, answers: Array) -> tuple[Array, Array]:
    """The answers, group by group and still heaviest first in each; and where each group starts, and the last ends."""
    sizes = np.bincount(number[answers])
    ends = np.cumsum(sizes)
    place = ends - sizes
    grouped = np.empty_like(answers)
    for answer in answers:
        grouped[place[number[answer]]] = answer
        place[number[answer]] += 1
    return grouped, np.append(0, ends[sizes > 0])
