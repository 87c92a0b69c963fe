"""`guesstree simulate` and `guesstree play`."""

from typing import Any

import click

from .. import InputError, printable
from ..games import Figures, Game
from ..solver import Match, advise, choose_secrets, compare, play_games
from ..solver.hosting.environment import figures_of
from ..solver.hosting.ranking import Row, ranked
from ..solver.hosting.submissions import find_agents
from .agents import agent_options, end_on_faults, games_bar
from .marks import print_comparison, print_rows, print_totals
from .options import Command, Decorator, command, count_or_all, game_options, json_option
from .output import ask, counted, describe_advice, describe_turn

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
@agent_options(
    "Who plays: tree, greedy, random, a file, or a folder of submissions. It may be repeated. [default: tree]"
)
@click.option("--verbose", is_flag=True, help="Show every game.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each agent, best first and failures last.")
def simulate_command(
    game: Game,
    db: str | None,
    games: int | str | None,
    agents: tuple[str, ...],
    move_limit: float,
    verbose: bool,
    as_json: bool,
    as_csv: bool,
    **secrets: Any,
) -> None:
    """Let agents play, and score them. A lost game counts twice the limit.

    The tree agent follows the stored strategy, and searches live if there is none. greedy looks
    one guess ahead, and random plays any word that fits. A file's own WordleAgent or DistlePlayer
    is called as its course's engine calls it. A file, or several agents, are ranked beside the tree.
    A folder stands for each .py file in it that has such a class, and each subfolder's my_agent.py
    or distle_player.py. If an agent fails, the others still play, and the exit status is 1.

    \b
    guesstree simulate --games all
    guesstree simulate --agent random --secret mourn --verbose
    guesstree simulate --agent my_agent.py --agent greedy --games 20 --seed 1
    guesstree simulate --agent submissions --seed 1 --csv
    """
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv, not both.")
    as_rows = as_json or as_csv
    entrants = find_agents(game, agents or ["tree"])
    names = [agent.name for agent in entrants]
    chosen = choose_secrets(game, _games(games, 1 if secrets["secret"] else _USUAL_GAMES), **secrets)
    weighted = not (secrets["secret"] or (secrets["repeats"] and games != "all"))
    is_alone = len(entrants) == 1 and entrants[0].is_built_in
    with games_bar(len(chosen), names if is_alone else [*names, "tree"]) as advance:

        def watch(agent: str, match: Match) -> Match:
            number = advance(agent)
            if verbose and agent in names:
                _show(f"Game {number}" + (f" of {printable(agent)}" if not is_alone else ""), match, as_rows)
            return match

        if is_alone:
            matches = play_games(game, chosen, names[0], db, secrets["seed"])
            figures = figures_of((watch(names[0], match) for match in matches), game, weighted)
        else:
            options = {"seed": secrets["seed"], "move_limit": move_limit, "weighted": weighted}
            # CSV has no column for mistakes, and a whole class's would push its ranking off the screen.
            unstudied = ["tree", *(agent.name for agent in entrants if as_csv or (agent.found_in and not as_json))]
            comparison = compare(game, chosen, entrants, db, unstudied=unstudied, on_game=watch, **options)
    if is_alone:
        if as_rows:
            print_rows(game, [Row(names[0], names[0], figures)], as_csv)
        else:
            print_totals(game, figures)
        return
    is_one_file = len(entrants) == 1 and not entrants[0].found_in
    if is_one_file and comparison.faults and isinstance(comparison.faults[0], InputError):
        raise comparison.faults[0]
    if as_rows:
        print_rows(game, ranked(comparison, with_reference=False), as_csv, comparison)
    else:
        print_comparison(comparison)
    end_on_faults(comparison.faults)


def _show(heading: str, match: Match, on_stderr: bool) -> None:
    turns = "".join(f"\n  {describe_turn(match.game, turn)}" for turn in match.history)
    click.echo(f"{heading}: {match.secret}{turns}\n  {_outcome(match)}", err=on_stderr)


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
        print_totals(game, Figures.of(lengths, game.rules))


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
