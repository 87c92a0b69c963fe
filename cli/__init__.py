"""The `guesstree` command. A command's module is imported only when it runs, to keep start-up short."""

import atexit
import gc
import importlib
import io
import logging
import sys
from typing import Any

# Imports and trees make many objects and little garbage, so collect seldom, and not at all on the way out.
gc.set_threshold(100_000)
atexit.register(gc.freeze)

import click  # noqa: E402

from .. import GuesstreeError, InputError, printable, suggestion  # noqa: E402
from .extras import needs  # noqa: E402

# Each command's module, in the order of the help.
COMMANDS = {
    "next": "next",
    "assist": "assist",
    "daily": "daily",
    "review": "review",
    "build": "searching",
    "openers": "searching",
    "compile": "compiling",
    "list": "listing",
    "show": "stored",
    "verify": "stored",
    "certify": "certificates",
    "check": "certificates",
    "remove": "stored",
    "export": "stored",
    "import": "stored",
    "merge": "stored",
    "simulate": "playing",
    "play": "playing",
    "report": "reporting",
    "serve": "serving",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            ctx.fail(f"No such command {cmd_name!r}.{suggestion(cmd_name, COMMANDS)}")
        module = importlib.import_module(f".{COMMANDS[cmd_name]}", __name__)
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with needs():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (GuesstreeError, OSError, MemoryError) as error:
            failure = click.ClickException(printable(str(error)) or "Out of memory.")
            failure.exit_code = 2 if isinstance(error, InputError) else 1  # type: ignore[misc]
            raise failure from None


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(("\r\x1b[K" if sys.stderr.isatty() else "") + printable(record.getMessage()), err=True)


_NOTES = _Notes()


@click.group(cls=_Commands)
@click.version_option(package_name="guesstree")
def main() -> None:
    """Optimal strategies for Wordle and Distle.

    \b
    guesstree next                 the best first guess
    guesstree next salet bybbg     the best guess after that feedback
    guesstree assist               a guide for a whole game
    guesstree build --length 6     a strategy for another game
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    log = logging.getLogger("guesstree")
    log.setLevel(logging.INFO)
    log.addHandler(_NOTES)
