"""One call of each kernel that a game's search and certificate can need, so that all are compiled."""

import numpy as np

from ...games import Game
from ...jit.pointers import Array
from ...ledger.positions import Position
from ..kernels.lemmas import FIELDS, NOTED_FIELDS
from .complete import CompleteTable, count_groups
from .feedback import Query
from .ordering import order_guesses
from .problem import Problem


def call_each_kernel(game: Game, stop: Array) -> None:
    problem = Problem.of(game)
    start = Position.of(problem.answers, game.rules.max_guesses)
    one_guess = order_guesses(problem, start, len(game.answers), stop).guesses[:1].copy()
    count_groups(problem, start, one_guess, stop)
    for position in problem.split(start, int(one_guess[0])).positions:
        problem.legal_guesses(position)
    table, query = CompleteTable(problem, start, stop), Query(start, game.rules.tariff, stop, cutoff=1)
    table.appraise(query)
    table.spell_out(query, one_guess, np.empty((64, FIELDS), np.int64), np.zeros((64, NOTED_FIELDS), np.int64))
