"""The daily game: a list that may lack the secret, past answers, and the commands that a daily player uses."""

import random
import re
from pathlib import Path

import oracle
import pexpect
import pytest
from conftest import COMMAND
from guesstree import InputError
from guesstree.games import load_game
from guesstree.solver import advise, words_left


def advised_game(game, secret):
    turns = []
    while not turns or turns[-1][0] != secret:
        advice = advise(game, turns)
        assert advice.guess == secret or advice.remaining + advice.unlisted > 1
        turns.append((advice.guess, oracle.tiles(advice.guess, secret)))
    return len(turns)


@pytest.mark.parametrize(("words", "mode"), [("wordle", "easy"), ("nyt", "easy"), ("nyt", "hard")])
def test_secrets_beyond_the_original_answers_are_won(words, mode):
    game = load_game(words, mode=mode)
    assert max(advised_game(game, secret) for secret in ("mommy", "gofer", "geode", "aspic", "kefir", "grift")) <= 6


@pytest.mark.parametrize("mode", ["easy", "hard"])
def test_unlisted_words_are_counted_exactly(mode):
    game, dice = load_game(mode=mode), random.Random(0)
    others = sorted(set(game.guesses) - set(game.answers))
    for secret in dice.sample(game.answers, 12):
        turns = [
            (guess, oracle.tiles(guess, secret)) for guess in ("salet", *dice.sample(["error", "mamma", "doing"], 1))
        ]
        fitting = [word for word in others if all(oracle.tiles(guess, word) == marks for guess, marks in turns)]
        advice = advise(game, turns, time_limit=0)
        assert advice.unlisted == len(fitting) and sorted(words_left(game, turns)[advice.remaining :]) == fitting


def test_the_last_listed_answer_does_not_read_as_certain(cli):
    result = cli("next", "later", "ggbgg", "lager", "ggbgg")
    assert "1 listed answer left" in result.stdout and "unlisted words fit too" in result.stdout
    assert re.search("such as .*laser", result.stderr)


def test_likelier_words_come_first_once_no_listed_answer_fits(cli):
    for secret, rare, guesses in ("geode", "feods", ["salon", "decry"]), ("aspic", "asdic", ["asdim", "tonic"]):
        turns = [(guess, oracle.tiles(guess, secret)) for guess in guesses]
        left = words_left(load_game(), turns)
        assert rare not in left[: left.index(secret)]
    listed = cli.json("next", "--words", "nyt", "later", "ggbgg", "--left")
    assert (
        listed["left"][:2] == ["lager", "layer"]
        and "laser" in listed["left"]
        and len(listed["left"]) == listed["remaining"]
    )


@pytest.mark.parametrize(
    "text",
    [
        "cigar\nrebut\nmarch\n",
        "CIGAR | REBUT | MARCH",
        "2021-06-19 cigar\n2021-06-20 rebut\n2021-06-21 march\n",
        "Date,#,Answer\r\n19/06/2021,0,CIGAR\r\n20/06/2021,1,REBUT\r\n21/06/2021,2,MARCH\r\n",
        "# my games\n#0 cigar\n#1 rebut\n#2: march\n",
        "April 2022\nWordle 1,000 - April 1st, 2022: Cigar\nToday, April 2, 2022 (1,001): Rebut\nApril 3 MARCH\n",
        '[{"id": 1, "solution": "cigar"}, {"solution": "rebut", "date": "2021-06-20"}, {"solution": "march"}]',
    ],
)
def test_a_history_as_people_keep_one(text):
    Path("past").write_text(text)
    game = load_game(guesses="nyt", past="past")
    assert {word for word in game.answers if game.weight_of(word) == 1} == {"cigar", "rebut", "march"}


def test_a_month_is_no_past_answer_and_two_answers_for_a_day_are_refused():
    Path("past").write_text("March 2022\n5 March 2022 cigar\nMarch 6, 2022 zzzzz\n")
    assert load_game(past="past").weight_of("march") > 1
    Path("past").write_text("2021-06-19 cigar\n2021-06-20 rebut sissy\n")
    with pytest.raises(InputError, match="line 2: the answer could be 'rebut' or 'sissy'"):
        load_game(past="past")


def test_a_past_answer_is_unlikely_but_possible(cli, word_file):
    game = "--words", word_file("crane crank"), "--past", word_file("2024-01-01,crane", "past")
    assert cli.json("next", *game, "--left")["left"] == ["crank", "crane"]
    assert cli.json("next", *game, "crank", "ggggb")["guess"] == "crane"


def test_a_review_says_that_the_game_was_lost_and_which_move_risked_it(cli):
    shown = cli("review", *["being", "drone", "paver", "queer", "ulcer", "usher", "utter"], "--time-limit", 0.2).stdout
    assert "The game was lost: 6 guesses did not find utter" in shown
    assert re.search(r"Turn \d: \w+ left a \d+% chance of losing, where \w+ had 0%", shown)


def test_par_does_not_depend_on_the_secret(cli):
    reviews = [cli.json("review", "salet", secret, "--time-limit", 0.1) for secret in ("mourn", "gofer", "zzzzz")]
    assert {each["par"] for each in reviews} == {7920 / 2315}
    assert all(each["par"] + each["choice"] + each["luck"] == pytest.approx(2) for each in reviews)


def test_a_share_grid_beside_the_words(cli):
    grid = "Wordle 1,234 3/6*\n\n⬛⬛⬛⬛⬛\n🟨🟩🟩🟨⬛\n🟩🟩🟩🟩🟩"
    plain = cli.json("review", "salet", "round", "mourn")
    assert (
        cli.json("review", "salet", "round", "mourn", grid)
        == cli.json("review", *grid.split(), "salet,round,mourn")
        == plain
    )
    assert "Row 2 of the grid" in cli.error("review", "salet", "bound", "mourn", grid)
    assert "needs 3 words" in cli.error("review", "salet", "mourn", grid)


def test_assist_warns_when_the_guesses_run_out_and_starts_again(cli):
    shown = cli("assist", "--max-guesses", 2, "--time-limit", 0, typed="salet bbbbb\ncourd bgggb\nnew\nquit\n").stdout
    assert re.search(r"last guess.*game is lost.*2,315 answers left", shown, re.DOTALL)


def test_assist_has_line_editing_and_history():
    terminal = pexpect.spawn(COMMAND, ["assist"], encoding="utf-8", timeout=60)
    for keys, prompt in ("", "1 salet> "), ("bbbb\x01y\r", "2 "), ("undo\r", "1 salet> "), ("\x10\x10\r", r"\(S\)"):
        terminal.send(keys)
        terminal.expect(prompt)
    terminal.close()


def test_any_allowed_word_can_be_the_secret(cli):
    assert "Won in 1" in cli("play", "--secret", "gofer", typed="gofer\n").stdout
    assert cli.json("simulate", "--secret", "gofer")["lost"] == 0
