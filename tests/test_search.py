"""The search against brute force and published optima."""

import random
from dataclasses import replace

import oracle
import pytest
from guesstree.builder import best_openers, build, export_tree, remove
from guesstree.builder.actions.replaying import best_tree, feedback_along
from guesstree.builder.scheduling.tuning import Room, Tuning, tuned
from guesstree.builder.tables.complete import count_groups
from guesstree.builder.workers.alarm import Alarm
from guesstree.builder.workers.crew import threads
from guesstree.db import stored_tree
from guesstree.games import Game, Rules, load_game
from searching import MODES, NEVER, OBJECTIVES, STARVED, in_a_huge_alphabet, new_search, question_of, search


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
    ((solution,), verdict, is_final, _), best = search(game, **options).outcome(), oracle.optimum(game)
    assert game.rules.tariff.cost(*oracle.judge(solution.paths, game)) == game.rules.tariff.cost(*best)
    assert is_final and verdict.overall.optimal
    assert solution.claim.cost.score == verdict.overall.bound == best[1]


@pytest.fixture(params=[Tuning(), Tuning(whole_answers=0), STARVED], ids=["whole", "by openers", "starved"])
def route(request):
    with tuned(request.param):
        yield


@pytest.mark.parametrize("mode", MODES)
def test_wordle_optima_where_cells_are_stored(mode):
    for seed in range(6):
        game = in_a_huge_alphabet(small_game(seed, mode, "wins", answers=10))
        assert not new_search(game).problem.spelling.traits.replace_cells
        best = oracle.optimum(small_game(seed, mode, "wins", answers=10))
        assert search(game).outcome().verdict.overall[::2] == (game.rules.tariff.cost(*best), True)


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
def test_a_search_cut_short_has_a_valid_tree_and_a_true_bound(mode, objective):
    unproved = 0
    for seed in range(40):
        game = small_game(seed, mode, objective, answers=22, extra=12)
        with tuned(STARVED._replace(first_work=1, whole_answers=500 * (seed % 2))):
            ((solution,), verdict, is_final, _), best = search(game, seconds=0).outcome(), oracle.optimum(game)
        lost, score = oracle.judge(solution.paths, game)
        bound = verdict.overall.bound
        assert bound <= min(best[1], score)
        if lost == len(game.answers) - 1 or objective == "score":  # then the bound is on every tree
            assert bound <= oracle.optimum(replace(game, rules=replace(game.rules, objective="score")))[1]
        if is_final:
            assert game.rules.tariff.cost(lost, score) == game.rules.tariff.cost(*best)
        unproved += not is_final
    assert unproved


def test_a_position_too_large_for_a_table_gives_way_and_keeps_its_parts(monkeypatch):
    words = load_game(game="distle", length=3).answers[::2]
    game = Game.of(words, rules=Rules("distle", max_guesses=10), opener=words[0])
    with tuned(room=Room(cells=20_000)):
        done, first = search(game, seconds=0), build(game, time_limit=0)
        (solution,), largest = done.outcome().solutions, question_of(done).leaders()[0].parts[0]
        assert oracle.judge(solution.paths, game)[1] == solution.claim.cost.score
        assert not solution.claim.optimal and largest.floor < largest.cost
        assert any(
            part.floor == part.cost and len(part.position.answers) > 4 for part in largest.fork.leaders(1)[0].parts
        )

        nodes = stored_tree(game).tree.walk()
        assert any(len(turns) == 2 and node.claim.optimal and node.cost > 2 * node.answers for turns, node in nodes)
        monkeypatch.setattr("guesstree.builder.scheduling.tasks.run_attempts", None)  # so it can only be the saved tree
        assert build(game, time_limit=0) == first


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


def test_a_list_too_large_to_sweep_gets_true_floors_from_caps_and_counts():
    game = load_game(game="distle", length=range(1, 4))
    with tuned(Tuning(first_work=100_000, doubt=0), Room(cells=100_000)):
        from_caps, running = question_of(search(game, seconds=0)).start.floor, new_search(game)
    start, problem, alarm = question_of(running).start, running.problem, Alarm()
    counts = count_groups(problem, start.position, problem.every_guess, NEVER)
    from_counts = (3 * len(game.answers) - counts.groups - 1 + counts.late).min()

    def stop_once_counted():
        if start.floor >= from_counts or start.effort.spent > 10**9:
            alarm.ring()

    with threads(1) as crew:
        running.run(crew, alarm, stop_once_counted)
    assert 2 * len(game.answers) < from_caps < start.floor == from_counts


def test_a_large_tree_is_replayed_with_the_feedback_of_the_plain_rules():
    game = load_game(game="distle", length=range(1, 5))
    running = search(game, seconds=0)
    paths = running.outcome().solutions[0].paths
    feedback = feedback_along(paths, running.problem)
    assert all(feedback(guess, secret) == oracle.edits(guess, secret) for *misses, secret in paths for guess in misses)


def test_a_search_with_no_time_is_sketched_and_can_be_refined_later():
    game = Game.of(load_game(game="distle", length=range(2, 4)).answers[::14], rules=Rules("distle"))
    game = replace(game, opener=game.answers[0])
    with threads(1) as crew, tuned(Tuning(first_work=6400)):
        running = new_search(game)
        running.run(crew, Alarm(0), is_punctual=True)
        sketch = oracle.judge(running.outcome().solutions[0].paths, game)
        assert any(part.fork for part in question_of(running).leaders()[0].parts)
        running.run(crew, Alarm())
    best = best_tree(game, running.problem, running.outcome()).strategy
    assert best.optimal and sketch > (best.lost, best.score) == search(game).outcome().verdict.overall.cost[:2]
