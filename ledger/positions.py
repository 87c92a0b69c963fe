"""Positions, which are known by their content, and what the ledger must know of a game. Words are indices here."""

import hashlib
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol

import numpy as np

from .bounds import Mass, price
from .cost import Tariff
from .plans import Array, found_by


class Position(NamedTuple):
    answers: Array  # heaviest first
    turns: int  # left before the deadline
    hints: frozenset[int]  # all that makes a guess illegal
    opening: tuple[int, ...]  # the guesses that must come next
    played: tuple[int, ...]  # one of the ways here
    key: bytes  # the same for any way here

    @classmethod
    def of(
        cls,
        answers: Array,
        turns: int,
        hints: frozenset[int] = frozenset(),
        opening: tuple[int, ...] = (),
        played: tuple[int, ...] = (),
    ) -> "Position":
        content = repr((turns, sorted(hints), opening)).encode() + np.sort(answers).astype("<i4", copy=False).tobytes()
        return cls(answers, turns, hints, opening, played, hashlib.blake2b(content, digest_size=16).digest())


class Split(NamedTuple):
    """What a guess leaves. Groups of one or two answers need no search, unless an opening binds them."""

    positions: list[Position]  # largest first
    likelier: Array  # the first answer of each small group, the pairs' first
    others: Array  # the second of each pair


class Setting(Protocol):
    words: tuple[str, ...]
    answers: Array  # heaviest first
    weights: Array | None  # [word]: 0 unless it is an answer
    group_caps: Array  # [word]: it makes no more groups than this
    most_groups: int  # the highest of those

    def split(self, position: Position, guess: int) -> Split: ...

    def legal_guesses(self, position: Position) -> Array: ...


def weights_of(setting: Setting, answers: Array) -> Array:
    return np.ones(len(answers), np.int64) if setting.weights is None else setting.weights[answers].astype(np.int64)


def mass_of(setting: Setting, answers: Array) -> Mass:
    if setting.weights is None:
        return Mass(len(answers), len(answers), 1)
    return Mass(len(answers), int(setting.weights[answers].sum()), int(setting.weights[answers[0]]))


def game_costs(tariff: Tariff, turns: int, longest: int) -> Sequence[int]:
    """Packed, for a game of each length from 0 guesses up."""
    prices = tariff.prices
    return [0, *accumulate(price(prices, turns - played) for played in range(longest))]


def cost_of(setting: Setting, plan: Array, tariff: Tariff, turns: int) -> int:
    answers, lengths = found_by(plan)
    return int(np.array(game_costs(tariff, turns, lengths.max()))[lengths] @ weights_of(setting, answers))


def cost_beside_positions(setting: Setting, position: Position, split: Split, tariff: Tariff) -> int:
    """Of the guess's own turn, and of the groups that need no search."""
    _, one_guess, two_guesses, three_guesses = game_costs(tariff, position.turns, 3)
    return (
        one_guess * mass_of(setting, position.answers).weight
        + (two_guesses - one_guess) * int(weights_of(setting, split.likelier).sum())
        + (three_guesses - one_guess) * int(weights_of(setting, split.others).sum())
    )
