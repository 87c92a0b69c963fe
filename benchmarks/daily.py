"""Follow the advice on the daily game's real answers.

    python benchmarks/daily.py HISTORY

HISTORY has a date and an answer on each line, oldest first.
"""

import logging
import tempfile
import time
from functools import cache
from pathlib import Path

import click
from guesstree.games import load_game
from guesstree.solver import advise
from measuring import print_row


def play(game, secrets, seconds):
    """For each secret: its guesses, the wrong words that read as certain, and the longest wait for advice."""

    @cache
    def advice_after(turns):
        began = time.perf_counter()
        return advise(game, turns, time_limit=seconds), time.perf_counter() - began

    for secret in secrets:
        turns, certain, slowest = (), 0, 0
        while not turns or turns[-1][0] != secret:
            advice, wait = advice_after(turns)
            certain += advice.guess != secret and advice.remaining + advice.unlisted == 1
            turns, slowest = (*turns, (advice.guess, game.rules.feedback(advice.guess, secret))), max(slowest, wait)
        yield len(turns), certain, slowest


def print_result(name, games):
    lengths, certain, waits = zip(*games, strict=True)
    lost = sum(length > 6 for length in lengths)
    print_row(name, len(lengths), f"{sum(lengths) / len(lengths):.3f}", lost, sum(certain), f"{max(waits):.2f} s")


@click.command()
@click.argument("history", type=click.Path(exists=True, path_type=Path))
@click.option("--days", default=300, help="The last days to play with --past.")
@click.option("--time-limit", default=1.5, help="For each live search.")
def main(history, days, time_limit):
    logging.disable(logging.INFO)
    lines = history.read_text().splitlines()
    secrets = [line.split()[-1] for line in lines]
    advise(load_game(), [("crane", "bbbbb")])
    print_row("List", "Games", "Mean", "Lost", "Wrong words called certain", "Slowest advice")
    for words, mode in ("wordle", "easy"), ("nyt", "easy"), ("nyt", "hard"):
        print_result(f"{words}, {mode}", play(load_game(words, mode=mode), secrets, time_limit))
    with tempfile.TemporaryDirectory() as folder:
        games, past = [], Path(folder, "past.txt")
        for day in range(len(lines) - days, len(lines)):
            past.write_text("\n".join(lines[:day]))
            games += play(load_game("nyt", past=past), [secrets[day]], time_limit)
    print_result("nyt, easy, with --past", games)


if __name__ == "__main__":
    main()
