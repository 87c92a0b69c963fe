"""Progress on standard error: a bar in a terminal, and a plain line now and then in a log or a pipe."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from .output import note

if TYPE_CHECKING:
    from tqdm import tqdm

_LOG_SECONDS = 10


def roughly(seconds: float) -> str:
    units = (("days", 86_400), ("h", 3600), ("min", 60))
    return next((f"{seconds / size:,.0f} {unit}" for unit, size in units if seconds >= 2 * size), f"{seconds:.0f} s")


@contextmanager
def bar(total: float, quiet_seconds: float = 0) -> Iterator[Callable[[str, float], None]]:
    """Takes a description and how much is done. It opens with the first of those after `quiet_seconds`."""
    began = time.monotonic()
    due = began + quiet_seconds
    drawn: tqdm[Any] | None = None

    def show(text: str, done: float) -> None:
        nonlocal drawn, due
        if (now := time.monotonic()) < due:
            return
        if not sys.stderr.isatty():
            note(f"{now - began:,.0f} s: {text}")
            due = now + _LOG_SECONDS
            return
        if drawn is None:
            drawn = _new_bar(total)
        drawn.set_description_str(text, refresh=False)
        drawn.update(min(done, total) - drawn.n)

    try:
        yield show
    finally:
        if drawn is not None:
            drawn.close()


def _new_bar(total: float) -> "tqdm[Any]":
    from tqdm import tqdm

    if total == math.inf:
        return tqdm(leave=False, bar_format="{desc} {elapsed}", miniters=0)
    return tqdm(total=total, leave=False, bar_format="{desc} |{bar}| {elapsed}", miniters=0)


@contextmanager
def share_bar(label: str) -> Iterator[Callable[[float], None]]:
    """For work that goes from 0 to 1."""
    with bar(1) as show:
        yield lambda share: show(f"{label}: {share:.0%}", share)
