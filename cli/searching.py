"""`guesstree build` and `guesstree openers`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from ..builder import DEFAULT_SECONDS, Interrupted, Opener, Progress, best_openers, build
from ..builder.actions.building import is_proved
from ..db.strategy import title_of
from ..games import Game
from ..games.loading import Grid
from .listing import print_rows, strategy_row
from .options import Command, command, count_or_all, game_options, jobs_option, json_option, time_limit_option
from .output import note, print_json, print_strategy, print_table, proof
from .progress import bar, roughly

_INTERRUPTED = 130


def _search_options(run: Command) -> Command:
    scheduler = click.option("--scheduler", metavar="ADDRESS", help="Search on the workers of this Dask scheduler.")
    return time_limit_option(DEFAULT_SECONDS, "each search")(jobs_option(scheduler(json_option(run))))


def describe_progress(progress: Progress) -> str:
    """Each figure, with what this run has gained on it."""
    gains = progress.gains
    best = f"best {progress.score:,}{_change(-gains.score)}"
    if progress.deadline:
        best += f" within {progress.deadline} guesses{_change(-gains.games_saved)}"
    elif progress.lost or gains.games_saved:
        best += f" with {progress.lost:,} lost{_change(-gains.games_saved)}"
    parts = [best, f"bound {progress.lower_bound:,}{_change(gains.lower_bound)}"]
    if gains.opener_bound and not gains.lower_bound:
        parts.append(f"its opener's bound{_change(gains.opener_bound)}")
    elif gains.openers_bounded and not (gains.lower_bound or gains.openers):
        parts.append(f"openers with higher bounds{_change(gains.openers_bounded)}")
    parts.append(f"{progress.openers_left:,} openers left{_change(-gains.openers)}")
    if progress.seconds_to_proof:
        parts.append(f"proof in about {roughly(progress.seconds_to_proof)}")
    return ", ".join(parts)


def _change(amount: int) -> str:
    return f" ({amount:+,})" if amount else ""


@contextmanager
def _progress_bar(time_limit: float, label: str = "") -> Iterator[Callable[[Progress], None]]:
    with bar(time_limit) as show:
        yield lambda progress: show(label + describe_progress(progress), progress.seconds)


@command("build")
@game_options(several=True)
@click.option("--name", metavar="NAME", help="A name for --strategy and the API. A later build can take it over.")
@_search_options
def build_command(grid: Grid, db: str | None, name: str | None, as_json: bool, **limits: Any) -> None:
    """Search for the best strategy, and store it.

    The search ends with a proof, at the time limit, or on Ctrl-C or SIGTERM, and stores its best
    tree in each case. Run the same command again to carry on.

    Several lists, lengths or modes make a grid. It skips what is proved, and ends with a table.

    \b
    guesstree build --words nyt --mode easy --mode hard
    guesstree build --words english --words spanish --length 2,17-18 --time-limit 30
    guesstree build --game distle --words my-words.txt --name mine
    """
    built, is_grid = [], len(grid.games) + len(grid.empty) > 1
    if is_grid and name is not None:
        raise click.UsageError("--name is for one strategy, so it cannot go with several lists, lengths or modes.")
    try:
        for number, game in enumerate(grid.games, 1):
            label = f"[{number}/{len(grid.games)}] " if is_grid else ""
            if is_grid:
                note(label + title_of(game) + (": proved already" if is_proved(game, db) else ""))
            with _progress_bar(limits["time_limit"], label) as show:
                built.append(build(game, db, name=name, on_progress=show, **limits))
            print_strategy(built[-1], as_json)
    except Interrupted as interruption:
        built.append(interruption.strategy)
        print_strategy(interruption.strategy, as_json)
        note("Interrupted. The best tree so far is stored; the same command carries on.")
        raise click.exceptions.Exit(_INTERRUPTED) from None
    finally:
        if is_grid and built and not as_json:
            empty = [{"label": words, "length": length, "status": "no words"} for words, length in grid.empty]
            click.echo()
            print_rows([*map(strategy_row, built), *empty])


@command("openers")
@game_options()
@click.option("--top", default="10", callback=count_or_all, metavar="N|all", help="How many to list. [default: 10]")
@_search_options
def openers_command(game: Game, db: str | None, top: int | str, as_json: bool, **limits: Any) -> None:
    """Rank first guesses by the best tree that each allows.

    The ranking is stored, and `next --top` answers from it at the start of a game. If the time limit
    or Ctrl-C cuts it short, run the same command again to carry on.

    \b
    guesstree openers --words spanish --length 17 --top all
    """
    with _progress_bar(limits["time_limit"]) as show:
        openers, complete = best_openers(game, top if isinstance(top, int) else None, db=db, on_progress=show, **limits)
    if as_json:
        for each in openers:
            print_json(each._asdict() | {"ranking_proved": complete})
    else:
        print_table([_opener_row(each, game.rules.aim.has_deadline) for each in openers])
    if not complete:
        note("The search ended before the ranking was proved: other openers may belong in it.")
        note("Its progress is saved, and the same command carries on.")


def _opener_row(it: Opener, shows_worst: bool) -> list[str]:
    figures = [f"{it.score:,}", f"{it.mean:.4f}", *([f"worst {it.worst}"] if shows_worst else []), f"{it.lost:,} lost"]
    return [it.opener, *figures, proof(it.optimal, it.lower_bound, fixed_opener=True)]
