"""`guesstree compile`."""

import click

from .. import printable
from ..builder import compile_kernels
from .options import command


@command("compile")
def compile_command() -> None:
    """Compile every kernel for this machine now, so that no later command waits for that.

    Kernels are the search's machine code. They are kept in NUMBA_CACHE_DIR, or else in your cache folder.
    """
    folder, was_ready = compile_kernels()
    click.echo(printable(f"Every kernel {'was already' if was_ready else 'is now'} compiled, in {folder}."))
