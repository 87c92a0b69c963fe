"""`guesstree build` and `guesstree openers`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from ..builder import DEFAULT_SECONDS, Interrupted, Progress, best_openers, build
from ..games import Game
from .options import Command, command, game_options, jobs_option, json_option, time_limit_option
from .output import note, print_json, print_strategy, print_table, proof
from .progress import bar, roughly

_INTERRUPTED = 130


def _search_options(run: Command) -> Command:
    scheduler = click.option("--scheduler", metavar="ADDRESS", help="Search on the workers of this Dask scheduler.")
    return time_limit_option(DEFAULT_SECONDS, "each search")(jobs_option(scheduler(json_option(run))))


def _describe(progress: Progress) -> str:
    lost = f" with {progress.lost:,} lost" if progress.lost else ""
    text = f"best {progress.score:,}{lost}, bound {progress.lower_bound:,}, {progress.openers_left:,} openers left"
    return text + (f", proof in about {roughly(progress.seconds_to_proof)}" if progress.seconds_to_proof else "")


@contextmanager
def _progress_bar(time_limit: float) -> Iterator[Callable[[Progress], None]]:
    with bar(time_limit) as show:
        yield lambda progress: show(_describe(progress), progress.seconds)


@command("build")
@game_options(several=True)
@_search_options
def build_command(games: list[Game], db: str | None, as_json: bool, **limits: Any) -> None:
    """Search for the best strategy, and store it.

    The search ends with a proof, at the time limit, or on Ctrl-C or SIGTERM, and stores its best
    tree in each case. Run the same command again to carry on.

    \b
    guesstree build --words nyt --mode easy --mode hard
    guesstree build --words spanish --length 4-6 --time-limit 30
    guesstree build --game distle --words my-words.txt
    """
    for game in games:
        try:
            with _progress_bar(limits["time_limit"]) as show:
                strategy = build(game, db, on_progress=show, **limits)
        except Interrupted as interruption:
            print_strategy(interruption.strategy, as_json)
            note("Interrupted. The best tree so far is stored; the same command carries on.")
            raise click.exceptions.Exit(_INTERRUPTED) from None
        print_strategy(strategy, as_json)


@command("openers")
@game_options()
@click.option("--top", type=click.IntRange(1, 1000), default=10, metavar="N", help="How many to list. [default: 10]")
@_search_options
def openers_command(game: Game, db: str | None, top: int, as_json: bool, **limits: Any) -> None:
    """Rank first guesses by the best tree that each allows."""
    with _progress_bar(limits["time_limit"]) as show:
        openers, complete = best_openers(game, top, on_progress=show, **limits)
    if as_json:
        for each in openers:
            print_json(each._asdict() | {"ranking_proved": complete})
    else:
        print_table(
            [
                (
                    each.opener,
                    f"{each.score:,}",
                    f"{each.mean:.4f}",
                    f"{each.lost:,} lost",
                    proof(each.optimal, each.lower_bound),
                )
                for each in openers
            ]
        )
    if not complete:
        note("The search ended before the ranking was proved: other openers may belong in it.")
