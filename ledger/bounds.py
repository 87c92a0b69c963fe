"""Each formula for a floor, once. Kernels compile these same functions.

Every answer that is still unfound pays a turn's price, so a cost is the sum over the turns of the price
times the answers left. Each floor bounds those numbers of answers, and so holds at any prices.
"""

from typing import NamedTuple


class Prices(NamedTuple):
    """What an unfound answer pays for a turn, as a packed cost."""

    guess: int  # within the limit
    loss: int  # for the first turn past it
    overtime: int  # for each turn after that


EVERY_TURN_ONE = Prices(1, 1, 1)


def price(prices: Prices, turns: int) -> int:
    """Of the next turn, with `turns` left before the limit."""
    return prices.guess if turns > 0 else prices.loss if turns == 0 else prices.overtime


def size_floor(prices: Prices, size: int, turns: int, most_groups: int) -> int:
    """If no guess makes more than k groups, t guesses find at most k ** (t - 1) answers.

    With k = n that is 2n - 1 guesses.
    """
    cost, left, found = 0, size, 1
    while left > 0 and price(prices, turns):
        cost += left * price(prices, turns)
        left, found, turns = size - found, found * max(most_groups, 2), turns - 1
    return cost


def guess_floor(prices: Prices, size: int, turns: int, groups: int, is_member: int) -> int:
    """For one guess: 3n - k guesses, or one less if it is an answer. Two guesses find one answer of each group."""
    second, third = price(prices, turns - 1), price(prices, turns - 2)
    return size * price(prices, turns) + (size - is_member) * second + (size - groups) * third


def finest_split_floor(prices: Prices, size: int, turns: int, most_groups: int, by_member: bool) -> int:
    """If no member makes the most groups, a guess either cannot win at once or makes a group less."""
    shortfall = 0 if by_member else min(price(prices, turns - 1), price(prices, turns - 2))
    return size_floor(prices, size, turns, most_groups) + shortfall
