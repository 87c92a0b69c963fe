"""Ask for the five best guesses in every position after common openers, and report any that fails or disagrees.

    python benchmarks/top_five.py [--openers N] [--time-limit SECONDS] [STRATEGY...]

The openers are the commonest answers. With no STRATEGY, it takes each shipped game.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import click
from guesstree import GuesstreeError
from guesstree.db.naming import shipped_names
from guesstree.dictionaries.commonness import likelihoods
from guesstree.games import load_game
from guesstree.solver import best_guesses

game_named = cache(lambda name: load_game(strategy=name))


def faults_after(name, seconds, opener):
    """The number of positions, and a line for each fault."""
    game, faults = game_named(name), []
    feedbacks = {game.rules.feedback(opener, secret) for secret in game.answers if secret != opener}
    for feedback in sorted(feedbacks):
        try:
            (first, *others), _ = best_guesses(game, [(opener, feedback)], 5, time_limit=seconds, jobs=1)
        except GuesstreeError as error:
            faults.append(f"{name} {opener} {feedback}: {error}")
            continue
        rivals = [each for each in others if each.risk <= first.risk]
        if any(each.expected < first.lower_bound - 1e-9 for each in rivals):
            faults.append(f"{name} {opener} {feedback}: another guess beats the bound")
        if first.optimal and any((each.risk, each.expected) < (first.risk, first.expected - 1e-9) for each in rivals):
            faults.append(f"{name} {opener} {feedback}: another guess beats the optimum")
    return len(feedbacks), faults


@click.command()
@click.argument("names", nargs=-1, metavar="[STRATEGY]...")
@click.option("--openers", default=100)
@click.option("--time-limit", default=0.02)
@click.option("--jobs", type=int, help="Processes. [default: one a core]")
def main(names, openers, time_limit, jobs):
    for name in names or shipped_names():
        began, answers = time.monotonic(), game_named(name).answers
        common = sorted(answers, key=likelihoods(answers).get, reverse=True)[:openers]
        with ProcessPoolExecutor(jobs) as pool:
            results = list(pool.map(partial(faults_after, name, time_limit), common))
        faults = [fault for _, found in results for fault in found]
        positions, seconds = sum(count for count, _ in results), time.monotonic() - began
        print(*faults, f"{name}: {positions:,} positions, {len(faults)} faults, {seconds:.0f} s", sep="\n", flush=True)


if __name__ == "__main__":
    main()
