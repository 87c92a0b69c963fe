"""`guesstree report`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from .. import InputError, printable, user_path
from ..games import Game
from ..outputs import replacing
from ..solver.hosting.submissions import AGENTS, find_agents
from .agents import agent_options, end_on_faults, games_bar
from .extras import needs
from .options import OneOf, command, count_or_all, game_options


@command("report")
@game_options()
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    default="guesstree-report.html",
    help="The .html or .pdf to write, or - for standard output. [default: guesstree-report.html]",
)
@agent_options("An agent file, or a folder of submissions, to compare too. It may be repeated.")
@click.option("--games", default="500", callback=count_or_all, metavar="N|all", help="For each agent. [default: 500]")
@click.option("--seed", type=int, default=0, metavar="N", help="For the secrets and random choices. [default: 0]")
@click.option("--plots", metavar="FOLDER", help="Also save each plot in this folder.")
@click.option("--plot-format", type=OneOf(["svg", "png", "pdf"]), help="Of those files. [default: svg]")
def report_command(
    game: Game, db: str | None, output: str, games: int | str, plots: str | None, plot_format: str | None, **play: Any
) -> None:
    """Write tables and plots about a strategy and the agents beside it, as a web page or a PDF.

    \b
    guesstree report --agent my_agent.py --games 20 -o report.pdf --plots plots --plot-format png
    """
    ending = ".html" if output == "-" else Path(output).suffix.lower()
    if ending not in (".html", ".htm", ".pdf"):
        raise InputError(f"A report's name must end in .html or .pdf, unlike {output}.")
    if plot_format and not plots:
        raise click.UsageError("--plot-format is for the files of --plots, so name their folder too.")
    with needs("report"):
        from ..report import make_report

        if ending == ".pdf":
            from ..report import pdf  # noqa: F401 (a missing package should show before the games are played)

    count = games if isinstance(games, int) else None
    play["agents"] = find_agents(game, play["agents"])
    files = [agent.name for agent in play["agents"] if not agent.is_built_in]
    inputs = [*game.files, *map(user_path, files)]
    with ExitStack() as stack:
        stream = sys.stdout.buffer if output == "-" else stack.enter_context(replacing(user_path(output), inputs))
        each_plays = len(game.answers[:count])
        with games_bar(each_plays, [*AGENTS, *files]) as advance:
            report = make_report(game, db, count, on_game=lambda agent, _: advance(agent), **play)
        stream.write(report.pdf() if ending == ".pdf" else report.html.encode())
    if plots:
        user_path(plots).mkdir(parents=True, exist_ok=True)
        for name, image in report.images(plot_format or "svg").items():
            with replacing(user_path(plots) / f"{name}.{plot_format or 'svg'}", inputs) as stream:
                stream.write(image)
    if output != "-":
        click.echo(printable(output))
    end_on_faults(report.faults)
