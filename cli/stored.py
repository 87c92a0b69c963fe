"""Commands on what is stored: show, verify, remove, export, import and merge."""

import click

from .. import printable
from ..builder import import_tree, merge, remove, verify
from ..db import SHIPPED, list_strategies, source_of
from ..db.misses import require_strategy
from ..db.strategy import title_of
from ..games import Figures, Game
from ..games.formats import FORMATS, write_tree
from ..games.sheets import SHEETS, write_sheet
from ..games.typed import parse_turns
from ..solver.subtrees import tree_after
from .options import FeedbackIsNoOption, OneOf, command, game_options, json_option, plain_db_option, time_limit_option
from .output import describe_advice, note, print_figures, print_histogram, print_json, print_strategy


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
        print_json(strategy.summary() | {"database": str(source)})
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


@command("export", FeedbackIsNoOption)
@click.argument("turns", nargs=-1, metavar="[GUESS FEEDBACK]...")
@game_options()
@click.option("--format", "form", type=OneOf([*FORMATS, *SHEETS]), default="paths", help="[default: paths]")
@click.option("--depth", type=click.IntRange(2, 3), metavar="2|3", help="Guesses on a cheat sheet. [default: 2]")
@time_limit_option(10, "a search, where the turns leave the stored tree")
def export_command(
    game: Game, turns: tuple[str, ...], db: str | None, form: str, depth: int | None, time_limit: float
) -> None:
    """Write a stored tree to standard output, or the part of it after some turns.

    The formats sheet and html are a cheat sheet of the first guesses, as text or as a page to print.

    \b
    guesstree export --mode hard --format json > tree.json
    guesstree export salet bybbg
    guesstree export --words nyt --format html --depth 3 > sheet.html
    """
    if depth and form not in SHEETS:
        raise click.UsageError("--depth is for a cheat sheet: add --format sheet or --format html.")
    history = parse_turns(game, turns)
    tree, advice = tree_after(game, history, db, time_limit)
    if advice and advice.source == "live":
        note(f"Those turns leave the stored tree, so this one is searched: {describe_advice(advice)}")
    if form in SHEETS:
        click.echo(write_sheet(tree, game.rules, history, title_of(game), form, depth or 2), nl=False)
    else:
        click.echo(write_tree(tree, game.rules, form), nl=False)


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


@command("merge")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@plain_db_option()
@json_option
def merge_command(files: tuple[str, ...], db: str | None, as_json: bool) -> None:
    """Take from other databases whatever is better: trees, bounds and unfinished searches.

    Each tree is replayed first. Bounds are taken on trust, so for a stranger's proof ask for a certificate.
    """
    before = {each.key: each for each in list_strategies(db)}
    merged = merge(files, db)
    for strategy in merged:
        print_strategy(strategy, as_json)
    new, changed = sum(each.key not in before for each in merged), sum(before.get(each.key) != each for each in merged)
    note(f"Merged: {new:,} new, {changed - new:,} improved, {len(merged) - changed:,} as before.")
