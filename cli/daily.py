"""`guesstree daily`."""

from datetime import date

import click

from .. import printable, user_path
from ..db.files import default_path
from ..games import load_game
from ..games.rules import MODES
from ..solver.advice import LIVE_SECONDS
from ..solver.diary import Diary, Habits
from .guide import Guide
from .options import OneOf, command, db_option, game_option, time_limit_option
from .output import counted

_WORDS = "nyt"


@command("daily")
@click.option("--mode", type=OneOf(MODES), help="Wordle's mode. It is remembered. [default: easy]")
@click.option("--opener", metavar="WORD|none", help="Your own first guess. It is remembered, until you give `none`.")
@click.option("--past", metavar="FILE", help="Add the answers in this file to your history.")
@game_option("ban")
@db_option
@time_limit_option(LIVE_SECONDS, "each live search")
def daily_command(
    mode: str | None, opener: str | None, past: str | None, ban: str | None, db: str | None, time_limit: float
) -> None:
    """Guide today's New York Times game, review it, and keep its answer.

    This is `assist --words nyt` with your saved mode, opener and past answers. Those answers are
    unlikely to come again. They are in a plain file, which you may edit or replace.

    \b
    guesstree daily
    guesstree daily --mode hard --opener crane
    """
    diary = Diary(default_path().parent)
    saved = diary.habits()
    habits = Habits(mode or saved.mode, saved.opener if opener is None else opener)
    if opener is not None and opener.lower() in ("none", ""):
        habits = habits._replace(opener=None)
    game = load_game(_WORDS, mode=habits.mode, opener=habits.opener, ban=ban)
    if past is not None:
        click.echo(f"{counted(diary.take_in(game, user_path(past)), 'answer')} added to your history.")
    if habits != saved:
        diary.save_habits(habits)
    answers = diary.answers(game)
    opening = f", opener {' '.join(game.opening)}" if game.opening else ""
    history = f"{counted(len(answers), 'past answer')} in {diary.history}"
    click.echo(printable(f"{habits.mode.capitalize()} mode{opening}; {history}"))

    guide = Guide(game.with_past(answers), db, time_limit)
    click.echo(guide.instructions)
    if secret := guide.find_secret():
        diary.keep(game, secret, date.today())
        click.echo(f"{secret} is kept as a past answer.")
        guide.review()
