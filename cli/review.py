"""`guesstree review`."""

import click

from ..games import Game
from ..games.typed import parse_played
from ..solver import Review, ReviewedMove, review
from ..solver.advice import LIVE_SECONDS
from .options import FeedbackIsNoOption, command, game_options, json_option, time_limit_option
from .output import counted, print_json, print_table

_VISIBLE = 0.0005


@command("review", FeedbackIsNoOption)
@click.argument("played", nargs=-1, required=True, metavar="GUESS... SECRET")
@game_options()
@time_limit_option(LIVE_SECONDS, "each search")
@json_option
def review_command(game: Game, played: tuple[str, ...], db: str | None, time_limit: float, as_json: bool) -> None:
    """Compare each move of a game with the best one.

    Par is the mean number of guesses with the best play. The guesses that you took are par, plus what
    your choices cost, plus what luck did. Risk is the chance of losing the game. You may give each
    guess's feedback after it, as for `next`, or paste the game's share grid. Either is checked.

    \b
    guesstree review adieu story mourn
    guesstree review crane bbbby speed ggggg
    """
    result = review(game, parse_played(game, played), db, time_limit)
    if as_json:
        print_json(result.summary())
    else:
        print_review(game, result)


def print_review(game: Game, result: Review) -> None:
    within = result.moves[: game.rules.max_guesses]
    headings = [
        "guess",
        "feedback",
        "answers",
        "expected",
        "risk",
        "best",
        "best expected",
        "best risk",
        "choice",
        "luck",
    ]
    print_table([headings, *map(_row, result.moves)])
    click.echo(
        f"{counted(len(result.moves), 'guess')}, where par is {result.par:.3f}. Your choices cost {result.choice:.3f}, "
        f"and luck {'saved' if result.luck < 0 else 'cost'} {abs(result.luck):.3f}."
    )
    if not result.won:
        click.echo(f"The game was lost: {counted(len(within), 'guess')} did not find {result.moves[-1].guess}.")
    for number, move in enumerate(within, 1):
        if move.risk > move.best_risk:
            risks = f"a {_percent(move.risk)} chance of losing, where {move.best} had {_percent(move.best_risk)}"
            click.echo(f"Turn {number}: {move.guess} left {risks}.")
    if not all(move.optimal for move in result.moves):
        click.echo("* The best found in the time, not proved. A longer --time-limit may lower it.")


def _percent(chance: float) -> str:
    return f"{100 * chance:.2g}%" if chance < 0.1 else f"{chance:.0%}"


def _row(move: ReviewedMove) -> tuple[str, ...]:
    return (
        move.guess,
        move.feedback or "-",
        f"{move.remaining:,}",
        f"{move.expected:.3f}{'' if move.played_optimal else '*'}",
        _percent(move.risk),
        move.best,
        f"{move.best_expected:.3f}{'' if move.best_optimal else '*'}",
        _percent(move.best_risk),
        f"cost {move.choice:.3f}" if move.choice >= _VISIBLE else "-",
        f"{'saved' if move.luck < 0 else 'cost'} {abs(move.luck):.3f}" if abs(move.luck) >= _VISIBLE else "-",
    )
