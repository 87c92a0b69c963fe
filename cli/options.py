"""Options that several commands share, each declared once."""

import functools
import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import click

from .. import quoted, suggestion
from ..db import database_path
from ..dictionaries import TILES
from ..games import load_game, load_grid
from ..games.rules import MODES, VARIANTS
from ..ledger import OBJECTIVES

Command: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Command], Command]


class OneOf(click.Choice):  # type: ignore[type-arg]
    """A choice, in any letter case, that suggests what a slip was meant to be."""

    def __init__(self, choices: Sequence[str]) -> None:
        super().__init__(choices, case_sensitive=False)

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        return super().get_invalid_choice_message(value, ctx) + suggestion(str(value).lower(), self.choices)


class OnceEach(click.Command):
    """Refuses an option that is given twice, where click would keep the last."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for parameter, uses in Counter(self.make_parser(ctx).parse_args(list(args))[2]).items():
            if uses > 1 and isinstance(parameter, click.Option) and not (parameter.multiple or parameter.is_flag):
                ctx.fail(f"{parameter.opts[0]} is given {uses} times, but takes one value.")
        return super().parse_args(ctx, args)


class FeedbackIsNoOption(OnceEach):
    """Feedback may start with a hyphen, so respell that grey tile before click can mistake it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        def is_feedback(before: str, item: str) -> bool:
            if item == "--":
                return len(before) == 2 and not before.startswith("-")
            return re.fullmatch(r"-[-ygYG,]*", item) is not None

        pairs = zip(["", *args], args, strict=False)
        return super().parse_args(
            ctx, [f".{item[1:]}" if is_feedback(before, item) else item for before, item in pairs]
        )


def command(name: str, kind: type[click.Command] = OnceEach) -> Callable[[Command], click.Command]:
    return click.command(name, cls=kind)


def read_lengths(_ctx: click.Context, _option: click.Parameter, typed: str | None) -> list[int] | None:
    if typed is None:
        return None
    lengths: set[int] = set()
    for item in typed.split(","):
        if not (match := re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?", item)):
            raise click.BadParameter(f"{typed!r} is neither a number, such as 6, nor a range, such as 4-8 or 4,6-8.")
        lengths.update(range(int(match[1]), int(match[2] or match[1]) + 1) or [0])
    return sorted(lengths)


def note_if_missing(name: str | None) -> str | None:
    if name and not os.path.exists(path := database_path(name)):  # noqa: PTH110 (Path.exists may raise)
        logging.getLogger(__name__).info("%s does not exist, so it holds no strategies yet.", path)
    return name


def _seconds(_ctx: click.Context, _option: click.Parameter, seconds: float) -> float:
    if not seconds >= 0:
        raise click.BadParameter("it must be a number of seconds from 0 up, or inf.")
    return seconds


plain_db_option = functools.partial(
    click.option, "--db", metavar="PATH", help="The strategy database. [default: GUESSTREE_DB, or your data folder]"
)
db_option = plain_db_option(callback=lambda _ctx, _option, name: note_if_missing(name))
jobs_option = click.option("--jobs", type=int, metavar="N", help="Threads to search with. [default: one a core]")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

_GAME_OPTIONS: dict[str, dict[str, Any]] = {
    "strategy": {
        "metavar": "NAME|KEY",
        "help": "A stored game, by its name or the start of its key, in place of the other options.",
    },
    "game": {"type": OneOf(list(VARIANTS)), "help": "The rules. [default: wordle]"},
    "words": {
        "metavar": "NAME|FILE",
        "multiple": True,
        "help": "The answers: wordle, nyt, english, spanish, or a file.",
    },
    "guesses": {"metavar": "NAME|FILE", "help": "Further allowed guesses."},
    "exclude": {"metavar": "FILE", "help": "Words that cannot be the answer. They stay allowed guesses."},
    "ban": {"metavar": "WORD,...", "help": "Words that the host refuses. They are neither guesses nor answers."},
    "past": {"metavar": "FILE", "help": "Past answers, which become unlikely but stay possible."},
    "weights": {"metavar": "FILE", "help": "How likely each answer is: a word and a number a line."},
    "common": {"is_flag": True, "help": "Weigh English answers by how common they are."},
    "length": {"metavar": "N|A-B", "callback": read_lengths, "help": "Word length, or for Distle the lengths to keep."},
    "mode": {"type": OneOf(MODES), "multiple": True, "help": "Wordle's mode. [default: easy]"},
    "max_guesses": {"type": int, "metavar": "N", "help": "The guess limit. [default: 6; Distle 10]"},
    "objective": {
        "type": OneOf(list(OBJECTIVES)),
        "help": "Fewest lost, lowest score, or best worst case. [default: wins]",
    },
    "opener": {"metavar": "WORD[,WORD]", "help": "Fix the first guess, or the first few."},
    "tiles": {"type": OneOf(TILES), "help": "What words are made of. [default: letters]"},
    "fold": {"metavar": "A=B,...", "help": "Characters that count as one tile."},
    "digraphs": {"metavar": "LL,CH,...", "help": "Runs of letters that are one tile each."},
    "encoding": {"metavar": "NAME", "help": "The encoding of your files. [default: UTF-8]"},
    "cosc343": {"is_flag": True, "help": "Read and score as the COSC343 engine does."},
}
GAME_OPTION_NAMES = frozenset([*_GAME_OPTIONS, "db"])


def game_option(name: str) -> Decorator:
    return click.option(f"--{name.replace('_', '-')}", **_GAME_OPTIONS[name])


def game_options(several: bool = False, optional: bool = False) -> Decorator:
    """Turn the options that name a game into the command's first argument: a game, or a grid of several.

    If it is `optional`, and none of them is given, that is None.
    """

    def decorate(run: Command) -> Command:
        @functools.wraps(run)
        def with_game(**options: Any) -> Any:
            named = {name: options.pop(name) for name in _GAME_OPTIONS}
            if optional and all(value is None or value is False or value == () for value in named.values()):
                return run(None, **options)
            modes, lists = named.pop("mode"), list(dict.fromkeys(named.pop("words"))) or [None]
            if named["strategy"] is not None:
                named["db"] = options["db"]
            if several:
                return run(load_grid(lists, modes, **named), **options)
            if len(set(modes)) > 1 or len(lists) > 1:
                raise click.UsageError(f"Only `build` takes {'--words' if len(lists) > 1 else '--mode'} several times.")
            return run(load_game(lists[0], mode=next(iter(modes), None), **named), **options)

        decorated: Command = db_option(with_game)
        for name in reversed(_GAME_OPTIONS):
            decorated = game_option(name)(decorated)
        return decorated

    return decorate


def count_or_all(_ctx: click.Context, _option: click.Parameter, typed: str | None) -> int | str | None:
    if typed is None or typed.lower() == "all":
        return typed and "all"
    if not (typed.isdecimal() and len(typed) < 20):
        raise click.BadParameter(f"it takes a number or `all`, not {quoted(typed)}.")
    return int(typed)


def time_limit_option(default: float, subject: str) -> Decorator:
    text = f"The time for {subject}; inf for no limit. [default: {default:g}]"
    return click.option("--time-limit", type=float, default=default, callback=_seconds, metavar="SECONDS", help=text)
