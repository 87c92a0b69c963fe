"""How results look in a terminal, with or without colour."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import click

from ..db import Strategy
from ..games import Game, Turn
from ..games.wordle import GREEN, GREY, YELLOW
from ..solver import Advice

_TILE_COLOURS = {GREEN: "green", YELLOW: "yellow", GREY: "white"}
_TILE_FRAMES = {GREEN: "[{}]", YELLOW: "({})", GREY: " {} "}
_BAR_WIDTH = 40

TILE_LEGEND = "[A] is in the right place, (A) is elsewhere in the word."


def print_json(fields: Mapping[str, Any]) -> None:
    import json

    click.echo(json.dumps(fields, ensure_ascii=False))


def note(text: str) -> None:
    click.echo(text, err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def proof(optimal: bool, lower_bound: int) -> str:
    return "proved optimal" if optimal else f"not proved optimal; lower bound {lower_bound:,}"


def print_strategy(strategy: Strategy, as_json: bool) -> None:
    if as_json:
        print_json(strategy.summary())
        return
    click.echo(f"{strategy.title} ({counted(strategy.answers, 'answer')}, {counted(strategy.guesses, 'guess')})")
    click.echo(
        f"  {strategy.opener}: score {strategy.score:,}, mean {strategy.mean:.4f}, worst {strategy.worst}, "
        f"{strategy.lost:,} lost, {proof(strategy.optimal, strategy.lower_bound)}"
    )


def describe_advice(advice: Advice) -> str:
    if advice.solved:
        return f"{advice.guess}  solved"
    source = "stored tree" if advice.source == "stored" else "live search"
    verdict = "optimal" if advice.optimal else f"not proved; lower bound {advice.lower_bound:.3f}"
    left = counted(advice.remaining, "answer")
    return f"{advice.guess}  ({left} left, {advice.expected:.3f} guesses expected; {source}, {verdict})"


def describe_turn(game: Game, turn: Turn) -> str:
    if game.rules.game == "distle":
        hints = f"distance {len(turn.feedback)}: {' '.join(turn.feedback)}" if turn.feedback else "correct"
        return f"{turn.guess}  {hints}"
    return "".join(_tile(letter, tile) for letter, tile in zip(*turn, strict=True))


def _tile(letter: str, tile: str) -> str:
    framed = _TILE_FRAMES[tile].format(letter.upper() if len(letter.upper()) == 1 else letter)
    return framed if os.environ.get("NO_COLOR") else click.style(framed, fg="black", bg=_TILE_COLOURS[tile])


def print_histogram(games: Mapping[str, int]) -> None:
    for label, count in games.items():
        bar = "#" * max(1, round(_BAR_WIDTH * count / max(games.values())))
        click.echo(f"  {label:>4} {count:>7,}  {bar}")


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def ask(prompt: str) -> str | None:
    """The next line that is not blank, or None when the person has left."""
    try:
        while not (line := click.prompt(prompt, prompt_suffix="> ").strip()):
            pass
    except click.Abort:
        click.echo()
        return None
    return None if line.lower() in ("/quit", "/q") else str(line)
