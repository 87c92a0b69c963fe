"""Writes the CLI reference from the commands themselves: `make docs`."""

import inspect
from collections.abc import Iterable, Iterator

import click

from . import COMMANDS, main
from .options import GAME_OPTION_NAMES

_INTRODUCTION = """\
# Commands

`make docs` writes this page from the commands' own help.

Results go to standard output, and progress and notes to standard error. The exit status is 2 for bad input, 1 for a
failure such as a full disk, a false proof or a faulty agent, and 130 for a build that Ctrl-C ended.

## Naming a game

Every command but `daily`, `compile`, `list`, `merge` and `serve` takes these.
[Word lists and formats](formats.md) explains them.
"""


def _table(parameters: Iterable[click.Parameter], context: click.Context) -> Iterator[str]:
    options = (each for each in parameters if isinstance(each, click.Option))
    records = [record for option in options if (record := option.get_help_record(context))]
    if records:
        yield "| Option | Meaning |\n|---|---|"
        yield from ("| `{}` | {} |".format(*(cell.replace("|", "\\|") for cell in record)) for record in records)
        yield ""


def reference() -> str:
    context = click.Context(main)
    commands = {name: command for name in COMMANDS if (command := main.get_command(context, name))}
    lines = [_INTRODUCTION, *_table((p for p in commands["show"].params if p.name in GAME_OPTION_NAMES), context)]
    for name, command in commands.items():
        text, _, examples = inspect.cleandoc(command.help or "").partition("\b")
        usage = " ".join([name, *command.collect_usage_pieces(context)[1:]])
        lines += [f"## `{usage}`\n", f"{text.strip()}\n", *([f"```sh{examples}\n```\n"] if examples else [])]
        shared = GAME_OPTION_NAMES if any(p.name == "strategy" for p in command.params) else frozenset()
        lines += _table((p for p in command.params if p.name not in shared), context)
    return "\n".join(lines)


if __name__ == "__main__":
    print(reference(), end="")
