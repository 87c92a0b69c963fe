"""`guesstree serve`."""

import click

from .extras import needs
from .options import command, note_if_missing, plain_db_option


@command("serve")
@plain_db_option()
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Where to listen. [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="0 picks one. [default: 8000]")
@click.option(
    "--cors", multiple=True, metavar="ORIGIN", help="Let that origin's pages call the API. It may be repeated."
)
@click.option("--queue", type=click.IntRange(1), metavar="N", help="Live searches that may run or wait. [default: 32]")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Cores for live searches. [default: all there are]")
def serve_command(
    db: str | None, host: str, port: int, cors: tuple[str, ...], queue: int | None, jobs: int | None
) -> None:
    """Serve the JSON API and its page. It only reads the database."""
    with needs("serve"):
        from ..service import serve
        from ..service.searches import MOST_WAITING

    # Scripts take the address from the first line, so any note comes after it.
    serve(db, host, port, lambda: note_if_missing(db), cors=cors, queue=queue or MOST_WAITING, jobs=jobs)
