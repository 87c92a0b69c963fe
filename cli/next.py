"""`guesstree next`."""

from collections.abc import Sequence

import click

from ..db import stored_node
from ..games import Game, Turn
from ..games.typed import parse_turns
from ..solver import Ranking, best_guesses, situation_after, words_left
from ..solver.advice import LIVE_SECONDS, MOST_ALTERNATIVES
from .options import FeedbackIsNoOption, command, game_options, json_option, time_limit_option
from .output import describe_advice, describe_play, note, print_json, print_left

_ORDER = {
    True: "It is proved that these are the best guesses, in this order.",
    False: "This order is not proved, and other guesses may belong in it. A longer --time-limit may prove it.",
}


@command("next", FeedbackIsNoOption)
@click.argument("turns", nargs=-1, metavar="[GUESS FEEDBACK]...")
@game_options()
@click.option(
    "--top", type=click.IntRange(1, MOST_ALTERNATIVES), default=1, metavar="N", help="Show the N best guesses."
)
@click.option("--left", is_flag=True, help="List the words that fit, likeliest first.")
@time_limit_option(LIVE_SECONDS, "a live search")
@json_option
def next_command(
    game: Game, turns: tuple[str, ...], db: str | None, top: int, left: bool, time_limit: float, as_json: bool
) -> None:
    """Print the best next guess.

    Wordle feedback is g for green, y for yellow and b for grey; -y--g, 01002 and pasted squares
    work too. Distle feedback is its edits, such as RRTR.

    \b
    guesstree next salet bybbg
    guesstree next --words nyt tarse bybbg --left
    guesstree next crane -y--g --mode hard --top 5
    """
    history = parse_turns(game, turns)
    ranking = best_guesses(game, history, top, db, time_limit)
    words = words_left(game, history) if left else []
    advice, *others = ranking.guesses
    note_breaches(game, history)
    if advice.source == "live":
        note_miss(game, db)
    if advice.note:
        note(advice.note)
    if as_json:
        more = {"alternatives": [other.summary() for other in others], "ranking_proved": ranking.proved}
        fitting = {"left": words[: advice.remaining or 1], "unlisted_left": words[advice.remaining or 1 :]}
        print_json(advice.summary() | (more if top > 1 else {}) | (fitting if left else {}))
    else:
        print_ranking(game, history, ranking, top)
        print_left(words, advice.remaining or 1)


def print_ranking(game: Game, history: Sequence[Turn], ranking: Ranking, asked: int) -> None:
    advice, *others = ranking.guesses
    click.echo(describe_advice(advice))
    for other in others:
        bound = "" if other.optimal else f"; not proved, lower bound {other.lower_bound:.3f}"
        click.echo(f"{other.guess}  ({describe_play(other)}{bound})")
    if asked > 1 and not advice.solved:
        sentences = [_ORDER[ranking.proved]]
        if len(ranking.guesses) < asked:
            is_all = len(ranking.guesses) >= len(situation_after(game, history).legal)
            sentences.append("No other guess is allowed." if is_all else "There was no time for more.")
        note(" ".join(sentences))


def note_breaches(game: Game, history: Sequence[Turn], first: int = 0) -> None:
    """Advice goes on after such a turn, since the host has taken it."""
    for played in range(first, len(history)):
        guess = history[played].guess
        if reason := game.rules.breach(guess, history[:played]):
            note(f"Turn {played + 1} ({guess}) breaks {game.rules.mode} mode: {reason}.")


def note_miss(game: Game, db: str | None) -> None:
    """Where no tree is stored, say if a slip may be why. Past answers and bans change from day to day."""
    from ..db.misses import why_missed

    options = game.origin.options if game.origin else {}
    if options.get("past") or options.get("ban") or stored_node(game, (), db):
        return
    if cause := why_missed(game, db):
        note(f"No strategy is stored for this game, so advice is searched for live. {cause}")
