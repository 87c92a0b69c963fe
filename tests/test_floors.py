"""The floors that kernels give for a position and for a guess, against true costs."""

import itertools
import random
from collections import Counter

import numpy as np
import oracle
import pytest
from guesstree.builder.kernels.candidates import merit_needed
from guesstree.builder.scheduling.attempts import Attempt, run_attempts
from guesstree.builder.scheduling.tuning import Tuning
from guesstree.builder.tables.complete import count_groups, whole_table
from guesstree.builder.workers.alarm import Alarm
from guesstree.games import Game, Rules, load_game
from guesstree.ledger import LOSSES_ONLY, UNBOUNDED, Cost, Mass, Tariff
from guesstree.ledger.bounds import guess_floor
from guesstree.ledger.positions import cost_beside_positions, mass_of
from reference import Reference
from searching import (
    MODES,
    NEVER,
    medium_game,
    new_search,
    problem_of,
    proved_cost,
    query_for,
    question_of,
    search,
    start_of,
    with_weights,
)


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
        tariff, floor = game.rules.tariff, game.rules.tariff.unpack(table.appraise(query_for(problem))[1].cost)
        assert tariff.size_floor(mass_of(problem, problem.answers), limit) <= floor <= reference.best(*root)
        tight += floor == reference.best(*root)
        for guess in problem.every_guess[::5, None]:
            truth = tariff.pack(Cost(*reference.after(game.guesses[guess[0]], *root)))
            assert table.refute(query_for(problem, None, truth + 1, 0), guess)[1].costs[0] <= truth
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
        split, tariff = problem.split(start_of(problem), opener[0]), game.rules.tariff
        cost = cost_beside_positions(problem, start_of(problem), split, tariff)
        cost += sum(tariff.pack(proved_cost(problem, part)) for part in split.positions)
        for short in 400, 90, 7, 0, -1:
            fresh = problem_of(game)
            found, floors = whole_table(fresh, NEVER).refute(query_for(fresh, None, cost - short), opener)
            assert min(cost - short, cost) <= floors.costs[0] <= cost
            assert (found.tree is not None) == (short < 0)


@pytest.mark.parametrize("seed", range(6))
def test_a_piece_too_large_for_every_guess_gets_a_true_floor_from_counting_them(seed):
    words = oracle.random_words(random.Random(seed), 150, [3], "abcdefgh")
    game = Game.of(words[::5], words, Rules("distle", max_guesses=5))
    running, size = new_search(game), len(game.answers)
    attempt = Attempt.on(question_of(running).start, UNBOUNDED, 1000)
    (((floor, _), reach, _),) = run_attempts(running.problem, Tuning(), size * (size + 9), Alarm(), [attempt])
    most = max(len({oracle.edits(guess, secret) for secret in game.answers}) for guess in game.guesses)
    assert reach.guesses < len(game.guesses)
    assert floor.cost == 3 * size - most - 1 + max(size - most**2, 0) > 2 * size
    assert floor.cost <= question_of(search(game)).cutoff


@pytest.mark.parametrize("seed", range(4))
def test_counting_an_openers_groups_shows_no_more_late_answers_than_it_has(seed):
    """Short words of many letters, so that groups outgrow the few edit lists that there are."""
    words = oracle.random_words(random.Random(seed), 90, [1, 1, 2, 2, 2], "abcdefghijklmnop")
    game = Game.of(words, rules=Rules("distle", objective="score"))
    running, shown = new_search(game), 0
    start = question_of(running).start
    counts = count_groups(running.problem, start.position, running.problem.every_guess, NEVER)
    running.ledger.take(start, counts)
    for guess, opener in enumerate(game.guesses):
        groups = {}
        for secret in game.answers:
            groups.setdefault(tuple(oracle.edits(opener, secret)), []).append(secret)
        finest = [max(len({oracle.edits(then, one) for one in group}) for then in words) for group in groups.values()]
        late, two_guesses = len(game.answers) - sum(finest), 3 * len(game.answers) - len(groups) - 1
        assert counts.late[guess] <= late
        assert two_guesses + counts.late[guess] <= start.fork.floors[guess]
        shown = max(shown, counts.late[guess] / late)
    assert shown > 0.7


@pytest.mark.parametrize("mode", ["easy", "hard"])
def test_a_group_is_asked_for_whole_lost_games(mode):
    """Asked for shares of one, every group that loses a game would have to be refuted, where one is enough."""
    problem = problem_of(load_game(mode=mode, max_guesses=4))
    openers, one_loss = problem.every_guess[::1000], problem.rules.tariff.one_loss
    found, floors = whole_table(problem, NEVER).refute(query_for(problem, None, one_loss), openers)
    assert (floors.costs >= one_loss).all()
    assert found.work < 1_500_000 * len(openers)


def game_with_traps(seed, mode):
    dice = random.Random(f"{seed}{mode}")
    words = oracle.families(dice, 60, 4, "abcdefghijkl"[: 7 + seed % 6])
    words = [first + word[1:] for word in words[:2] for first in "abcdefghijkl"[: 4 + seed % 7]] + words[::2]
    return Game.of(words[: 16 + seed % 15], words, Rules(mode=mode, max_guesses=3 + seed % 3))


@pytest.mark.parametrize("mode", MODES)
def test_traps_and_cores_drop_only_guesses_that_must_lose(mode):
    """Each opener is asked by itself, so that one wrongly dropped guess below it can show."""
    verdicts = set()
    for seed in range(30):
        game = game_with_traps(seed, mode)
        problem, reference = problem_of(game), Reference(game)
        query = query_for(problem, None, LOSSES_ONLY.one_loss)._replace(tariff=LOSSES_ONLY)
        for guess in problem.every_guess[::3, None]:
            lost, *_ = reference.after(game.guesses[guess[0]], *reference.position(game.answers))
            verdicts.add(lost == 0)
            assert (whole_table(problem, NEVER).refute(query, guess)[0].tree is not None) == (lost == 0)
    assert verdicts == {False, True}


def family_game(seed, mode):
    """A family of up to eleven, and now and then a stranger or two. Few guesses try more than one of its letters."""
    dice = random.Random(f"family {seed}")
    letters, stem = "abcdefghijk"[: 5 + seed % 7], dice.choice(["ab", "xy", "xx", "xya"])
    answers = [letter + stem for letter in letters]
    others = oracle.random_words(dice, 6 + seed % 25, [len(stem) + 1], letters + 3 * stem)
    return Game.of(answers + others[: seed % 5 // 2], others, Rules(mode=mode, max_guesses=3 + seed % 3))


def can_be_won(game):
    """As the search says, and the reference agrees."""
    problem, reference = problem_of(game), Reference(game)
    query = query_for(problem, None, LOSSES_ONLY.one_loss)._replace(tariff=LOSSES_ONLY)
    found, floor, _ = whole_table(problem, NEVER).prove(query)
    assert (found.tree is not None) == (floor.cost == 0) == reference.can_win(*reference.position(game.answers))
    return floor.cost == 0


@pytest.mark.parametrize("mode", MODES)
def test_a_family_is_given_up_only_if_it_must_lose(mode):
    verdicts = Counter(can_be_won(family_game(seed, mode)) for seed in range(150))
    assert min(verdicts[True], verdicts[False]) > 15


@pytest.mark.parametrize(
    ("mode", "firsts", "stem", "guesses"),
    [("hard", "abcdefg", "xyyy", "abcdx abczz efgyw"), ("strict", "abcdef", "abxxxx", "ayycbby bzzzaaz defayxb")],
)
def test_a_family_is_won_by_a_lesser_guess_that_leaves_the_next_one_legal(mode, firsts, stem, guesses):
    """The first guess singles out all that the second does and more, but its hints forbid the third."""
    assert can_be_won(Game.of([first + stem for first in firsts], guesses.split(), Rules(mode=mode, max_guesses=3)))


def cost_under(game, cutoff):
    problem = problem_of(game)
    return game.rules.tariff.unpack(whole_table(problem, NEVER).prove(query_for(problem, None, cutoff))[1].cost)


def test_a_core_that_hints_bound_refutes_only_guesses_with_those_hints():
    for seed in range(200):
        dice = random.Random(seed)
        family = [first + "ab" for first in "cdefg"[: 3 + seed % 3]]
        answers, others = (oracle.random_words(dice, count, [3], "abcdefghij") for count in (3 + seed % 9, 40))
        reference = Reference(game := Game.of(family + answers, others, Rules(mode="hard", max_guesses=3)))
        best = reference.best(*reference.position(game.answers))
        assert best[0] > 0 or cost_under(game, game.rules.tariff.one_loss) == best


@pytest.mark.parametrize("separator", ["abyy", "abzz"])
def test_a_core_in_strict_mode_refutes_no_other_guess(separator):
    """Both openers leave aaaa, bbbb and cccc, and only one leaves their separator legal."""
    answers = ["aaaa", "bbbb", "cccc", "emem", "fnfn", "dphh", "dpii", "dpjj"]
    game = Game.of(answers, ["pmny", "defz", "dphi", separator], Rules(mode="strict", max_guesses=3))
    assert cost_under(game, game.rules.tariff.one_loss).foremost == 0


def test_a_core_refutes_nothing_while_a_lost_game_could_still_be_best():
    for seed in range(230, 240):
        dice, alphabet = random.Random(seed), "abcdefghijklmn"[: 8 + seed % 7]
        answers, others = (oracle.random_words(dice, count, [2 + seed % 2], alphabet) for count in (8 + seed % 17, 30))
        reference = Reference(game := Game.of(answers, others, Rules(max_guesses=3)))
        assert cost_under(game, UNBOUNDED) == reference.best(*reference.position(game.answers))


def test_two_turns_are_searched_when_a_guess_separates_only_the_first_rows():
    """The opener leaves one group, in which a guess tells all apart but the two lightest."""
    letters = [chr(0x4E00 + number) for number in range(9)]
    answers = ["".join(letter if bit >> i & 1 else "a" for i, letter in enumerate(letters[:7])) for bit in range(70)]
    twins = [letter + "a" * 6 for letter in letters[7:]]
    game = Game.of([*answers[1:], *twins], ["".join(letters[:7]), "z" * 7], Rules(max_guesses=3))
    problem = problem_of(game.with_weights([1 if answer in twins else 2 for answer in game.answers]))
    query = query_for(problem, None, problem.rules.tariff.one_loss)
    found, floors = whole_table(problem, NEVER).refute(query, np.array(problem.index_of(["z" * 7])))
    assert found.tree is None
    assert floors.costs[0] >= query.cutoff
