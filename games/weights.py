"""Weights as the whole numbers that scores are sums of."""

import logging
import math
from collections.abc import Sequence

from ..ledger.cost import MOST_WEIGHT

PAST_DISCOUNT = 16  # with the daily game's history, this makes a repeat come about one day in nine


def whole_numbers(weights: Sequence[float]) -> list[int]:
    """Whole numbers stay as they are, and decimals become the smallest whole numbers in the same proportion.

    If their total would be over the limit, they are scaled to nine tenths of it instead, and rounded to at least 1.
    """
    if all(isinstance(weight, int) for weight in weights) and sum(weights) <= MOST_WEIGHT:
        return list(map(int, weights))

    from fractions import Fraction

    exact = {weight: Fraction(str(weight)) for weight in set(weights)}
    common = math.lcm(*(each.denominator for each in exact.values()))
    whole = [int(exact[weight] * common) for weight in weights]
    if common > 1 or sum(whole) > MOST_WEIGHT:
        divisor = math.gcd(*whole)
        whole = [each // divisor for each in whole]
    if (total := sum(whole)) <= MOST_WEIGHT:
        return whole
    target = MOST_WEIGHT * 9 // 10
    logging.getLogger(__name__).info("The weights are scaled to whole numbers that total about %s.", f"{target:,}")
    return [max(1, (2 * each * target + total) // (2 * total)) for each in whole]
