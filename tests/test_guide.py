"""`assist` and `daily`, as a player types at them."""

import re
import shlex
from datetime import date
from pathlib import Path

import oracle
import pytest
from guesstree.games import load_game
from manual import ROOT, blocks


@pytest.fixture
def history(tmp_path):
    return tmp_path / "data/guesstree/past.txt"


def advised(shown):
    return re.findall(r"Play (\w+)", shown)


def test_assist_reviews_the_game_and_offers_another(cli):
    shown = cli("assist", typed="bbbbb\nmourn ggggg\nyes\nggggg\nno\n").stdout
    assert shown.count("where par is 3.421") == shown.count("Another game?") == advised(shown).count("salet") == 2


def test_a_review_has_no_two_columns_of_one_name(cli):
    headings = re.split(r"\s{2,}", cli("review", "salet", "mourn").stdout.splitlines()[0].strip())
    assert len(set(headings)) == len(headings) == 10


def test_no_bans_the_word_for_good(cli):
    shown = cli("assist", "--time-limit", 0.2, typed="bybbb\nno\nundo\nbybbb\nquit\n").stdout
    assert advised(shown)[:2] == ["salet", "brond"] and "brond" not in advised(shown)[2:]
    assert "--ban brond" in shown and shown.count("102 answers left") == 3


def test_left_is_brief_and_has_the_likely_words_first(cli):
    shown = cli("assist", "--words", "nyt", typed="bbbbb\nleft\nquit\n").stdout
    listed = re.split(r"\sand\s", shown.split("Left: ")[1])[0].split()
    game = load_game("nyt")
    assert len(listed) == 24 and {game.weight_of(word) for word in listed} == {max(game.weights)}
    assert " more" not in cli("assist", "--words", "nyt", typed="bbbbb\nleft all\nquit\n").stdout


def test_a_move_that_breaks_hard_mode_is_told_why(cli):
    told = cli("next", "--mode", "hard", "salet", "gbbbb", "courd", "bbbbb").stderr
    assert re.search(r"Turn 2 \(courd\) breaks hard mode: .*\bs\b", told, re.IGNORECASE)
    shown = cli("assist", "--mode", "hard", typed="bybbb\ncourd\nquit\n").stdout
    assert re.search(r"courd breaks hard mode: .*\ba\b", shown, re.IGNORECASE)


@pytest.mark.installed
def test_a_week_of_daily_games_from_the_manual(spawn, history):
    def run(line, typed):
        process = spawn(*shlex.split(line, comments=True)[1:], "--time-limit", 0.1, stdin=-1)
        shown, errors = process.communicate(typed)
        assert process.returncode == 0, errors
        return shown

    plain, with_habits, with_past = blocks(ROOT / "docs/play.md", "sh")[0].splitlines()
    assert advised(run(plain, f"{oracle.tiles('tarse', 'mourn')}\nmourn ggggg\n"))[0] == "tarse"
    assert f"{date.today()} mourn" in history.read_text()
    assert "where par is" in run(with_habits, "ggggg\n")
    Path("past.txt").write_text("cigar\nrebut\nmourn\n")
    assert "2 answers added" in run(with_past, "quit\n")
    shown = run(plain, "quit\n")
    assert "Hard mode, opener crane; 4 past answers" in shown and advised(shown) == ["crane"]


def test_daily_makes_past_answers_unlikely_and_forgets_an_opener(cli, history):
    def first_left():
        return re.search(r"Left: (\w+)", cli("daily", "--opener", "none", typed="later ggbgg\nquit\n").stdout)[1]

    cli("daily", "--opener", "crane", "--time-limit", 0, typed="quit\n")
    likeliest = first_left()
    history.write_text(likeliest.upper())
    assert first_left() != likeliest


def test_a_history_that_was_replaced_by_a_table_loses_nothing(cli, history):
    history.parent.mkdir(parents=True)
    table = '[{"solution": "cigar"}, {"solution": "rebut"}]'
    history.write_text(table)
    for _ in range(2):
        cli("daily", "--time-limit", 0, typed="mourn ggggg\n")
    assert re.findall(r"^(?:\S+ )?([a-z]{5})$", history.read_text(), re.MULTILINE) == ["cigar", "rebut", "mourn"]
    assert history.with_name("past-1.txt").read_text() == table


def test_a_bad_habit_is_not_remembered(cli):
    assert "qqqqq" in cli.error("daily", "--opener", "qqqqq")
    assert advised(cli("daily", typed="quit\n").stdout) == ["tarse"]
