"""A bot's author: the light install, compiling ahead, one database shipped, and threads."""

import importlib.util
import math
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import oracle
import pytest
from guesstree.games import Game, Rules, load_game
from guesstree.games.plain import Choice
from guesstree.solver import advise, best_guesses, words_left
from manual import ROOT, blocks


@pytest.fixture
def light(tmp_path):
    (install,) = (line for line in blocks(ROOT / "docs/bots.md", "text") if "--no-deps" in line)
    folder = tmp_path / "light"
    folder.mkdir()
    for package in "guesstree", *install.split(" . ")[1].split():
        (folder / package).symlink_to(Path(importlib.util.find_spec(package).origin).parent)
    return folder


def finish(process):
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    return output


@pytest.mark.installed
def test_the_manual_from_a_build_to_a_bot_in_a_light_install(spawn, light, word_file):
    page, words = ROOT / "docs/bots.md", Path(word_file("cigar rebut sissy humph", "my-words.txt"))
    for line in blocks(page, "sh")[0].splitlines():
        finish(spawn(*line.split()[1:]))
    words.unlink()
    Path("bot.sqlite").chmod(0o444)
    program = "".join(blocks(page, "python")) + "assert advise(game, db='bot.sqlite').source == 'stored'"
    finish(spawn("-S", "-c", program, command=sys.executable, env={"PYTHONPATH": str(light)}))


AFTER_COMPILING = """
from guesstree.builder import best_openers, build, certify
from guesstree.checker import check
from guesstree.games import load_game
from guesstree.jit.cache import compiles
from guesstree.solver import advise, play_games

def work():
    for game in (
        load_game("spanish", length=17, objective="worst"),
        load_game("spanish", game="distle", length=18),
        load_game("nyt", mode="hard", opener="tarse"),
        load_game("english", game="distle", length=7),
    ):
        advise(game, [(game.answers[0], game.rules.feedback(game.answers[0], game.answers[1]))], time_limit=0)
        play_games(game, game.answers[:1], agent="greedy")
        if len(game.answers) < 1000:
            build(game)
            best_openers(game, 2)
            certify(game, "proof")
            check("proof")

assert not compiles(work)
"""


@pytest.mark.slow
@pytest.mark.installed
def test_nothing_is_compiled_after_compile(spawn):
    assert "compiled, in" in finish(spawn("compile"))
    finish(spawn("-c", AFTER_COMPILING, command=sys.executable))
    assert "already compiled" in finish(spawn("compile"))


def test_compile_says_if_it_cannot_keep_its_work(spawn, word_file):
    process = spawn("compile", env={"NUMBA_CACHE_DIR": word_file("a file") + "/cache"})
    assert "Name another folder in NUMBA_CACHE_DIR" in process.communicate()[1] and process.returncode == 1


def test_threads_get_what_one_caller_gets():
    game, dice = load_game(), random.Random(0)
    plays = [(dice.choice(["salet", "crane", "roate"]), dice.choice(game.answers)) for _ in range(24)]

    def ask(play):
        turns = [(play[0], oracle.tiles(*play))]
        ranking = best_guesses(game, turns, 2, time_limit=math.inf, jobs=1)
        advice = advise(game, turns, time_limit=math.inf, jobs=2)
        return advice.expected, [each.expected for each in ranking.guesses], words_left(game, turns)

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(ask, plays)) == list(map(ask, plays))


@pytest.mark.parametrize("seed", range(20))
def test_a_plain_tree_is_legal_and_finds_every_answer(seed):
    dice = random.Random(seed)
    rules = dice.choice([Rules(), Rules(mode="hard"), Rules(mode="strict"), Rules("distle")])
    game = Game.of(oracle.families(dice, 30, 3, "abcdef"), oracle.random_words(dice, 20, [3], "abcdef"), rules)
    paths = Choice(rules, game.answers, {}, rules.max_guesses, game.guesses, dice.choice([0, 5000])).tree()
    assert sorted(path[-1] for path in paths) == sorted(game.answers)
    chosen = {}
    for path in paths:
        turns = tuple((guess, oracle.feedback(rules, guess, path[-1])) for guess in path)
        for played, guess in enumerate(path):
            assert chosen.setdefault(turns[:played], guess) == guess
            assert all(oracle.is_legal(rules.mode, guess, *turn) for turn in turns[:played])


def test_plain_play_spends_a_guess_to_tell_a_family_apart():
    family = ["drill", "frill", "grill", "krill", "prill"]
    assert Choice(Rules(), family, {}, 3, ["fudgy", "aaaaa"], 1000).ranked()[0] == "fudgy"
