"""The plain rules against the oracle, and the kernels against the plain rules."""

import itertools
import random
from collections import defaultdict

import oracle
import pytest
from guesstree import InputError
from guesstree.builder.tables.problem import Problem
from guesstree.games import Game, Rules, Turn, edits, load_game
from guesstree.games.typed import parse_turns
from guesstree.games.wordle import colours
from guesstree.ledger.positions import Position
from guesstree.solver.situations import fitting_any_tie_break

ALPHABETS = ["ab", "abc", "añéøжλ", "abcdefghijklmnop"]


@pytest.mark.parametrize(
    ("guess", "secret", "expected"),
    [
        ("sease", "essay", "yyyyb"),
        ("error", "elder", "gbbbg"),
        ("marine", "nature", "bgybyg"),
        ("sueño", "señor", "gbyyy"),
        ("kafig", "käfig", "gbggg"),
    ],
)
def test_colours(guess, secret, expected):
    assert colours(guess, secret) == expected


def test_hard_mode_counts_copies():
    assert not Rules(mode="hard").allows("slows", [Turn("alley", "byybb")])
    assert Rules(mode="hard").allows("skill", [Turn("alley", "byybb")])


def test_hard_is_not_strict():
    history = [Turn("tarse", "bgbby")]
    assert Rules(mode="hard").allows("pagle", history)
    assert not Rules(mode="strict").allows("pagle", history)


@pytest.mark.parametrize(
    ("guess", "secret", "expected"),
    [
        ("hack", "fkc", "TRD"),
        ("fkc", "hack", "TRI"),
        ("oversuspicious", "smile", "RRDRDDDDDDDD"),
        ("times", "smile", "RRTR"),
        ("smith", "smile", "RR"),
        ("astound", "distant", "RRDRI"),
        ("quiz", "fizz", "RRR"),
        ("", "ab", "II"),
        ("ab", "", "DD"),
        ("", "", ""),
    ],
)
def test_edits(guess, secret, expected):
    assert edits.get_transformation_list(guess, secret) == list(expected)
    assert edits.edit_distance(guess, secret) == len(expected)


def test_the_distance_is_the_restricted_one():
    assert edits.get_edit_dist_table("ca", "abc") == [[0, 1, 2, 3], [1, 1, 2, 2], [2, 1, 2, 3]]


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_plain_rules_match_the_oracle(alphabet):
    dice = random.Random(alphabet)
    for _ in range(500):
        guess, secret, word = ("".join(dice.choices(alphabet, k=6)) for _ in range(3))
        marks = oracle.tiles(guess, secret)
        assert colours(guess, secret) == marks
        for mode in "hard", "strict":
            assert Rules(mode=mode).allows(word, [Turn(guess, marks)]) == oracle.is_legal(mode, word, guess, marks)
        guess, secret = guess[: dice.randint(0, 6)], secret[: dice.randint(0, 6)]
        assert "".join(edits.get_transformation_list(guess, secret)) == oracle.edits(guess, secret)


def partition(words, ids):
    groups = defaultdict(set)
    for word, feedback in zip(words, ids, strict=False):
        groups[feedback].add(word)
    return set(map(frozenset, groups.values()))


@pytest.mark.parametrize("alphabet", ALPHABETS)
@pytest.mark.parametrize(
    ("game", "lengths"),
    [("wordle", [n]) for n in (1, 3, 5, 8, 15, 16, 31)]
    + [("distle", lengths) for lengths in (range(1, 6), [4], range(12, 16), [1, 2, 15], [1, 16, 30, 31])],
)
def test_kernels_group_secrets_as_the_plain_rules_do(game, lengths, alphabet):
    dice, rules = random.Random(f"{game}{lengths}{alphabet}"), Rules(game)
    words = oracle.random_words(dice, 15, lengths, alphabet)
    # Near copies make equal feedback likely even among long words.
    for word in words[:] * 2:
        letters, place = list(word), dice.randrange(len(word))
        letters[place], letters[place - 1] = dice.choice([letters[place - 1], *alphabet]), letters[place]
        words.append("".join(letters))
    words = tuple(sorted(set(words)))
    problem = Problem(rules, words, words)
    secrets = [words[row] for row in problem.answers]
    for first, rows, counts in problem.spelling.feedback_ids(problem.every_guess, problem.answers):
        for guess, ids, count in zip(words[first:], rows, counts, strict=False):
            expected = partition(secrets, [rules.feedback(guess, secret) for secret in secrets])
            assert partition(secrets, ids) == expected
            assert count == len(expected)


@pytest.mark.parametrize("mode", ["hard", "strict"])
@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_kernel_legality_matches_the_plain_rules(mode, alphabet):
    dice, rules = random.Random(alphabet), Rules(mode=mode)
    words = tuple(oracle.random_words(dice, 150, [6], alphabet))
    problem = Problem(rules, words, words)
    for guess in dice.sample(range(len(words)), 8):
        for position in problem.split(Position.of(problem.answers, 6, opening=(guess, guess)), guess).positions:
            turn = Turn(words[guess], colours(words[guess], words[position.answers[0]]))
            assert [words[i] for i in problem.legal_guesses(position)] == [w for w in words if rules.allows(w, [turn])]


@pytest.mark.parametrize("matches_first", [True, False])
def test_any_tie_break_keeps_the_secret_and_still_narrows(matches_first):
    dice = random.Random(1)
    words = oracle.random_words(dice, 60, range(2, 7), "abc")
    kept = same_distance = 0
    for guess, secret in (dice.sample(words, 2) for _ in range(100)):
        marks = oracle.edits(guess, secret, matches_first)
        fits = fitting_any_tie_break(Rules("distle"), words, Turn(guess, marks))
        assert secret in fits
        kept += len(fits)
        same_distance += sum(len(w) == len(secret) and len(oracle.edits(guess, w)) == len(marks) for w in words)
    assert kept < 0.8 * same_distance


@pytest.mark.parametrize(
    "typed",
    [
        "bybbg",
        "BYBBG",
        "-y--g",
        ".y..g",
        "xyxxg",
        "01002",
        "⬛🟨⬛⬛🟩",
        "⬜️🟨⬜️⬜️🟩",
        "⬛🟦⬛⬛🟧",
        "-y—g",
        "b y b b g",
        "0,1,0,0,2",
    ],
)
def test_wordle_feedback_as_typed(typed):
    game = load_game()
    assert parse_turns(game, ["SALET", typed]) == [("salet", "bybbg")]
    assert parse_turns(game, ["salet", *typed.split(), "crane", "bbbbb"]) == [("salet", "bybbg"), ("crane", "bbbbb")]


@pytest.mark.parametrize("typed", ["RRTR", "r,r,t,r", "[R, R, T, R]", "['R', 'R', 'T', 'R']", "R R T R", "r, r, t, r"])
def test_distle_feedback_as_typed(typed):
    game = Game.of(["times", "smile"], rules=Rules("distle"))
    assert parse_turns(game, ["times", typed]) == [("times", "RRTR")]
    assert parse_turns(game, ["times", *typed.split(), "a", "II"]) == [("times", "RRTR"), ("a", "II")]


def test_stray_punctuation_is_not_a_distle_win():
    game = Game.of(["times", "smile"], rules=Rules("distle"))
    assert parse_turns(game, ["smile", "[ ]"]) == [("smile", "")]
    with pytest.raises(InputError, match="must be edits"):
        parse_turns(game, ["smile", "'"])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (["salet"], "no feedback"),
        (["salet", "bybb"], "4 tiles"),
        (["salet", "bybbq"], "'q'"),
        (["sale", "bybb"], "4 letters"),
        (["sal3t", "bybbb"], "not a word"),
    ],
)
def test_bad_turns_name_their_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_turns(load_game(), typed)


def test_no_guess_earns_more_edit_lists_than_its_cap():
    distle, reached = Rules("distle").variant, 0
    for guess_length, secret_length in itertools.product(range(1, 6), repeat=2):
        secrets = ["".join(each) for each in itertools.product("abcz", repeat=secret_length)]
        guesses = random.Random(0).choices(list(itertools.product("abc", repeat=guess_length)), k=12)
        lists = {oracle.edits("".join(guess), secret) for guess in guesses for secret in secrets}
        assert len(lists) <= distle.most_replies(guess_length, secret_length)
        reached += len(lists) == distle.most_replies(guess_length, secret_length)
    assert reached > 5
