"""`guesstree report` and `guesstree serve`, which each need an extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from .. import InputError, printable, user_path
from ..games import Game
from .options import command, game_options, note_if_missing, plain_db_option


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
    type=click.Path(dir_okay=False, allow_dash=True),
    default="guesstree-report.html",
    help="The file to write, or - for standard output. [default: guesstree-report.html]",
)
@click.option("--games", type=click.IntRange(1), default=500, metavar="N", help="Games for each agent. [default: 500]")
@click.option("--plots", type=click.Path(file_okay=False, path_type=Path), help="Also save each plot in this folder.")
def report_command(game: Game, db: str | None, output: str, games: int, plots: Path | None) -> None:
    """Write a page of tables and plots about a strategy."""
    if output != "-" and Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is a web page, so its name must end in .html, unlike {output}.")
    with _needs("report"):
        from ..report import make_report

    report = make_report(game, db, games)
    with click.open_file(str(user_path(output)), "w", encoding="utf-8") as file:
        file.write(report.html)
    if plots:
        plots.mkdir(parents=True, exist_ok=True)
        for name, svg in report.plots.items():
            (plots / f"{name}.svg").write_text(svg, "utf-8")
    if output != "-":
        click.echo(printable(output))


@command("serve")
@plain_db_option()
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Where to listen. [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="0 picks one. [default: 8000]")
def serve_command(db: str | None, host: str, port: int) -> None:
    """Serve the JSON API and its page. It only reads the database."""
    with _needs("serve"):
        from ..service import serve

    serve(db, host, port, on_listening=lambda: note_if_missing(db))  # scripts take the address from the first line
