"""The floors that kernels give for a position and for a guess, against true costs."""

import itertools
import random

import oracle
import pytest
from guesstree.builder.complete import whole_table
from guesstree.builder.kernels.candidates import merit_needed
from guesstree.builder.pieces import Budget, Piece, Purpose, refine_all
from guesstree.builder.workers import Alarm
from guesstree.games import Game, Rules, load_game
from guesstree.ledger import UNBOUNDED, Cost, Mass, Tariff
from guesstree.ledger.bounds import guess_floor
from guesstree.ledger.entries import Ledger
from reference import Reference
from searching import NEVER, medium_game, problem_of, search, with_weights


@pytest.mark.parametrize("tariff", [Tariff(3, True), Tariff(3, False), Tariff(3, True, True), Tariff(1, False, True)])
def test_no_guess_that_could_beat_the_cutoff_lacks_the_merit_needed(tariff):
    for turns in range(-1, 5) if tariff.breaks_ties else range(2, 5):
        for mass in Mass(9, 9, 1), Mass(4, 12, 5):
            for catch, own, unit in itertools.product(
                range(mass.heaviest + 1, mass.weight + 1), (0, 1, mass.heaviest), (1, 2)
            ):
                floor, merit = (
                    guess_floor(tariff.prices, mass.weight, turns, catch, own),
                    -(-catch // unit) - (-own // unit),
                )
                least = -(-mass.heaviest // unit) + 1  # as a second group brings
                assert merit_needed.py_func(tariff.prices, mass, turns, unit, floor + 1) <= max(merit, least)


@pytest.mark.parametrize("limit", [1, 2, 3, 5])
@pytest.mark.parametrize("objective", ["wins", "score"])
@pytest.mark.parametrize("weighted", [False, True])
def test_floors_without_recursion_hold(limit, objective, weighted):
    tight = 0
    for seed in range(24):
        game = medium_game(seed, "easy", objective, answers=3 + seed, extra=12, limit=limit)
        game = with_weights(game, seed) if weighted else game
        problem, reference = problem_of(game), Reference(game)
        root, table = reference.position(game.answers), whole_table(problem, NEVER)
        floor = table.appraise(problem.root, NEVER)[0].cost
        assert (
            game.rules.tariff.size_floor(problem.setting.mass_of(problem.root), limit) <= floor <= reference.best(*root)
        )
        tight += floor == reference.best(*root)
        for guess in problem.every_guess[::5, None]:
            truth = Cost(*reference.after(game.guesses[guess[0]], *root))
            floors, _ = table.refute(problem.root, NEVER, guess, truth._replace(score=truth.score + 1), allowance=0)
            assert problem.tariff.unpack(int(floors.packed[0])) <= truth
    assert tight > 4


@pytest.mark.parametrize(
    ("words", "length", "mode"), [("wordle", 5, "easy"), ("english", 6, "hard"), ("spanish", 8, "easy")]
)
@pytest.mark.parametrize("weighted", [False, True])
def test_any_goal_up_to_an_openers_cost_is_reached_and_none_beyond(words, length, mode, weighted):
    """Large groups are sampled and asked for shares, and that must not change what an opener costs."""
    game = load_game(words, length=length)
    game = Game.of(game.answers[::3], game.guesses[::9], Rules(mode=mode))
    problem = problem_of(game := with_weights(game, 0) if weighted else game)
    for opener in problem.every_guess[11::400, None]:
        parts = problem.split(problem.root, opener[0])
        cost = Cost.total(
            [
                Cost(0, problem.setting.mass_of(problem.root).weight),
                *(whole_table(problem, NEVER).prove(part, NEVER).floor.cost for part in parts),
            ]
        )
        for short in 400, 90, 7, 0, -1:
            fresh = problem_of(game)
            goal = cost._replace(score=cost.score - short)
            floors, found = whole_table(fresh, NEVER).refute(fresh.root, NEVER, opener, goal)
            assert min(goal, cost) <= problem.tariff.unpack(int(floors.packed[0])) <= cost
            assert (found.plan is not None) == (short < 0)


@pytest.mark.parametrize("seed", range(6))
def test_a_piece_too_large_for_every_guess_gets_a_true_floor_from_counting_them(seed):
    words = oracle.random_words(random.Random(seed), 150, [3], "abcdefgh")
    game = Game.of(words[::5], words, Rules("distle", max_guesses=5))
    problem, size = problem_of(game), len(game.answers)
    piece, budget = Piece.of(Ledger(problem.setting).root), Budget(Purpose.REFINE, 1, size * (size + 9), UNBOUNDED)
    ((finding, effort, _),) = refine_all(problem, Alarm(), [piece], budget)
    most = max(len({oracle.edits(guess, secret) for secret in game.answers}) for guess in game.guesses)
    assert effort.columns < len(game.guesses)
    assert finding.floor.cost.score == 3 * size - most - 1 + max(size - most**2, 0) > 2 * size
    assert finding.floor.cost <= search(game).ledger.cutoff


def test_a_group_is_asked_for_whole_lost_games():
    """Asked for shares of one, every group that loses a game would have to be refuted, where one is enough."""
    problem = problem_of(load_game(mode="hard", max_guesses=4))
    openers = problem.every_guess[::1000]
    refuted = whole_table(problem, NEVER).refute(problem.root, NEVER, openers, Cost(lost=1))
    assert (refuted.floors.packed >= problem.tariff.pack(Cost(lost=1))).all()
    assert refuted.found.work < 2_000_000 * len(openers)
