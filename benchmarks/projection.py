"""Project the time of a proof that is too long to run, from a random sample of its openers.

    python benchmarks/projection.py WORDS LENGTH SCORE

WORDS is a COSC343 dictionary, and SCORE that of its best tree.
"""

import time
from concurrent.futures import ThreadPoolExecutor

import click
import numpy as np
from guesstree.builder.tables.complete import whole_table
from guesstree.builder.tables.feedback import Query
from guesstree.builder.tables.problem import Problem
from guesstree.builder.workers.alarm import Alarm
from guesstree.builder.workers.cores import cores
from guesstree.games import load_game
from guesstree.ledger.positions import Position


@click.command()
@click.argument("words")
@click.argument("length", type=int)
@click.argument("score", type=int)
@click.option("--sample", default=80, help="Openers to refute.")
def main(words, length, score, sample):
    problem = Problem.of(load_game(words, length=length, cosc343=True))
    openers = np.random.default_rng(0).choice(problem.every_guess, sample, replace=False)[:, None]
    query = Query(Position.of(problem.answers, problem.rules.max_guesses), problem.rules.tariff, Alarm().flag, score)
    table = whole_table(problem, query.stop)
    table.refute(query._replace(allowance=0), openers[0])

    def seconds_for(opener):
        began = time.perf_counter()
        table.refute(query, opener)
        return time.perf_counter() - began

    with ThreadPoolExecutor(cores()) as pool:
        hours = np.array(list(pool.map(seconds_for, openers))) * len(problem.words) / cores() / 3600
    print(f"{hours.mean():.1f} hours, with a standard error of {hours.std() / sample**0.5:.1f}")


if __name__ == "__main__":
    main()
