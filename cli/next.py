"""`guesstree next`."""

import re

import click

from ..games import Game, Turn
from ..games.typed import parse_turns
from ..solver import Advice, advise, alternatives
from ..solver.advice import LIVE_SECONDS
from .options import game_options, json_option, time_limit_option
from .output import describe_advice, describe_play, note, print_json

MOST_ALTERNATIVES = 100


class _FeedbackIsNoOption(click.Command):
    """Feedback may start with a hyphen, so respell that grey tile before click can mistake it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        def is_feedback(before: str, item: str) -> bool:
            if item == "--":
                return len(before) == 2 and before.isalpha()
            return re.fullmatch(r"-[-ygYG,]*", item) is not None

        pairs = zip(["", *args], args, strict=False)
        return super().parse_args(
            ctx, [f".{item[1:]}" if is_feedback(before, item) else item for before, item in pairs]
        )


@click.command("next", cls=_FeedbackIsNoOption)
@click.argument("turns", nargs=-1, metavar="[GUESS FEEDBACK]...")
@game_options()
@click.option(
    "--top", type=click.IntRange(1, MOST_ALTERNATIVES), default=1, metavar="N", help="Show the N best guesses."
)
@time_limit_option(LIVE_SECONDS, "a live search")
@json_option
def next_command(
    game: Game, turns: tuple[str, ...], db: str | None, top: int, time_limit: float, as_json: bool
) -> None:
    """Print the best next guess.

    Wordle feedback is g for green, y for yellow and b for grey; -y--g, 01002 and pasted squares
    work too. Distle feedback is its edits, such as RRTR.

    \b
    guesstree next salet bybbg
    guesstree next crane -y--g --mode hard --top 5
    """
    history = parse_turns(game, turns)
    advice = advise(game, history, db, time_limit)
    others = other_guesses(game, history, advice, top, time_limit)
    if advice.note:
        note(advice.note)
    if as_json:
        print_json(advice.summary() | ({"alternatives": [other.summary() for other in others]} if top > 1 else {}))
    else:
        click.echo(describe_advice(advice))
        print_alternatives(others)


def other_guesses(game: Game, history: list[Turn], advice: Advice, top: int, time_limit: float) -> list[Advice]:
    if top == 1 or advice.solved:
        return []
    return [other for other in alternatives(game, history, top, time_limit) if other.guess != advice.guess][: top - 1]


def print_alternatives(others: list[Advice]) -> None:
    for other in others:
        bound = "" if other.optimal else f"; not proved, lower bound {other.lower_bound:.3f}"
        click.echo(f"{other.guess}  ({describe_play(other)}{bound})")
