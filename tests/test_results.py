"""Claims and results where two features meet."""

import math
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from guesstree import InputError
from guesstree.builder import best_openers, build, certify
from guesstree.db import SHIPPED, key_of, stored_tree
from guesstree.db.writer import Writer
from guesstree.games import Game, Rules, load_game
from guesstree.report import make_report
from guesstree.solver import advise, best_guesses, play_games, review

DISTLE = Rules("distle", max_guesses=10)
ONE_HEAVY = Game.of(
    ["bat", "cat", "fat", "hat", "mat", "zzz"], ["bcf", "bcfhm", "qqq"], DISTLE, weights={"zzz": 100, "bat": 1}
)
TRAP = "drill frill grill krill prill"


def test_a_table_that_leaves_guesses_out_proves_nothing():
    ranked, proved = best_openers(ONE_HEAVY, 10)
    assert proved and next(each for each in ranked if each.opener == "qqq").score == 224
    advice = advise(ONE_HEAVY, time_limit=0)
    assert advice.lower_bound <= 119 / 105 and (advice.expected == 119 / 105 or not advice.optimal)


@pytest.mark.parametrize("turns", ["adieu bbbbb story bbybg", "house bbbby", "crane byyby"])
def test_the_top_five_in_the_daily_game(cli, turns):
    assert len(cli.json("next", "--words", "nyt", *turns.split(), "--top", 5)["alternatives"]) == 4


def test_a_ranking_with_a_deadline_past_the_limit():
    game = Game.of([first + "ot" for first in "cghjnort"], ["ohm"], Rules("distle", "easy", 2, "worst"))
    ranked, proved = best_openers(game, 2)
    assert proved and len(ranked) == 2


def test_a_ranking_of_worst_cases_is_proved_only_if_it_is_right():
    answers, extra = ["broad", "knead", "nomad", "salad", "stead"], ["endow", "clank", "earth", "salon", "sooth"]
    game = Game.of(answers, extra, Rules(objective="worst"))
    ranked, proved = best_openers(game, 2, time_limit=0)
    assert not proved or [each.worst for each in ranked] == [2, 2]
    ranked, proved = best_openers(game, 2)
    assert proved and [each.worst for each in ranked] == [2, 2]


def test_a_search_that_carries_on_keeps_to_its_opening():
    game = Game.of(["crane", "slate"], ["fudgy"], Rules(objective="worst"), ["slate", "fudgy"])
    build(game, time_limit=0)
    assert build(game).optimal and stored_tree(game).tree.paths() == [["slate"], ["slate", "fudgy", "crane"]]


def test_a_proof_for_one_opener_says_so(cli, word_file):
    game = "--words", word_file(TRAP), "--guesses", word_file("fudgy", "more.txt"), "--opener", "drill"
    for command in (
        ["build", *game],
        ["show", *game],
        ["next", *game],
        ["list"],
        ["simulate", *game, "--agent", "random"],
    ):
        shown = cli(*command).stdout
        assert shown.count("optimal") == shown.count("optimal for its opener")
    page = make_report(load_game(game[1], guesses=game[3], opener="drill"), games=5).html
    assert page.count("proved optimal") == page.count("proved optimal for its opener") == 2


def test_a_check_says_that_it_is_weight_which_no_strategy_loses_less_of(cli):
    game = Game.of(TRAP.split(), rules=Rules(max_guesses=2), weights={"drill": 9, "frill": 7, "grill": 2})
    build(game)
    certify(game, "trap.cert")
    shown = cli("check", "trap.cert").stdout
    assert "loses less weight" in shown and "3 lost, weighing 6" in shown
    assert cli.json("check", "trap.cert")["lost_weight"] == 6


LUCKY = """
import random

class WordleAgent:
    def __init__(self, dictionary, **settings):
        self.words = dictionary

    def AgentFunction(self, percepts):
        return random.choice(self.words) if percepts[0] == 0 else self.words[percepts[0]]
"""


def test_an_agents_random_numbers_are_not_those_that_chose_the_secrets(cli, word_file):
    Path("lucky.py").write_text(LUCKY)
    options = "simulate", "--words", word_file(load_game().answers[::4]), "--agent", "lucky.py", "--games", 6
    first, again = (cli.lines(*options, "--seed", 1)[0] for _ in range(2))
    assert first["score"] == again["score"] > 6 * 6


def test_a_review_takes_turns_with_their_feedback(cli):
    def words(*typed):
        return [move["guess"] for move in cli.json("review", *typed, "--time-limit", 0)["moves"]]

    for typed in (
        "crane bbbby speed ggggg",
        "crane ----y speed",
        "crane ⬛⬛⬛⬛🟨 speed 22222",
        "crane b b b b y speed",
    ):
        assert words(*typed.split()) == ["crane", "speed"]
    assert "No turn wins" in cli.error("review", "crane", "bbbby")
    assert "Turn 1 has bbbbg, but crane against speed earns bbbby" in cli.error("review", "crane", "bbbbg", "speed")
    assert "goes on after" in cli.error("review", "speed", "ggggg", "crane", "bbbby", "speed")
    with pytest.raises(InputError, match="bbbby is feedback"):
        review(load_game(), ["crane", "bbbby", "speed"])


def test_a_move_that_beats_a_fixed_opener_is_not_luck():
    free = Game.of(TRAP.split(), ["fudgy"])
    fixed = review(replace(free, opener="drill"), ["fudgy", "grill"])
    assert (fixed.par, fixed.choice, fixed.luck) == review(free, ["fudgy", "grill"])[1:4]


def test_a_review_stars_only_what_is_not_proved(cli):
    row = cli("review", "--words", "nyt", "crane", "abbot", "--time-limit", 0).stdout.splitlines()[1].split()
    assert row[5:7] == ["tarse", "3.452"]


@pytest.fixture
def with_past_answers(word_file):
    return load_game("nyt", mode="hard", past=word_file(load_game().answers[::3]))


def test_a_search_is_no_worse_than_a_stored_tree_that_could_play_the_game(with_past_answers):
    game, paths = with_past_answers, stored_tree(load_game("nyt", mode="hard")).tree.paths()
    score = sum(len(path) * game.weight_of(path[-1]) for path in paths)
    for advice in advise(game, time_limit=0), best_guesses(game, (), 2, time_limit=0).guesses[0]:
        assert advice.lost == 0 and advice.expected <= score / sum(game.weights)
    assert all(match.won for match in play_games(game, game.answers))
    assert build(game, time_limit=0).rank <= (0, score, 0)


def test_a_search_starts_from_no_tree_that_breaks_its_rules():
    easy = Game.of(TRAP.split(), ["fudgy"])
    build(easy)
    for game, score in (
        (replace(easy, opener="drill"), 14),
        (replace(easy, opener="drill", rules=Rules(mode="hard")), 15),
        (Game.of(TRAP.split()), 15),
        (Game.of(TRAP.split()[:4], easy.guesses), 8),
    ):
        assert advise(game, time_limit=math.inf).expected * len(game.answers) == build(game).score == score


@pytest.mark.parametrize("option", ["--words", "--guesses", "--exclude", "--past", "--weights"])
def test_no_output_replaces_an_input(cli, word_file, option):
    text = {"--words": TRAP.split(), "--weights": ["drill 2", "frill 1"]}.get(option, ["drill"])
    game = {"--words": word_file(TRAP)} | {option: word_file(text, "in.html")}
    game = [item for pair in game.items() for item in pair]
    Path("link.html").symlink_to("in.html")
    before = Path("in.html").read_bytes()
    cli("build", *game)
    for command in "certify", "report":
        for output in "in.html", "link.html":
            assert "one of this command's inputs" in cli.error(command, *game, "-o", output)
    assert Path("in.html").read_bytes() == before


def test_no_plot_replaces_an_input(cli, word_file):
    words = "--words", word_file(TRAP, "agents.svg")
    cli("build", *words)
    assert "inputs" in cli.error("report", *words, "--plots", ".")
    assert Path("agents.svg").read_text().split() == TRAP.split()


def test_a_save_with_no_rows_is_not_damage(db):
    shutil.copy(SHIPPED, db)
    Writer(db).save_progress(key_of(load_game()), {"": {}})
    assert stored_tree(load_game()).strategy.optimal
