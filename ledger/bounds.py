"""Each formula for a floor, once. Kernels compile these same functions.

Every answer that is still unfound pays a turn's price times its weight, so a cost is the sum over the turns of the
price times the weight left. Each floor bounds those weights, and so holds at any prices. Without weights each is 1.
"""

from typing import NamedTuple


class Prices(NamedTuple):
    """What an unfound answer pays for a turn, as a packed cost. Turns count down to a deadline, as a rule the limit."""

    guess: int  # within the limit
    loss: int  # for the first turn past the deadline
    overtime: int  # for each turn after that
    grace: int = 0  # turns by which the deadline comes after the limit
    penalty: int = 0  # for the first of those; the others are free
    lost_game: int = 0  # the part of `loss` that counts games, if the objective does


class Mass(NamedTuple):
    """All that these floors need to know of a set of answers."""

    size: int
    weight: int  # of them all
    heaviest: int  # no answer weighs more

    @classmethod
    def of(cls, size: int, weight: int) -> "Mass":
        """Every answer weighs at least 1, which limits the heaviest."""
        return cls(size, weight, weight - size + 1)


EVERY_TURN_ONE = Prices(1, 1, 1)


def price(prices: Prices, turns: int) -> int:
    """Of the next turn, with `turns` left before the deadline."""
    if turns > prices.grace:
        return prices.guess
    if turns < 0:
        return prices.overtime
    if turns == 0:
        return prices.loss
    return prices.penalty if turns == prices.grace else 0


def is_free(prices: Prices, turns: int) -> bool:
    """Whether the next turn and all later ones cost nothing."""
    return turns < 0 and not prices.overtime


def size_floor(prices: Prices, mass: Mass, turns: int, most_groups: int) -> int:
    """If no guess makes more than k groups, t guesses find at most k ** (t - 1) answers.

    With k = n and no weights, that is 2n - 1 guesses.
    """
    cost = 0
    left = mass.weight
    found = 1  # at most, after the next guess
    while left > 0 and not is_free(prices, turns):
        cost += left * price(prices, turns)
        left = mass.weight - found * mass.heaviest
        found *= max(most_groups, 2)
        turns -= 1
    return cost


def guess_floor(prices: Prices, weight: int, turns: int, catch: int, own: int) -> int:
    """For one guess, which weighs `own` as an answer. Two guesses find one answer of each group at most.

    Its `catch` is the weight of the heaviest in each. With k groups and no weights, that is 3n - k - `own` guesses.
    """
    second, third = price(prices, turns - 1), price(prices, turns - 2)
    return weight * price(prices, turns) + (weight - own) * second + (weight - catch) * third


def finest_split_floor(prices: Prices, mass: Mass, turns: int, most_groups: int, by_member: bool) -> int:
    """Without weights: if no member makes the most groups, a guess either cannot win at once or makes a group less."""
    shortfall = 0 if by_member else min(price(prices, turns - 1), price(prices, turns - 2))
    return size_floor(prices, mass, turns, most_groups) + shortfall
