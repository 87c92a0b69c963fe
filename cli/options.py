"""Options that several commands share, each declared once."""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import click

from .. import suggestion
from ..games import load_game, load_games
from ..games.rules import MODES, OBJECTIVES, VARIANTS

Command: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Command], Command]


class OneOf(click.Choice):  # type: ignore[type-arg]
    """A choice, in any letter case, that suggests what a slip was meant to be."""

    def __init__(self, choices: Sequence[str]) -> None:
        super().__init__(choices, case_sensitive=False)

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        return super().get_invalid_choice_message(value, ctx) + suggestion(str(value).lower(), self.choices)


def _lengths(_ctx: click.Context, _option: click.Parameter, typed: str | None) -> range | None:
    if typed is None:
        return None
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", typed)):
        raise click.BadParameter(f"{typed!r} is neither a number, such as 6, nor a range, such as 4-8.")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def _seconds(_ctx: click.Context, _option: click.Parameter, seconds: float) -> float:
    if not seconds >= 0:
        raise click.BadParameter("it must be a number of seconds from 0 up, or inf.")
    return seconds


db_option = click.option(
    "--db", metavar="PATH", help="The strategy database. [default: GUESSTREE_DB, or your data folder]"
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

_GAME_OPTIONS: dict[str, dict[str, Any]] = {
    "game": {"type": OneOf(list(VARIANTS)), "default": "wordle", "help": "The rules. [default: wordle]"},
    "words": {"metavar": "NAME|FILE", "help": "The answers: wordle, nyt, english, spanish, or a file."},
    "guesses": {"metavar": "NAME|FILE", "help": "Further allowed guesses."},
    "exclude": {"metavar": "FILE", "help": "Past answers. They stay allowed guesses."},
    "length": {"metavar": "N|A-B", "callback": _lengths, "help": "Word length, or for Distle the lengths to keep."},
    "mode": {"type": OneOf(MODES), "multiple": True, "help": "Wordle's mode. [default: easy]"},
    "max_guesses": {"type": int, "metavar": "N", "help": "The guess limit. [default: 6; Distle 10]"},
    "objective": {"type": OneOf(OBJECTIVES), "help": "Fewest games lost first, or lowest score. [default: wins]"},
    "opener": {"metavar": "WORD", "help": "Fix the first guess."},
    "encoding": {"metavar": "NAME", "help": "The encoding of your files. [default: UTF-8]"},
    "cosc343": {"is_flag": True, "help": "Read and score as the COSC343 engine does."},
}
GAME_OPTION_NAMES = frozenset([*_GAME_OPTIONS, "db"])


def game_options(several: bool = False) -> Decorator:
    """Turn the options that name a game into the command's first argument: a game, or a list of several."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_game(**options: Any) -> Any:
            named = {name: options.pop(name) for name in _GAME_OPTIONS}
            modes = named.pop("mode") or ("easy",)
            if several:
                return command(load_games(modes=modes, **named), **options)
            if len(set(modes)) > 1:
                raise click.UsageError("Only `build` takes several modes.")
            return command(load_game(mode=modes[0], **named), **options)

        decorated: Command = db_option(with_game)
        for name, settings in reversed(_GAME_OPTIONS.items()):
            decorated = click.option(f"--{name.replace('_', '-')}", **settings)(decorated)
        return decorated

    return decorate


def time_limit_option(default: float, subject: str) -> Decorator:
    text = f"The time for {subject}; inf for no limit. [default: {default:g}]"
    return click.option("--time-limit", type=float, default=default, callback=_seconds, metavar="SECONDS", help=text)
