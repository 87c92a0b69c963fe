"""Project the time to rank every classic opener, from a random sample, and compare its scores with Alex Selby's.

    python benchmarks/every_opener.py RESULTS [--sample N] [--seed N]

RESULTS is his file of exact scores for easy mode, with an opener and its score on each line.
"""

import random
import re
import statistics
import time
from functools import partial
from pathlib import Path

import click
from guesstree.builder.problem import Problem
from guesstree.builder.standings import Standing
from guesstree.builder.survey import settle
from guesstree.builder.workers import Alarm, Crew, threads
from guesstree.games import load_game
from guesstree.ledger import UNBOUNDED


def timed(problem, opener):
    began = time.thread_time()
    return settle(problem, Alarm(), opener, Standing(), UNBOUNDED).figures, time.thread_time() - began


@click.command()
@click.argument("results", type=click.Path(exists=True, path_type=Path))
@click.option("--sample", default=100)
@click.option("--seed", default=0)
def main(results, sample, seed):
    his = {word: int(score) for word, score in re.findall(r"\b([a-z]{5}) +(\d{4,5})\b", results.read_text())}
    problem, seconds, compared = Problem.of(load_game()), [], []
    timed(problem, problem.words.index("salet"))  # compiles
    with threads() as workers:
        chosen = random.Random(seed).sample(range(len(problem.words)), sample)
        for _, (it, spent) in Crew(workers, Alarm()).run((each, partial(timed, problem, each)) for each in chosen):
            print(it.opener, it.score, his.get(it.opener, "-"), f"{spent:.1f} s", flush=True)
            seconds.append(spent)
            compared += [it.optimal and it.score == his[it.opener]] if it.opener in his else []
    hours = len(problem.words) / workers.jobs() / 3600
    mean, error = statistics.mean(seconds) * hours, statistics.stdev(seconds) / sample**0.5 * hours
    print(f"{sum(compared)} of {len(compared)} agree. Projected: {mean:.1f} ± {error:.1f} hours.")


if __name__ == "__main__":
    main()
