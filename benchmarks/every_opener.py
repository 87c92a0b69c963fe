"""Project the time to rank every classic opener, from a random sample, and compare its scores with Alex Selby's.

    python benchmarks/every_opener.py RESULTS [--sample N] [--seed N]

RESULTS is his file of exact scores for easy mode, with an opener and its score on each line.
"""

import random
import re
import statistics
import time
from pathlib import Path

import click
from guesstree.builder.scheduling.search import Search
from guesstree.builder.tables.problem import Problem
from guesstree.builder.workers.alarm import Alarm
from guesstree.builder.workers.crew import threads
from guesstree.games import load_game


def timed(problem, crew, opener):
    began, search = time.process_time(), Search(problem, problem.rules.max_guesses, [opener])
    search.run(crew, Alarm())
    return search.outcome().solutions[0], time.process_time() - began


@click.command()
@click.argument("results", type=click.Path(exists=True, path_type=Path))
@click.option("--sample", default=100)
@click.option("--seed", default=0)
def main(results, sample, seed):
    his = {word: int(score) for word, score in re.findall(r"\b([a-z]{5}) +(\d{4,5})\b", results.read_text())}
    problem, seconds, compared = Problem.of(load_game()), [], []
    with threads() as crew:
        timed(problem, crew, "salet")  # compiles
        for opener in random.Random(seed).sample(problem.words, sample):
            (_, _, outline, claim), spent = timed(problem, crew, opener)
            print(opener, outline.score, his.get(opener, "-"), f"{spent:.1f} s", flush=True)
            seconds.append(spent)
            if opener in his:
                compared.append(claim.optimal and outline.score == his[opener])
    hours = len(problem.words) / crew.jobs / 3600
    mean, error = statistics.mean(seconds) * hours, statistics.stdev(seconds) / sample**0.5 * hours
    print(f"{sum(compared)} of {len(compared)} agree. Projected: {mean:.1f} ± {error:.1f} hours.")


if __name__ == "__main__":
    main()
