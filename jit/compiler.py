"""How kernels are compiled."""

import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import intrinsic, register_jitable

from .cache import cached, folder_for
from .linking import LinkOnlyCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so reference counts, which threads would fight over, are left out.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INNER_OPTIONS = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": LinkOnlyCompiler}

_PACKAGE = Path(__file__).parent.parent
_PATTERNS = "jit/*.py", "builder/kernels/**/*.py", "ledger/bounds.py", "ledger/cost.py", "ledger/plans.py"
SOURCES = [path for pattern in _PATTERNS for path in _PACKAGE.glob(pattern)]  # of all that kernels import
_CACHE = folder_for("kernels", SOURCES)

CHECKS_BOUNDS = bool(numba.config.BOUNDSCHECK)  # see `pointers`


class _CompileTimer(event.Listener):  # type: ignore[misc]
    """Says once that kernels are being compiled, and times it. Numba compiles one thing at a time."""

    def __init__(self) -> None:
        self._depth, self._began, self._spent = 0, 0.0, 0.0

    def on_start(self, compiling: Any) -> None:
        if self._depth or compiling.data["dispatcher"].py_func.__module__.startswith("guesstree.builder"):
            if not self._depth:
                self._began = time.monotonic()
                if not self._spent:
                    logging.getLogger(__name__).info(
                        "Compiling kernels for this machine. They are kept for later runs."
                    )
            self._depth += 1

    def on_end(self, _compiling: Any) -> None:
        if self._depth == 1:
            self._spent += time.monotonic() - self._began
        self._depth = max(self._depth - 1, 0)

    def clock(self) -> float:
        return (self._began if self._depth else time.monotonic()) - self._spent


_TIMER = _CompileTimer()
event.register("numba:compile", _TIMER)


def clock() -> float:
    """Seconds on a clock that stands still while kernels compile, so that no time limit pays for it."""
    return _TIMER.clock()


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return cast(Function, numba.njit(**_INNER_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a kernel so small or so hot that a call would cost more than its work."""
    return cast(Function, numba.njit(forceinline=True, **_INNER_OPTIONS)(function))


def spliced(function: Function) -> Function:
    """Compile a function into each caller's own body, so that it may call that caller back."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def share_with_kernels(*functions: Callable[..., Any]) -> None:
    """Let kernels call these plain functions."""
    for function in functions:
        register_jitable(forceinline=True, _nrt=False, error_model="numpy")(function)


def primitive(definition: Callable[..., Any]) -> Any:
    """Define an operation for kernels by the LLVM code that it stands for."""
    return intrinsic(definition)


def constant(value: int) -> int:
    """An integer to pass between kernels. Numba would compile the callee again for each bare literal."""
    return cast(int, np.int64(value))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, and keep it for later processes."""
    return cast(Function, cached(numba.njit(**_OPTIONS)(function), _CACHE))


@inlined
def wide(value: int) -> int:
    """An item of a narrower array as a 64-bit integer, so that a kernel is compiled for one type only."""
    return np.int64(value)  # type: ignore[return-value]
