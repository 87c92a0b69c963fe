"""`guesstree report` and `guesstree serve`, which each need an extra."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from .. import InputError, printable, user_path
from ..games import Game
from ..outputs import replacing
from ..solver.hosting.environment import AGENTS, check_agent
from .agents import agent_options, end_on_faults, games_bar
from .options import OneOf, command, count_or_all, game_options, note_if_missing, plain_db_option


@contextmanager
def _needs(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"This command needs {error.name}: pip install 'guesstree[{extra}]'.") from None


@command("report")
@game_options()
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    default="guesstree-report.html",
    help="The .html or .pdf to write, or - for standard output. [default: guesstree-report.html]",
)
@agent_options("An agent file to compare too. It may be repeated.")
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
    with _needs("report"):
        from ..report import make_report

        if ending == ".pdf":
            from ..report import pdf  # noqa: F401 (a missing package should show before the games are played)

    count = min(games, len(game.answers)) if isinstance(games, int) else len(game.answers)
    agents = list(map(check_agent, play["agents"]))
    inputs = [*game.files, *(user_path(agent) for agent in agents if agent not in AGENTS)]
    with ExitStack() as stack:
        stream = sys.stdout.buffer if output == "-" else stack.enter_context(replacing(user_path(output), inputs))
        with games_bar(count, [*AGENTS, *agents]) as advance:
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


@command("serve")
@plain_db_option()
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Where to listen. [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="0 picks one. [default: 8000]")
@click.option(
    "--cors", multiple=True, metavar="ORIGIN", help="Let that origin's pages call the API. It may be repeated."
)
@click.option("--queue", type=click.IntRange(1), metavar="N", help="Live searches that may run or wait. [default: 32]")
def serve_command(db: str | None, host: str, port: int, cors: tuple[str, ...], queue: int | None) -> None:
    """Serve the JSON API and its page. It only reads the database."""
    with _needs("serve"):
        from ..service import serve
        from ..service.searches import MOST_WAITING

    # Scripts take the address from the first line, so any note comes after it.
    serve(db, host, port, lambda: note_if_missing(db), cors=cors, queue=queue or MOST_WAITING)
