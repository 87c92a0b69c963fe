"""`guesstree list`, and the table that it shares with `build`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, TypeAlias

import click

from ..db import SHIPPED, Reader, Strategy, database_path
from ..db.naming import SHORT_KEY, stored_names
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
    **dict.fromkeys(["names", "label", "game", "mode", "length", "max_guesses", "objective"], ""),
    "answers": ",",
    "opening": "",
    "score": ",",
    "mean": ".4f",
    "worst": "",
    "lost": ",",
    "lower_bound": ",",
    "gap": ".2%",
    "date": "",
    "status": "",
}
_HEADINGS = {"names": "name", "label": "words", "max_guesses": "limit", "opening": "opener", "lower_bound": "bound"}
_ORDER = {"game": "", "length": 0, "mode": "", "max_guesses": 0, "objective": "", "built": ""}  # and each if blank
_SHOWN_IF_ANY = "names", "date"
_CSV_FIELDS = [*(name for name in Strategy._fields if not name.endswith("_id")), "mean", "gap", "unfinished"]
_CSV_FIELDS += "names", "built"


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
    columns = [name for name in _COLUMNS if name not in _SHOWN_IF_ANY or any(row.get(name) for row in rows)]

    def cells(row: Mapping[str, Any]) -> list[str]:
        return ["-" if row.get(name) in (None, "") else format(row[name], _COLUMNS[name]) for name in columns]

    print_table([[_HEADINGS.get(name, name) for name in columns], *map(cells, rows)])


def _rows(reader: Reader) -> list[Row]:
    searches = [each for each in saved_searches(reader) if not each.is_finished]

    def tasks(key: str) -> list[str]:
        return [TASK_NAMES[each.task] for each in searches if each.key == key]

    rows = {each.key: strategy_row(each, tasks(each.key)) for each in reader.strategies()}
    rows = {each.key: _search_row(each.key, each.game, tasks(each.key)) for each in searches} | rows
    names, dates = stored_names(reader.path), reader.dates()
    for key, row in rows.items():
        row["names"] = " ".join(name for name, named in names.items() if named == key)
        if key in dates:
            row |= {"built": dates[key], "date": _local_date(dates[key])}
    return sorted(rows.values(), key=_place)


def _local_date(stamp: str) -> str:
    try:
        return f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M}"
    except ValueError:
        return ""


def _place(row: Row) -> tuple[object, ...]:
    """By the list's name, with dictionary6 before dictionary10; then by its rules; then the newest last."""
    pieces = re.split(r"([0-9]+)", unicodedata.normalize("NFD", row.get("name", "").casefold()))
    name = [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]
    return "score" not in row, name, *(row.get(field) or blank for field, blank in _ORDER.items())


@command("list")
@db_option
@click.option("--shipped", is_flag=True, help="List the strategies that come with guesstree instead.")
@click.option("--name", "--words", metavar="TEXT", help="Only where the strategy's name or its list's has this in it.")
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
    rows = [row for row in everything if _is_wanted(row, **wanted)]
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
    text = (name or "").replace("\\", "/").rpartition("/")[2].casefold()
    return (
        all(row.get(field) in values for field, values in chosen.items())
        and any(text in row.get(field, "").casefold() for field in ("name", "names"))
        and proved in (None, row.get("optimal", False))
        and bool(row["unfinished"] or not unfinished)
    )
