"""`guesstree list`, and the table that it shares with `build`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import click

from ..db import SHIPPED, Reader, Strategy, database_path
from ..db.naming import SHORT_KEY
from ..db.searches import TASK_NAMES, saved_searches
from ..games import Game
from ..games.rules import MODES, VARIANTS
from ..ledger import OBJECTIVES
from .options import OneOf, command, db_option, json_option, read_lengths
from .output import note, print_csv, print_json, print_table

Row: TypeAlias = dict[str, Any]

# Each column's field, and its format.
_COLUMNS = {
    "key": f".{SHORT_KEY}",
    **dict.fromkeys(["name", "game", "mode", "length", "max_guesses", "objective"], ""),
    "answers": ",",
    "opening": "",
    "score": ",",
    "mean": ".4f",
    "worst": "",
    "lost": ",",
    "lower_bound": ",",
    "gap": ".2%",
    "status": "",
}
_HEADINGS = {"max_guesses": "limit", "opening": "opener", "lower_bound": "bound"}
_CSV_FIELDS = [*(name for name in Strategy._fields if not name.endswith("_id")), "mean", "gap", "unfinished"]


def strategy_row(strategy: Strategy, unfinished: Sequence[str] = ()) -> Row:
    status = strategy.standing if strategy.optimal else f"not proved, {strategy.openers_left:,} openers open"
    opening = f"{' '.join(strategy.opening)} (fixed)" if strategy.opening else strategy.opener
    return strategy.summary() | _progress(status, unfinished) | {"opening": opening} | _name(strategy)


def _search_row(key: str, game: Game | None, unfinished: Sequence[str]) -> Row:
    row = {"key": key} | _progress("no tree yet", unfinished)
    if game:
        row |= vars(game.rules) | {"length": game.length, "answers": len(game.answers), "guesses": len(game.guesses)}
        row |= {"opening": " ".join(game.opening), "name": game.name} | _name(game)
    return row


def _name(it: Game | Strategy) -> Row:
    return {"label": it.name + (" (weighted)" if it.weights_id else "")}


def _progress(status: str, unfinished: Sequence[str]) -> Row:
    tasks = list(dict.fromkeys(unfinished))
    return {"unfinished": " ".join(tasks), "status": "; ".join([status, *(f"unfinished {task}" for task in tasks)])}


def print_rows(rows: Sequence[Mapping[str, Any]]) -> None:
    def cells(row: Mapping[str, Any]) -> Iterator[str]:
        for name, layout in _COLUMNS.items():
            value = row.get("label", row.get(name)) if name == "name" else row.get(name)
            yield "-" if value in (None, "") else format(value, layout)

    print_table([[_HEADINGS.get(name, name) for name in _COLUMNS], *(list(cells(row)) for row in rows)])


def _rows(reader: Reader) -> list[Row]:
    searches = [each for each in saved_searches(reader) if not each.is_finished]

    def tasks(key: str) -> list[str]:
        return [TASK_NAMES[each.task] for each in searches if each.key == key]

    rows = {each.key: strategy_row(each, tasks(each.key)) for each in reader.strategies()}
    return [*({each.key: _search_row(each.key, each.game, tasks(each.key)) for each in searches} | rows).values()]


@command("list")
@db_option
@click.option("--shipped", is_flag=True, help="List the strategies that come with guesstree instead.")
@click.option("--name", "--words", metavar="TEXT", help="Only lists whose name has this in it.")
@click.option("--game", type=OneOf(list(VARIANTS)), help="Only this game.")
@click.option("--mode", type=OneOf(MODES), multiple=True, help="Only these modes.")
@click.option("--length", callback=read_lengths, metavar="N|A-B", help="Only these lengths.")
@click.option("--objective", type=OneOf(list(OBJECTIVES)), help="Only this objective.")
@click.option("--proved/--unproved", default=None, help="Only what is proved optimal, or only what is not.")
@click.option("--unfinished", is_flag=True, help="Only games with a saved search that can carry on.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with a line of headings.")
@json_option
def list_command(db: str | None, shipped: bool, as_csv: bool, as_json: bool, **wanted: Any) -> None:
    """List the strategies in the database, with their gaps, and any unfinished searches.

    A gap is the share of the score that is not proved to be needed. JSON has the searches that have
    no tree yet only with --unfinished.

    \b
    guesstree list --shipped --mode hard --csv
    """
    if as_csv and as_json:
        raise click.UsageError("Choose one of --csv and --json.")
    with Reader.open(database_path(SHIPPED if shipped else db)) as reader:
        everything = _rows(reader)
    rows = sorted((row for row in everything if _is_wanted(row, **wanted)), key=lambda row: "score" not in row)
    if as_csv:
        print_csv(_CSV_FIELDS, rows)
    elif as_json:
        for row in rows:
            if "score" in row or wanted["unfinished"]:
                print_json({name: row.get(name) for name in _CSV_FIELDS})
    elif rows:
        print_rows(rows)
    if not everything:
        note(f"{database_path(db)} has no strategies yet. `guesstree list --shipped` shows those that need no build.")
    elif not rows:
        note("No strategy fits those filters.")


def _is_wanted(row: Row, name: str | None, proved: bool | None, unfinished: bool, **choices: Any) -> bool:
    chosen = {field: [value] if isinstance(value, str) else value for field, value in choices.items() if value}
    return (
        all(row.get(field) in values for field, values in chosen.items())
        and (name or "").replace("\\", "/").rpartition("/")[2].casefold() in row.get("name", "").casefold()
        and proved in (None, row.get("optimal", False))
        and bool(row["unfinished"] or not unfinished)
    )
