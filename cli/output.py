"""How results look in a terminal, with or without colour."""

import io
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import click

from .. import printable
from ..db import Strategy
from ..db.strategy import standing_of
from ..games import Game, Turn
from ..solver import Advice

_BAR_WIDTH = 40
_FEW_LEFT = 10  # with more answers than this, nobody takes the advice for certain


def print_json(fields: Mapping[str, Any]) -> None:
    import json

    click.echo(json.dumps(fields, ensure_ascii=False))


def print_csv(fields: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    import csv

    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(fields)
    writer.writerows([_csv_cell(row.get(field)) for field in fields] for row in rows)
    click.echo(text.getvalue(), nl=False)


def _csv_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so such text gets an apostrophe."""
    if not isinstance(value, str):
        return value
    return printable(f"'{value}" if value.startswith(tuple("=+-@")) else value)


def note(text: str) -> None:
    click.echo(printable(text), err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def proof(optimal: bool, lower_bound: int, fixed_opener: bool) -> str:
    standing = standing_of(optimal, fixed_opener)
    return standing if optimal else f"{standing}; lower bound {lower_bound:,}"


def describe_figures(it: Strategy | SimpleNamespace) -> str:
    return f"score {it.score:,}, mean {it.mean:.4f}, worst {it.worst}, {it.lost:,} lost"


def print_figures(strategy: Strategy, *more: str) -> None:
    click.echo(f"{strategy.title} ({counted(strategy.answers, 'answer')}, {counted(strategy.guesses, 'guess')})")
    click.echo(f"  {strategy.opener}: {', '.join([describe_figures(strategy), *more])}")


def print_strategy(strategy: Strategy, as_json: bool) -> None:
    if as_json:
        print_json(strategy.summary())
        return
    print_figures(strategy, proof(strategy.optimal, strategy.lower_bound, strategy.fixed_opener))
    if not strategy.optimal and strategy.rules.aim.has_deadline:
        click.echo(f"  No tree takes fewer than {counted(strategy.worst_bound, 'guess')} at worst.")
    if not strategy.optimal and not strategy.fixed_opener:
        own = f"No tree that opens with {strategy.opener} scores under {strategy.opener_bound:,}"
        if strategy.rules.aim.has_deadline:
            own += f" within {counted(strategy.worst, 'guess')}"
        if strategy.opener_optimal:
            own = f"This is proved the best tree that opens with {strategy.opener}"
        click.echo(f"  {own}. {counted(strategy.openers_left, 'other opener')} still open.")


def describe_advice(advice: Advice) -> str:
    if advice.solved:
        return f"{advice.guess}  solved"
    source = "stored tree" if advice.source == "stored" else "live search"
    scope = " for its opener" if advice.fixed else ""
    verdict = f"optimal{scope}" if advice.optimal else f"not proved{scope}; lower bound {advice.lower_bound:.3f}"
    others = ""
    if advice.unlisted and advice.remaining <= _FEW_LEFT:
        others = f"; {counted(advice.unlisted, 'unlisted word')} {'fits' if advice.unlisted == 1 else 'fit'} too"
    left = counted(advice.remaining, "listed answer" if advice.unlisted and advice.remaining == 1 else "answer")
    return f"{advice.guess}  ({left} left, {describe_play(advice)}; {source}, {verdict}{others})"


def describe_turn(game: Game, turn: Turn) -> str:
    plain, pieces = os.environ.get("NO_COLOR"), game.rules.show(turn)
    return "".join(text if plain or not colour else click.style(text, fg="black", bg=colour) for text, colour in pieces)


def describe_play(advice: Advice) -> str:
    return f"{advice.expected:.3f} guesses expected" + (f", {advice.lost:,} lost" if advice.lost else "")


def print_left(words: Sequence[str], answers: int) -> None:
    """The first few of `words` are the answers that are left, and the rest are unlisted."""
    print_words("Left", words[:answers])
    print_words("Unlisted", words[answers:])


def print_words(label: str, words: Sequence[str], most: int | None = None) -> None:
    if shown := words[:most]:
        more = f" and {len(words) - len(shown):,} more" if len(shown) < len(words) else ""
        click.echo(click.wrap_text(f"{label}: {' '.join(shown)}{more}"))


def print_histogram(games: Mapping[str, int]) -> None:
    for label, count in games.items():
        bar = "#" * max(1, round(_BAR_WIDTH * count / max(games.values())))
        click.echo(f"  {label:>4} {count:>7,}  {bar}")


def print_table(rows: Sequence[Sequence[str]]) -> None:
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def ask(prompt: str) -> str | None:
    """The next line that is not blank, or None when the person has left."""
    try:
        with suppress(ImportError):
            import readline  # noqa: F401 (gives `input` line editing and history)
        while not (line := input(f"{prompt}> ").strip()):
            pass
    except (EOFError, KeyboardInterrupt):
        click.echo()
        return None
    return None if line.lower() in ("/quit", "/q") else str(line)
