"""Project the time of a proof that is too long to run, from a random sample of its openers.

    python benchmarks/projection.py WORDS LENGTH SCORE

WORDS is a COSC343 dictionary, and SCORE that of its best tree.
"""

import time

import click
import numpy as np
from guesstree.builder.problem import Problem
from guesstree.builder.sweep import refute
from guesstree.builder.tables import ANY_WORK
from guesstree.builder.workers import Alarm, threads
from guesstree.games import load_game
from guesstree.ledger import Cost


@click.command()
@click.argument("words")
@click.argument("length", type=int)
@click.argument("score", type=int)
@click.option("--sample", default=80, help="Openers to refute.")
def main(words, length, score, sample):
    problem = Problem.of(load_game(words, length=length, cosc343=True))
    openers = np.random.default_rng(0).choice(problem.every_guess, sample, replace=False)[:, None]
    refute(problem, Alarm(), openers[0], Cost(score=score), 0)

    def seconds_for(opener):
        began = time.perf_counter()
        refute(problem, Alarm(), opener, Cost(score=score), ANY_WORK)
        return time.perf_counter() - began

    with threads() as workers:
        hours = np.array(list(workers.executor.map(seconds_for, openers))) * len(problem.words) / workers.jobs() / 3600
    print(f"{hours.mean():.1f} hours, with a standard error of {hours.std() / sample**0.5:.1f}")


if __name__ == "__main__":
    main()
