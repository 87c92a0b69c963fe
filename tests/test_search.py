"""The search against brute force and published optima."""

import itertools
import random
from dataclasses import replace

import numpy as np
import oracle
import pytest
from guesstree.builder import best_openers, build, driver, export_tree, pieces, remove
from guesstree.builder.driver import Driver
from guesstree.builder.plans import paths_of
from guesstree.builder.problem import LOST_GAME, Problem
from guesstree.builder.tables import FeedbackTable
from guesstree.builder.workers import Alarm, threads
from guesstree.games import Game, Rules, load_game

MODES = ["easy", "hard", "strict"]
OBJECTIVES = ["wins", "score"]
NEVER = np.zeros(1, np.uint8)


def small_game(seed, mode, objective, answers=14, extra=8):
    dice = random.Random(f"{seed}{mode}{objective}")
    length, alphabet = 3 + seed % 6, "abcdefghij"[: dice.choice([2, 3, 4, 6, 10])]
    if dice.random() < 0.5:
        secrets = oracle.families(dice, answers, length, alphabet)
    else:
        secrets = oracle.random_words(dice, answers, [length], alphabet)
    rules = Rules("wordle", mode, dice.choice([1, 2, 2, 3, 3, 4, 6]), objective)
    return Game.of(secrets, oracle.random_words(dice, dice.randint(0, extra), [length], alphabet), rules)


def problem_of(game):
    return Problem(game.rules, game.guesses, game.answers, game.rules.max_guesses)


def search(game, jobs=1, seconds=float("inf"), **options):
    with threads(jobs) as workers:
        running = Driver(problem_of(game), workers, game.opener, **options)
        running.run(Alarm(seconds))
    return running


def assert_finds_optimum(game, **options):
    done, best = search(game, **options), oracle.optimum(game)
    (solution,) = done.solutions()
    assert game.rules.rank(*oracle.judge(solution.paths, game)) == game.rules.rank(*best)
    assert done.standings.is_final()
    assert solution.score == done.best_and_bound()[2] == best[1]


@pytest.fixture(params=["one piece", "race and sweep", "race alone"])
def route(request, monkeypatch):
    """Small games take the routes that large ones do."""
    if request.param != "one piece":
        monkeypatch.setattr(driver, "_ONE_PIECE", 0)
    if request.param == "race alone":
        monkeypatch.setattr(driver, "can_sweep", lambda _: False)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("mode", MODES)
def test_wordle_optima(mode, objective, route):
    for seed in range(30):
        assert_finds_optimum(small_game(seed, mode, objective), jobs=1 + seed % 2)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("mode", MODES)
def test_optima_with_a_fixed_opener(mode, objective):
    for seed in range(30, 60):
        game = small_game(seed, mode, objective)
        assert_finds_optimum(replace(game, opener=random.Random(seed).choice(game.guesses)))


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_distle_optima(objective, route):
    for seed in range(25):
        dice = random.Random(seed)
        words = oracle.random_words(dice, 16, range(dice.randint(1, 4), 5), "abcdef"[: dice.randint(2, 6)])
        assert_finds_optimum(Game.of(words, rules=Rules("distle", "easy", dice.randint(1, 4), objective)))


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(3))
def test_optima_with_guesses_enough_to_narrow_the_table(seed, mode, objective):
    """Several blocks of guesses, and traps that leave most of them hopeful."""
    dice, alphabet = random.Random(seed), "abcdefghijklmnopq"
    secrets = oracle.families(dice, 24, 3 + seed % 2, alphabet)
    extra = oracle.random_words(dice, 150, [3 + seed % 2], alphabet)
    assert_finds_optimum(Game.of(secrets, extra, Rules("wordle", mode, 4 if mode == "easy" and seed else 3, objective)))


@pytest.mark.parametrize(("length", "answers"), [(5, 7), (5, 33), (5, 90), (5, 700), (8, 60), (8, 900)])
def test_counting_finds_the_finest_guess(length, answers):
    """With two guesses, every group wins exactly one game, so the losses give the count away."""
    words = load_game("english", length=length).answers
    for seed in range(3):
        dice = random.Random(seed)
        game = Game.of(dice.sample(words, answers), dice.sample(words, 200), Rules(max_guesses=2))
        guesses = dice.sample(game.guesses, len(game.guesses)) if answers < 100 else game.guesses
        finest = max(len({game.rules.feedback(guess, secret) for secret in game.answers}) for guess in guesses)
        problem = problem_of(game)
        table = FeedbackTable(problem, problem.root, np.array([game.guesses.index(g) for g in guesses]), NEVER)
        assert table.search(NEVER).cost // LOST_GAME == answers - finest
        if answers > 100:
            break


@pytest.mark.parametrize("mode", MODES)
def test_a_proof_in_instalments_reaches_the_same_cost(mode):
    words = load_game().answers
    problem = problem_of(Game.of(words[:150], words[::4], Rules(mode=mode)))
    table = FeedbackTable(problem, problem.root, problem.legal_guesses(problem.root), NEVER)
    cost, settled = table.search(NEVER, width=1).cost, np.zeros(len(problem.words), np.uint8)
    for instalment in itertools.count():
        found = table.search(NEVER, cutoff=cost, allowance=500 * instalment, settled=settled)
        if found.plan is not None:
            cost = found.cost
            assert sum(map(len, paths_of(found.plan, problem.words))) == cost
        if found.ended:
            break
    assert instalment > 3
    assert cost == FeedbackTable(problem, problem.root, table.guesses, NEVER).search(NEVER).cost


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("mode", MODES)
def test_a_search_cut_short_has_a_valid_tree_and_a_true_bound(mode, objective, route, monkeypatch):
    monkeypatch.setattr(pieces, "_LEAST_WORK", 1)
    monkeypatch.setattr(pieces, "_LIKELY_PROVED", 0)
    monkeypatch.setattr(pieces, "_FEWEST_GUESSES", 1)
    unproved = 0
    for seed in range(60):
        game = small_game(seed, mode, objective, answers=22, extra=12)
        cut, best = search(game, seconds=0, first_work=1), oracle.optimum(game)
        lost, score = oracle.judge(cut.solutions()[0].paths, game)
        bound = cut.best_and_bound()[2]
        assert bound <= min(best[1], score)
        if lost == len(game.answers) - 1 or objective == "score":  # then the bound is on every tree
            assert bound <= oracle.optimum(replace(game, rules=replace(game.rules, objective="score")))[1]
        if cut.standings.is_final():
            assert game.rules.rank(lost, score) == game.rules.rank(*best)
        unproved += not cut.standings.is_final()
    assert unproved


@pytest.mark.parametrize("mode", MODES)
def test_pieces_too_large_for_a_table_still_give_a_tree(mode, monkeypatch):
    monkeypatch.setattr(driver, "MOST_CELLS", 4000)
    game = Game.of(load_game().answers[::4], rules=Rules(mode=mode), opener=load_game().answers[0])
    (solution,) = search(game, seconds=0).solutions()
    assert oracle.judge(solution.paths, game)[1] == solution.score
    assert not solution.optimal


@pytest.mark.parametrize("mode", MODES)
def test_only_openers_that_must_lose_are_screened_out(mode):
    screened_out = 0
    for seed in range(20):
        dice = random.Random(seed)
        secrets, extra = oracle.families(dice, 15, 3, "abcdefghij"), oracle.random_words(dice, 12, [3], "abcdefghij")
        game = Game.of(secrets, extra, Rules(mode=mode, max_guesses=3))
        with threads(1) as workers:
            running = Driver(problem_of(game), workers, wanted=2)
            running._screen(list(range(len(game.guesses))), Alarm())
        for index, opener in enumerate(game.guesses):
            if not running.standings.may_win_all(index):
                assert oracle.optimum(game, opener)[0] > 0
                screened_out += bool(running._traps)
    assert screened_out > 50


@pytest.mark.parametrize("mode", MODES)
def test_openers_are_ranked_by_their_optima(mode):
    for seed in range(10):
        game = small_game(seed, mode, "wins")
        openers, complete = best_openers(game, 4)
        assert complete
        assert [(o.lost, o.score) for o in openers] == sorted(oracle.optimum(game, g) for g in game.guesses)[:4]
        assert all((o.lost, o.score) == oracle.optimum(game, o.opener) and o.optimal for o in openers)


@pytest.mark.parametrize("mode", MODES)
def test_one_job_and_two_prove_the_same_score(mode):
    game = Game.of(load_game().answers[::3], rules=Rules(mode=mode))
    one = build(game, jobs=1)
    remove(game)
    two = build(game, jobs=2)
    assert one.optimal and two.optimal and one.score == two.score


@pytest.mark.parametrize(
    ("opener", "mode", "limit", "score"),
    [
        ("salet", "easy", 6, 7920),
        ("salet", "hard", 6, 8122),
        ("salet", "strict", 6, 8125),
        ("palet", "hard", 5, 8206),
        ("raise", "easy", 6, 8014),
        ("adieu", "easy", 6, 8370),
        ("audio", "easy", 6, 8404),
        (None, "easy", 6, 7920),
        (None, "hard", 6, 8122),
    ],
)
def test_published_optima(opener, mode, limit, score):
    game = load_game(opener=opener, mode=mode, max_guesses=limit)
    strategy = build(game, time_limit=float("inf"))
    assert (strategy.score, strategy.lower_bound, strategy.optimal) == (score, score, True)
    assert oracle.judge([line.split(",") for line in export_tree(game).split()], game) == (0, score)


TRAP = "bills dills fills gills hills kills mills pills"
ILL = "drill frill grill krill prill"
OUND = "berry bound cough ditty droit junta mound round shine sound thump which"


@pytest.mark.parametrize(
    ("answers", "extra", "rules", "expected"),
    [
        ("xxxix xxxvi", "", Rules(mode="hard"), {"score": 3}),
        (ILL, "fudgy", Rules(), {"score": 11, "opener": "fudgy"}),
        (ILL, "", Rules(), {"score": 15}),
        ("bumpy dumpy jumpy", "jibed", Rules(max_guesses=2), {"opener": "jibed", "lost": 0, "score": 6}),
        (TRAP, "", Rules(mode="hard"), {"lost": 2, "score": 45, "worst": 8}),
        (OUND, "", Rules("wordle", "hard", 3, "wins"), {"lost": 0, "score": 29}),
        (OUND, "", Rules("wordle", "hard", 3, "score"), {"lost": 1, "score": 28}),
        ("at ate eat tea tee teen neat ten net", "", Rules("distle", max_guesses=10), {"score": 18}),
        ("a", "", Rules(max_guesses=1), {"score": 1}),
        (" ".join(chr(0x4E00 + n) for n in range(600)), "", Rules(), {"lost": 594, "worst": 600}),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_known_small_games(answers, extra, rules, expected):
    summary = build(Game.of(answers.split(), extra.split(), rules), time_limit=0.5).summary()
    assert {name: summary[name] for name in expected} == expected
    assert summary["optimal"] or len(answers) > 1000
