"""`guesstree simulate` and `guesstree play`."""

from collections.abc import Mapping
from typing import Any

import click

from .. import InputError, printable
from ..games import Figures, Game
from ..solver import Comparison, Match, advise, choose_secrets, compare, play_games
from ..solver.hosting.environment import AGENTS, check_agent, figures_of
from ..solver.hosting.tables import legend, mistake_rows, score_rows
from .agents import agent_options, end_on_faults, games_bar
from .options import Command, Decorator, command, count_or_all, game_options, json_option
from .output import ask, counted, describe_advice, describe_turn, print_histogram, print_json, print_table

_USUAL_GAMES = 100


def _games(typed: int | str | None, usual: int) -> int | None:
    """None for all."""
    return usual if typed is None else typed if isinstance(typed, int) else None


def _secret_options(usual: int) -> Decorator:
    options = [
        click.option(
            "--games", callback=count_or_all, metavar="N|all", help=f"How many games to play. [default: {usual}]"
        ),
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
@agent_options("Who plays: tree, greedy, random, or a file. It may be repeated. [default: tree]")
@click.option("--verbose", is_flag=True, help="Show every game.")
@json_option
def simulate_command(
    game: Game,
    db: str | None,
    games: int | str | None,
    agents: tuple[str, ...],
    move_limit: float,
    verbose: bool,
    as_json: bool,
    **secrets: Any,
) -> None:
    """Let agents play, and score them. A lost game counts twice the limit.

    The tree agent follows the stored strategy, and searches live if there is none. greedy looks
    one guess ahead, and random plays any word that fits. A file's own WordleAgent or DistlePlayer
    is called as its course's engine calls it. A file, or several agents, are shown beside the tree.

    \b
    guesstree simulate --games all
    guesstree simulate --agent random --secret mourn --verbose
    guesstree simulate --agent my_agent.py --agent greedy --games 20 --seed 1
    """
    names = list(dict.fromkeys(map(check_agent, agents or ["tree"])))
    chosen = choose_secrets(game, _games(games, 1 if secrets["secret"] else _USUAL_GAMES), **secrets)
    weighted = not (secrets["secret"] or (secrets["repeats"] and games != "all"))
    is_alone = len(names) == 1 and names[0] in AGENTS
    with games_bar(len(chosen), names if is_alone else [*names, "tree"]) as advance:

        def watch(agent: str, match: Match) -> Match:
            number = advance(agent)
            if verbose and agent in names:
                _show(f"Game {number}" + (f" of {printable(agent)}" if not is_alone else ""), match, as_json)
            return match

        if is_alone:
            matches = play_games(game, chosen, names[0], db, secrets["seed"])
            figures = figures_of((watch(names[0], match) for match in matches), game, weighted)
        else:
            options = {"seed": secrets["seed"], "move_limit": move_limit, "weighted": weighted}
            comparison = compare(game, chosen, names, db, on_game=watch, **options)
    if is_alone:
        _print_totals(game, figures, as_json, {"agent": names[0]})
    else:
        _print_comparison(game, comparison, as_json)
        end_on_faults(comparison.faults)


def _show(heading: str, match: Match, on_stderr: bool) -> None:
    turns = "".join(f"\n  {describe_turn(match.game, turn)}" for turn in match.history)
    click.echo(f"{heading}: {match.secret}{turns}\n  {_outcome(match)}", err=on_stderr)


def _print_comparison(game: Game, comparison: Comparison, as_json: bool) -> None:
    if as_json:
        for card in comparison.cards:
            _print_totals(game, card.figures, as_json, {"agent": card.agent} | comparison.summary(card))
    elif comparison.cards:
        print_table(score_rows(comparison))
        for card in comparison.cards:
            if card.mistakes:
                click.echo(f"\nWhere {printable(card.agent)} loses most:")
                print_table(mistake_rows(card))
        click.echo("\n".join(["", *legend(comparison)]))


@command("play")
@game_options()
@_secret_options(1)
def play_command(game: Game, db: str | None, games: int | str | None, **secrets: Any) -> None:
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


def _print_totals(game: Game, figures: Figures, as_json: bool, more: Mapping[str, Any] = {}) -> None:
    games, score, lost, _, by_length, *_ = figures
    histogram = {str(length) if length <= game.rules.max_guesses else "lost": n for length, n in by_length.items()}
    if as_json:
        print_json({"games": games, "lost": lost, "score": score, "mean": figures.mean, "histogram": histogram, **more})
    else:
        click.echo(f"{counted(games, 'game')}: score {score:,}, mean {figures.mean:.4f}, {lost:,} lost")
        print_histogram(histogram)
