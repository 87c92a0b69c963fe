"""Measure each of the scheduler's constants at a lower and a higher value, on a search that it bears on.

    python benchmarks/tuning.py --data DIR [NAME...]

DIR is as for `solver.py`. Times are for the search alone, and no stored tree is used.
"""

import time
from functools import cache
from pathlib import Path

import click
from guesstree.builder.scheduling.search import Search
from guesstree.builder.scheduling.tuning import Tuning, tuned
from guesstree.builder.tables.problem import Problem
from guesstree.builder.workers.alarm import Alarm
from guesstree.builder.workers.crew import threads
from guesstree.games import Game, load_game
from measuring import print_row

FOREVER = float("inf")

# For each constant: the other two values, and the case.
TRIALS = {
    "first_work": (15_000_000, 240_000_000, "English 6, 5 s"),
    "least_work": (10_000, 3_000_000, "Distle dictionary6, 5 s"),
    "growth": (2, 8, "classic, jujus"),
    "longest_work": (10_000_000, 10_000_000_000, "classic, jujus, 1 core"),
    "whole_answers": (0, 5000, "40 positions of classic"),
    "proof_stake": (0.5, 8.0, "French 7, hard, 5 s"),
    "doubt": (1.0, 100.0, "Distle dictionary6, 5 s"),
    "entrant_stake": (0.5, 8.0, "English 6, 5 s"),
    "loss_stake": (1.0, 256.0, "14,855 as answers, 5 s"),
    "time_used": (0.6, 1.1, "Spanish 5, hard, 5 s"),
    "goal_step": (0.005, 0.15, "Spanish 5, hard, 5 s"),
    "least_gain": (0.01, 0.6, "Spanish 5, hard, 5 s"),
}


@cache
def case(name, data):
    """Its games, their time limit, and the cores."""
    if name == "40 positions of classic":
        classic, groups = load_game(), {}
        for opener in "adieu", "crane", "mourn", "fuzzy":
            for answer in classic.answers:
                groups.setdefault((opener, classic.rules.feedback(opener, answer)), []).append(answer)
        largest = sorted((group for group in groups.values() if len(group) < 500), key=len)[-40:]
        return [Game.of(group, classic.guesses) for group in largest], FOREVER, 2
    options, seconds, jobs = {
        "English 6, 5 s": ({"words": data / "cosc343/english.txt", "cosc343": True, "length": 6}, 5, 2),
        "French 7, hard, 5 s": (
            {"words": data / "cosc343/francais.txt", "cosc343": True, "length": 7, "mode": "hard"},
            5,
            2,
        ),
        "Spanish 5, hard, 5 s": ({"words": data / "cosc343/espanol.txt", "cosc343": True, "mode": "hard"}, 5, 2),
        "Distle dictionary6, 5 s": ({"words": data / "distle/dictionary6.txt", "game": "distle"}, 5, 2),
        "14,855 as answers, 5 s": ({"words": data / "wordle/guesses-14855.txt"}, 5, 2),
        "classic, jujus": ({"opener": "jujus"}, FOREVER, 2),
        "classic, jujus, 1 core": ({"opener": "jujus"}, FOREVER, 1),
    }[name]
    return [load_game(**options)], seconds, jobs


@cache
def measure(name, data, tuning):
    games, seconds, jobs = case(name, data)
    problems, began = list(map(Problem.of, games)), time.perf_counter()
    for game, problem in zip(games, problems, strict=True):
        with tuned(tuning), threads(jobs) as crew:
            search = Search(problem, game.rules.max_guesses, game.opening)
            search.run(crew, Alarm(seconds))
    if seconds == FOREVER:
        return f"{time.perf_counter() - began:.1f} s"
    (lost, score, _), bound, *_ = search.stages.verdict().overall
    return f"{score:,}; {bound:,}" + (f"; {lost} lost" if lost else "")


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--data", type=click.Path(path_type=Path), default=".", help="The folder of word lists.")
def main(names, data):
    for game in load_game(opener="salet"), load_game(game="distle", length=3):  # loads the kernels
        with threads() as crew:
            Search(Problem.of(game), 6).run(crew, Alarm(0.2))
    print_row("Constant", "Case", "Lower", "Chosen", "Higher")
    for name in names or TRIALS:
        lower, higher, on = TRIALS[name]
        values = lower, getattr(Tuning(), name), higher
        print_row(name, on, *(f"{value:,}: {measure(on, data, Tuning(**{name: value}))}" for value in values))


if __name__ == "__main__":
    main()
