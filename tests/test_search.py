"""The search against brute force and published optima."""

import random
from dataclasses import replace

import numpy as np
import oracle
import pytest
from guesstree.builder import best_openers, build, export_tree, pieces, refining, remove, scheduler, sweep, verify
from guesstree.builder.kernels import traits
from guesstree.builder.problem import spelling_of
from guesstree.builder.searches import Search, best_tree
from guesstree.builder.workers import Alarm, Crew, threads
from guesstree.db import stored_tree
from guesstree.games import Game, Rules, load_game
from searching import MODES, OBJECTIVES, problem_of, search


def small_game(seed, mode, objective, answers=14, extra=8):
    dice = random.Random(f"{seed}{mode}{objective}")
    length, alphabet = 3 + seed % 6, "abcdefghij"[: dice.choice([2, 3, 4, 6, 10])]
    if dice.random() < 0.5:
        secrets = oracle.families(dice, answers, length, alphabet)
    else:
        secrets = oracle.random_words(dice, answers, [length], alphabet)
    rules = Rules("wordle", mode, dice.choice([1, 2, 2, 3, 3, 4, 6]), objective)
    return Game.of(secrets, oracle.random_words(dice, dice.randint(0, extra), [length], alphabet), rules)


def assert_finds_optimum(game, **options):
    done, best = search(game, **options), oracle.optimum(game)
    (solution,) = done.solutions()
    assert game.rules.tariff.cost(*oracle.judge(solution.paths, game)) == game.rules.tariff.cost(*best)
    assert done.ledger.is_final() and done.ledger.verdict().overall.optimal
    assert solution.claim.cost.score == done.ledger.verdict().overall.bound == best[1]


@pytest.fixture(params=["one piece", "race and sweep", "race alone", "stored cells"])
def route(request, monkeypatch):
    """Small games take the routes that large ones do."""
    if request.param != "one piece":
        monkeypatch.setattr(scheduler, "_ONE_PIECE", 0)
    if request.param == "race alone":
        monkeypatch.setattr(sweep, "can_refute", lambda _: False)
    if request.param == "stored cells":
        monkeypatch.setattr(traits, "_MOST_TRAITS", 0)
    spelling_of.cache_clear()
    yield
    spelling_of.cache_clear()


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
def test_optima_with_guesses_enough_to_compact_the_table(seed, mode, objective):
    """Several blocks of guesses, and traps that leave most of them hopeful."""
    dice, alphabet = random.Random(seed), "abcdefghijklmnopq"
    secrets = oracle.families(dice, 24, 3 + seed % 2, alphabet)
    extra = oracle.random_words(dice, 150, [3 + seed % 2], alphabet)
    assert_finds_optimum(Game.of(secrets, extra, Rules("wordle", mode, 4 if mode == "easy" and seed else 3, objective)))


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("mode", MODES)
def test_a_search_cut_short_has_a_valid_tree_and_a_true_bound(mode, objective, route, monkeypatch):
    monkeypatch.setattr(pieces, "_LEAST_WORK", 1)
    monkeypatch.setattr(pieces, "_LIKELY_PROVED", 0)
    monkeypatch.setattr(pieces, "_FEWEST_GUESSES", 1)
    unproved = 0
    for seed in range(40):
        game = small_game(seed, mode, objective, answers=22, extra=12)
        cut, best = search(game, seconds=0, first_work=1), oracle.optimum(game)
        lost, score = oracle.judge(cut.solutions()[0].paths, game)
        bound = cut.ledger.verdict().overall.bound
        assert bound <= min(best[1], score)
        if lost == len(game.answers) - 1 or objective == "score":  # then the bound is on every tree
            assert bound <= oracle.optimum(replace(game, rules=replace(game.rules, objective="score")))[1]
        if cut.ledger.is_final():
            assert game.rules.tariff.cost(lost, score) == game.rules.tariff.cost(*best)
        unproved += not cut.ledger.is_final()
    assert unproved


@pytest.mark.parametrize("mode", MODES)
def test_pieces_too_large_for_a_table_keep_their_parts_and_floors(mode, monkeypatch, db):
    monkeypatch.setattr(refining, "fits", lambda _problem, answers, *_: answers <= 30)
    game = Game.of(load_game().answers[::4], rules=Rules(mode=mode), opener=load_game().answers[0])
    done = search(game, seconds=0)
    (solution,), largest = done.solutions(), done.ledger.leaders[0].parts[0]
    assert oracle.judge(solution.paths, game)[1] == solution.claim.cost.score
    assert not solution.claim.optimal and not largest.is_proved
    assert any(part.is_proved and len(part.subgame.answers) > 10 for part in largest.move.parts)

    first = build(game, time_limit=0)
    nodes = stored_tree(game).tree.walk()
    assert any(len(turns) == 2 and node.claim.optimal and node.cost > 2 * node.answers for turns, node in nodes)
    monkeypatch.setattr(refining, "refine_all", None)  # so the tree can only be the saved one
    assert build(game, time_limit=0) == first


@pytest.mark.parametrize("mode", MODES)
def test_only_openers_that_must_lose_are_screened_out(mode):
    screened_out = 0
    for seed in range(20):
        dice = random.Random(seed)
        secrets, extra = oracle.families(dice, 15, 3, "abcdefghij"), oracle.random_words(dice, 12, [3], "abcdefghij")
        game = Game.of(secrets, extra, Rules(mode=mode, max_guesses=3))
        with threads(1) as workers:
            running = Search(problem_of(game), Crew(workers, Alarm()), wanted=2)
            running.scheduler._race.screen(list(range(len(game.guesses))))
        for index, opener in enumerate(game.guesses):
            if running.ledger.floor_of(index).lost:
                assert oracle.optimum(game, opener)[0] > 0
                screened_out += bool(running.scheduler._race._traps)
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


def test_a_list_too_large_to_sweep_gets_true_floors_from_caps_and_counts(monkeypatch):
    monkeypatch.setattr(sweep, "can_refute", lambda _: False)
    game = load_game(game="distle", length=range(1, 5))
    with threads(2) as workers:
        running = Search(problem_of(game), Crew(workers, Alarm()), first_work=100)
        truth = sweep.count_groups(running.problem, Alarm(), running.problem.every_guess)
        floors, from_caps = 3 * len(game.answers) - truth - 1, running.ledger.floors.copy()
        running.scheduler._sweep._count(60)
    assert 2 * len(game.answers) < from_caps.min() < running.ledger.floors.min()
    assert (running.ledger.floors <= np.maximum(floors, running.ledger.floors.min())).all()
    assert floors.min() <= running.ledger.floors.min() <= build(game, time_limit=0).score


def test_a_large_tree_is_stored_with_the_feedback_of_the_plain_rules(monkeypatch):
    monkeypatch.setattr("guesstree.builder.searches._PLAIN_REPLAY", 0)
    game = load_game(game="distle", length=range(1, 5))
    assert build(game, time_limit=0) == verify(game)


def test_a_search_with_no_time_is_sketched_and_can_be_refined_later(monkeypatch):
    monkeypatch.setattr(refining, "_SKETCH_CELLS", 100)
    game = Game.of(load_game(game="distle", length=range(2, 4)).answers[::14], rules=Rules("distle"))
    game = replace(game, opener=game.answers[0])
    with threads(1) as workers:
        running = Search(problem_of(game), Crew(workers, Alarm(0)), game.opening)
        running.run(punctual=True)
        sketch = oracle.judge(running.solutions()[0].paths, game)
        assert any(part.move for part in running.ledger.leaders[0].parts)
        running.crew.alarm = Alarm()
        running.run()
    best = best_tree(game, running.problem, running.outcome()).strategy
    assert best.optimal and sketch > (best.lost, best.score) == search(game).ledger.cutoff[:2]
