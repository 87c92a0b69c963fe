"""A *verdict* is a bound where only losses count: a cost of 0 and a guess that wins every game, or one lost game."""

from ...jit.compiler import inlined, wide
from ...ledger.bounds import Prices
from .memo import EXACT, LOOSE, Bound, at_least, exact
from .state import ZERO, Position, Search, Table


@inlined
def counts_only_losses(prices: Prices, turns: int) -> bool:
    return 0 < turns < prices.grace and prices.lost_game > 0


@inlined
def won(table: Table, column: int) -> Bound:
    return exact(ZERO, wide(table.columns.guess[column]))


@inlined
def lost(search: Search) -> Bound:
    return at_least(search.prices.lost_game, LOOSE)


@inlined
def is_settled(bound: Bound) -> bool:
    return bound.kind == EXACT or bound.cost > 0


@inlined
def verdict_by_size(search: Search, table: Table, position: Position) -> Bound:
    """With a turn for each answer, they can be guessed one by one. Any other position needs two turns at least."""
    if position.size <= position.turns:
        return won(table, wide(table.rows.own[position.rows[0]]))
    return lost(search) if position.turns < 2 else at_least(ZERO, LOOSE)
