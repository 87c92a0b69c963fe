"""Uses an install that has no more than docs/bots.md asks for, and fails if something does not work there.

    python tests/light_tour.py FOLDER

FOLDER holds the packages, as `pip install --target` leaves them. Nothing else but the standard library is seen.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

COMMAND = "from guesstree.cli import main; main()"
AGENTS = """
import sys
from guesstree.games import load_game
from guesstree.solver import DistlePlayer, WordleAgent

def wordle(game, secret):
    letters = sorted(set("".join(game.guesses)))
    agent = WordleAgent(list(game.guesses), letters, game.length, 6, game.rules.mode)
    indexes, states = [-1] * game.length, [0] * game.length
    for turn in range(6):
        if (guess := agent.AgentFunction((turn, indexes, states))) == secret:
            return True
        indexes = [letters.index(letter) for letter in guess]
        states = [{"g": 1, "y": -1, "b": 0}[mark] for mark in game.rules.feedback(guess, secret)]

def distle(game, secret):
    player = DistlePlayer()
    player.start_new_game(set(game.guesses), 10)
    for _ in range(10):
        if (guess := player.make_guess()) == secret:
            return True
        edits = game.rules.feedback(guess, secret)
        player.get_feedback(guess, len(edits), list(edits))

for play, game in [
    (wordle, load_game()),
    (wordle, load_game("spanish", length=7, mode="hard")),
    (distle, load_game(game="distle")),
    (distle, load_game("spanish", game="distle", length=7)),
]:
    assert all(play(game, secret) for secret in game.answers[7 :: len(game.answers) // 2])
assert not {"numpy", "numba", "sqlalchemy"} & sys.modules.keys()
"""


def python(code, *args, typed=None, status=0):
    done = subprocess.run([sys.executable, "-S", "-c", code, *args], input=typed, capture_output=True, text=True)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done.stdout + done.stderr if status else done.stdout


def guesstree(line, **options):
    return python(COMMAND, *line.split(), **options)


def tour():
    assert "compile" in guesstree("--help")
    assert "brond" in guesstree("next salet bybbb") and "stored tree, optimal" in guesstree("next --words nyt")
    for line in "next crane bybbb", "next --game distle --words spanish --length 4":
        advice = json.loads(guesstree(line + " --json"))
        assert advice["source"] == "live" and not advice["optimal"] and advice["lower_bound"] <= advice["expected"]
    assert len(guesstree("next crane bybbb --top 3").splitlines()) == 3
    assert "where par is" in guesstree("assist", typed="crane bybbb\nno\ntop\nleft\nworry ggggg\n")
    assert "kept as a past answer" in guesstree("daily", typed="ggggg\n")

    shutil.copy(Path(__file__).with_name("format-1.sqlite"), "old.sqlite")
    key = json.loads(guesstree("list --json --db old.sqlite").splitlines()[0])["key"]
    for command in "next", "show", "export":
        assert guesstree(f"{command} --strategy {key} --db old.sqlite")

    for line in "build", "openers", "compile", "certify -o proof", "merge old.sqlite", "serve", "report -o r.html":
        assert "pip install" in guesstree(line, status=2)
    python(AGENTS)


if __name__ == "__main__":
    packages = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update(PYTHONPATH=str(packages), XDG_DATA_HOME=scratch, GUESSTREE_DB="strategies.sqlite")
        tour()
