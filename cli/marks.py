"""The results of `simulate`: as text, or as rows of JSON or CSV."""

from collections.abc import Sequence
from typing import Any

import click

from .. import printable
from ..games import Figures, Game
from ..solver import Comparison
from ..solver.hosting.ranking import Row, ranked
from ..solver.hosting.tables import failure_rows, legend, mistake_rows, mistakes_legend, score_rows
from .output import counted, print_csv, print_histogram, print_json, print_table

_CSV_FIELDS = "rank", "name", "agent", "status", "games", "score", "mean", "lost", "excess", "move_seconds", "cause"


def print_totals(game: Game, figures: Figures) -> None:
    games = counted(figures.answers, "game")
    click.echo(f"{games}: score {figures.score:,}, mean {figures.mean:.4f}, {figures.lost:,} lost")
    print_histogram(_histogram(game, figures))


def print_comparison(comparison: Comparison) -> None:
    rows = ranked(comparison)
    print_table(score_rows(rows))
    if comparison.failures:
        click.echo()
        print_table(failure_rows(rows))
    for row in rows:
        if row.card and row.card.mistakes:
            click.echo(f"\nWhere {row.name} loses most:")
            print_table(mistake_rows(row.card))
    click.echo("\n".join(["", *legend(comparison), *mistakes_legend(comparison.cards)]))


def print_rows(game: Game, rows: Sequence[Row], as_csv: bool, comparison: Comparison | None = None) -> None:
    records = [_fields(game, row, comparison) for row in rows]
    if as_csv:
        print_csv(_CSV_FIELDS, records)
    else:
        for record in records:
            print_json(record)


def _fields(game: Game, row: Row, comparison: Comparison | None) -> dict[str, Any]:
    fields: dict[str, Any] = dict.fromkeys(_CSV_FIELDS)
    fields.update(rank=row.rank, name=row.name, agent=printable(row.agent), games=row.games, histogram={})
    fields.update(status="failed" if row.cause else "ok", cause=row.cause)
    if figures := row.figures:
        fields.update(score=figures.score, mean=figures.mean, lost=figures.lost, histogram=_histogram(game, figures))
    if comparison and row.card:
        fields.update(comparison.summary(row.card))
    return fields


def _histogram(game: Game, figures: Figures) -> dict[str, int]:
    limit = game.rules.max_guesses
    return {str(length) if length <= limit else "lost": games for length, games in figures.histogram.items()}
