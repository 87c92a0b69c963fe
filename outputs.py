"""Writing the files that users ask for."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from . import InputError
from .signals import exiting_on_signals

_SQLITE = b"SQLite format 3\0"


@contextmanager
def replacing(path: Path, inputs: Iterable[Path]) -> Iterator[BinaryIO]:
    """A bad place fails before the work is done, and an earlier file stays until the new one is whole.

    It refuses to replace any of the `inputs`, by whatever name or link they are reached.
    """
    target = path.resolve()
    unfinished = target.with_name(f".{target.name}.{os.getpid()}")
    with exiting_on_signals():
        try:
            _require_replaceable(path, target, inputs)
            stream = unfinished.open("wb")
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None
        try:
            with stream:
                yield stream
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)


def _require_replaceable(path: Path, target: Path, inputs: Iterable[Path]) -> None:
    if not target.exists():
        return
    if not target.is_file():
        raise InputError(f"{path} is not an ordinary file, so it cannot be replaced.")
    if any(each.exists() and target.samefile(each) for each in inputs):
        raise InputError(f"{path} is one of this command's inputs, so it is not overwritten.")
    with target.open("rb") as old:
        if old.read(len(_SQLITE)) == _SQLITE:
            raise InputError(f"{path} is a database, so it is not overwritten.")
