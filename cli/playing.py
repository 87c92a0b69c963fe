"""`guesstree simulate` and `guesstree play`."""

from collections.abc import Iterable, Iterator
from typing import Any

import click
from tqdm import tqdm

from .. import InputError, quoted
from ..games import Figures, Game
from ..solver import Match, advise, choose_secrets, play_games
from ..solver.environment import AGENTS, figures_of
from .options import Command, Decorator, OneOf, command, game_options, json_option
from .output import ask, counted, describe_advice, describe_turn, print_histogram, print_json

_USUAL_GAMES = 100


def _games(typed: str | None, usual: int) -> int | None:
    if typed is None:
        return usual
    if typed.lower() == "all":
        return None
    if not (typed.isdecimal() and len(typed) < 20):
        raise InputError(f"--games takes a number or `all`, not {quoted(typed)}.")
    return int(typed)


def _secret_options(usual: int) -> Decorator:
    options = [
        click.option("--games", metavar="N|all", help=f"How many games to play. [default: {usual}]"),
        click.option("--seed", type=int, metavar="N", help="Make the random choices repeatable."),
        click.option("--repeats", is_flag=True, help="Let a secret come up more than once."),
        click.option("--secret", metavar="WORD", help="Play against this secret."),
    ]

    def decorate(run: Command) -> Command:
        for option in reversed(options):
            run = option(run)
        return run

    return decorate


@command("simulate")
@game_options()
@_secret_options(_USUAL_GAMES)
@click.option("--agent", type=OneOf(AGENTS), default="tree", help="Who plays. [default: tree]")
@click.option("--verbose", is_flag=True, help="Show every game.")
@json_option
def simulate_command(
    game: Game, db: str | None, games: str | None, agent: str, verbose: bool, as_json: bool, **secrets: Any
) -> None:
    """Let an agent play, and score it. A lost game counts twice the limit.

    The tree agent follows the stored strategy, and searches live if there is none. greedy looks
    one guess ahead, and random plays any word that fits.

    \b
    guesstree simulate --games all
    guesstree simulate --agent random --secret mourn --verbose
    """
    chosen = choose_secrets(game, _games(games, 1 if secrets["secret"] else _USUAL_GAMES), **secrets)
    matches: Iterable[Match] = play_games(game, chosen, agent, db, secrets["seed"])
    matches = tqdm(matches, total=len(chosen), unit="game", leave=False, delay=0.5, disable=verbose or None)
    by_weight = secrets["secret"] or (secrets["repeats"] and (games or "").lower() != "all")
    _print_totals(game, figures_of(_shown(matches, as_json) if verbose else matches, game, not by_weight), as_json)


def _shown(matches: Iterable[Match], on_stderr: bool) -> Iterator[Match]:
    for number, match in enumerate(matches, 1):
        turns = "".join(f"\n  {describe_turn(match.game, turn)}" for turn in match.history)
        click.echo(f"Game {number}: {match.secret}{turns}\n  {_outcome(match)}", err=on_stderr)
        yield match


@command("play")
@game_options()
@_secret_options(1)
def play_command(game: Game, db: str | None, games: str | None, **secrets: Any) -> None:
    """Play in the terminal. Type ? for a hint, and /quit to leave."""
    count = _games(games, 1)
    chosen = choose_secrets(game, count if count or secrets["secret"] else len(game.answers), by_weight=True, **secrets)
    click.echo(f"{game.rules.variant.legend} Type ? for a hint, /quit to leave.")
    lengths = []
    for secret in chosen:
        match = Match(game, secret)
        if not _host(match, db):
            click.echo(f"The word was {secret}.")
            break
        click.echo(_outcome(match))
        lengths.append(match.length)
    if len(lengths) > 1:
        _print_totals(game, Figures.of(lengths, game.rules), as_json=False)


def _host(match: Match, db: str | None) -> bool:
    """Take guesses until the game is over. False if the person leaves first."""
    game = match.game
    while not match.over:
        if (line := ask(f"Guess {match.used + 1}/{game.rules.max_guesses}")) is None:
            return False
        try:
            # A command that is also a word of this game needs its slash.
            if line in ("?", "/hint") or (line.lower() == "hint" and "hint" not in game.allowed):
                click.echo(f"Hint: {describe_advice(advise(game, match.history, db))}")
            elif line.lower() == "quit" and "quit" not in game.allowed:
                return False
            else:
                click.echo(describe_turn(game, match.play(game.word(line))))
        except InputError as error:
            click.echo(str(error))
    return True


def _outcome(match: Match) -> str:
    return f"Won in {counted(match.used, 'guess')}." if match.won else f"Lost. The word was {match.secret}."


def _print_totals(game: Game, figures: Figures, as_json: bool) -> None:
    games, score, lost, _, by_length, *_ = figures
    histogram = {str(length) if length <= game.rules.max_guesses else "lost": n for length, n in by_length.items()}
    if as_json:
        print_json({"games": games, "lost": lost, "score": score, "mean": figures.mean, "histogram": histogram})
    else:
        click.echo(f"{counted(games, 'game')}: score {score:,}, mean {figures.mean:.4f}, {lost:,} lost")
        print_histogram(histogram)
