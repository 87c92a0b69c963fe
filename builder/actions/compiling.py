"""Compiling every kernel ahead of time, by a rehearsal on small games of each kind."""

import random
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from ... import GuesstreeError
from ...games import Game, Rules
from .building import build
from .certifying import certify

_RULES = Rules("wordle", "easy"), Rules("wordle", "hard"), Rules("distle")
_SHORT, _LONG = 10, 20  # letters: feedback codes have 32 bits or 64
_FEW, _MANY = 20, 1000  # words: a guess's groups are numbered in one byte or two


class Compiled(NamedTuple):
    folder: Path
    was_ready: bool


def compile_kernels() -> Compiled:
    """So that no later search, certificate or check on this machine has to wait for the compiler."""
    from ...jit import cache

    folder = cache.home()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = f"Cannot keep kernels in {folder}: {error.strerror}"
        raise GuesstreeError(f"{cause}. Name another folder in NUMBA_CACHE_DIR.") from None
    return Compiled(folder, was_ready=not cache.compiles(_rehearse))


def _rehearse() -> None:
    from ...checker import check
    from ..tables.rehearsal import call_each_kernel
    from ..workers.alarm import Alarm

    for game in _games():
        call_each_kernel(game, Alarm().flag)
    with TemporaryDirectory() as scratch:
        db, certificate = Path(scratch, "db"), Path(scratch, "certificate")
        for rules in _RULES:
            game = Game.of(_words(_FEW, _SHORT), rules=rules)
            build(game, db, jobs=1)
            certify(game, certificate, db, jobs=1)
            check(certificate)


def _games() -> Iterator[Game]:
    for size, length, rules in product((_FEW, _MANY), (_SHORT, _LONG), _RULES):
        yield Game.of(_words(size, length), rules=rules)


def _words(count: int, length: int) -> list[str]:
    dice = random.Random(0)
    return ["".join(dice.choices("abcd", k=length)) for _ in range(count)]
