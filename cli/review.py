"""`guesstree review`."""

import click

from ..games import Game
from ..solver import review
from ..solver.advice import LIVE_SECONDS
from .options import command, game_options, json_option, time_limit_option
from .output import counted, print_json, print_table


@command("review")
@click.argument("played", nargs=-1, required=True, metavar="GUESS... SECRET")
@game_options()
@time_limit_option(LIVE_SECONDS, "each search")
@json_option
def review_command(game: Game, played: tuple[str, ...], db: str | None, time_limit: float, as_json: bool) -> None:
    """Compare each move of a game with the best one.

    The guesses that you took are par, plus what your choices cost, plus what luck did.

    \b
    guesstree review adieu story mourn
    """
    result = review(game, " ".join(played).replace(",", " ").split(), db, time_limit)
    if as_json:
        print_json(
            result._asdict() | {"guesses": len(result.moves), "moves": [move._asdict() for move in result.moves]}
        )
        return
    rows = [
        (
            move.guess,
            move.feedback or "-",
            f"{move.remaining:,}",
            f"{move.expected:.3f}",
            move.best,
            f"{move.best_expected:.3f}{'' if move.optimal else '*'}",
            f"{move.choice:+.3f}",
            f"{move.luck:+.3f}",
        )
        for move in result.moves
    ]
    print_table([("guess", "feedback", "answers", "expected", "best", "expected", "choice", "luck"), *rows])
    total = counted(len(result.moves), "guess")
    click.echo(f"{total} = par {result.par:.3f}, {result.choice:+.3f} lost to choice, {result.luck:+.3f} lost to luck")
    for number, move in enumerate(result.moves, 1):
        if move.lost > move.best_lost:
            risk = f"{move.lost:,} of {counted(move.remaining, 'answer')}"
            click.echo(f"Turn {number}: {move.guess} loses {risk}, where {move.best} loses {move.best_lost:,}.")
    if not all(move.optimal for move in result.moves):
        click.echo("* The best found in the time, not proved. A longer --time-limit may lower it.")
