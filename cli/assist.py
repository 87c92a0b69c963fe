"""`guesstree assist`."""

import click

from ..games import Game
from ..solver.advice import LIVE_SECONDS
from .guide import Guide
from .next import note_miss
from .options import command, game_options, time_limit_option
from .output import ask


@command("assist")
@game_options()
@time_limit_option(LIVE_SECONDS, "each live search")
def assist_command(game: Game, db: str | None, time_limit: float) -> None:
    """Guide a game that you play elsewhere, and review it.

    Type the feedback for the suggested word, or your own word and its feedback. Also: no (the host
    refuses the word), undo, new (another game), left (the words that fit), top (other good
    guesses), help and quit.
    """
    note_miss(game, db)
    guide = Guide(game, db, time_limit)
    click.echo(guide.instructions)
    while guide.find_secret():
        guide.review()
        if (ask("Another game? (yes or no)") or "").lower() not in ("y", "yes", "new"):
            return
