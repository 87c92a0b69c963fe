"""Commands on what is stored: list, show, verify, remove, export and import."""

import click

from .. import printable
from ..builder import export_tree, import_tree, remove, verify
from ..db import SHIPPED, database_path, list_strategies, require_strategy, source_of
from ..games import Figures, Game
from ..games.formats import FORMATS
from .options import OneOf, command, db_option, game_options, json_option
from .output import note, print_figures, print_histogram, print_json, print_strategy


@command("list")
@db_option
@click.option("--shipped", is_flag=True, help="List the strategies that come with guesstree instead.")
@json_option
def list_command(db: str | None, shipped: bool, as_json: bool) -> None:
    """List the strategies in the database."""
    strategies = list_strategies(SHIPPED if shipped else db)
    for strategy in strategies:
        print_strategy(strategy, as_json)
    if not strategies:
        note(f"{database_path(db)} has no strategies yet. `guesstree list --shipped` shows those that need no build.")


@command("show")
@game_options()
@json_option
def show_command(game: Game, db: str | None, as_json: bool) -> None:
    """Show a strategy's figures, and how many guesses its games take."""
    strategy, tree = require_strategy(game, db)
    histogram = Figures.of(tree.game_lengths(), game.rules).histogram
    if as_json:
        print_json(strategy.summary() | {"histogram": histogram})
    else:
        print_strategy(strategy, as_json)
        print_histogram({str(guesses): games for guesses, games in histogram.items()})


@command("verify")
@game_options()
@json_option
def verify_command(game: Game, db: str | None, as_json: bool) -> None:
    """Replay every answer through a stored strategy, by the plain rules.

    This checks the tree and its figures, but not that it is optimal. For that, use `certify` and `check`.
    """
    strategy, source = verify(game, db), source_of(game, db)
    if as_json:
        print_json(strategy.summary() | {"database": str(source), "checked": ["moves", "answers", "figures"]})
        return
    print_figures(strategy)
    whose = "the shipped database" if source == SHIPPED else "the database"
    click.echo(f"Verified: every guess is legal, every answer is found, and the figures match {whose}:")
    click.echo(f"  {printable(str(source))}")
    if strategy.optimal:
        click.echo("Not checked: its claim to be optimal. `guesstree certify` and `guesstree check` do that.")
    else:
        click.echo(f"Not checked: its lower bound of {strategy.lower_bound:,}.")


@command("remove")
@game_options()
@json_option
def remove_command(game: Game, db: str | None, as_json: bool) -> None:
    """Delete a strategy, and any unfinished search for it."""
    if strategy := remove(game, db):
        print_strategy(strategy, as_json)
    note("Removed.")


@command("export")
@game_options()
@click.option("--format", "form", type=OneOf(FORMATS), default="paths", help="[default: paths]")
def export_command(game: Game, db: str | None, form: str) -> None:
    """Write a stored tree to standard output.

    \b
    guesstree export --mode hard --format json > tree.json
    """
    click.echo(export_tree(game, db, form), nl=False)


@command("import")
@click.argument("file")
@game_options()
@click.option("--format", "form", type=OneOf(FORMATS), help="[default: what the file looks like]")
@click.option("--tree-encoding", metavar="NAME", help="The encoding of FILE. [default: that of --encoding]")
@json_option
def import_command(
    game: Game, file: str, db: str | None, form: str | None, tree_encoding: str | None, as_json: bool
) -> None:
    """Verify a tree from a file, and store it unless a better one is stored."""
    encoding = tree_encoding or click.get_current_context().params["encoding"]
    print_strategy(import_tree(game, file, db, form, encoding), as_json)
