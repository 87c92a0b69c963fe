"""Compiled kernels on disk. A file that is damaged or cannot be written costs only the time to compile.

Numba's own cache runs whatever machine code it finds, and its index can be torn by two processes.
"""

import hashlib
import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import event
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_DIGEST_BYTES = 32


def folder_for(name: str, sources: Iterable[Path]) -> Path:
    """Named after every kernel's source, since a compiled function has the code of all that it calls."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()
    return home() / f"{name}-{digest[:16]}"


def home() -> Path:
    return Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("guesstree"))


def compiles(work: Callable[[], None]) -> bool:
    """Do the work, and tell whether it had to compile anything."""
    with event.install_recorder("numba:compile") as recorder:
        work()
    return bool(recorder.buffer)


def cached(dispatcher: Any, folder: Path, allocates: bool = False) -> Any:
    """Keep a compiled function's machine code in the folder, for later processes."""
    dispatcher._cache = _KernelCache(dispatcher.py_func, folder, allocates)
    return dispatcher


class _KernelCache(NullCache):  # type: ignore[misc]
    """A file for each signature, which starts with a checksum of the rest."""

    def __init__(self, function: Callable[..., Any], folder: Path, allocates: bool) -> None:
        self._folder, self._allocates = folder, allocates
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"

    def _path(self, signature: Any, context: Any) -> Path:
        machine = sys.version, numba.__version__, numba.config.BOUNDSCHECK, context.codegen().magic_tuple()
        return self._folder / f"{self._name}-{hashlib.sha256(f'{signature} {machine}'.encode()).hexdigest()[:16]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        if self._allocates:
            context.refresh()  # loads Numba's runtime, which takes too long for kernels that can do without
        with suppress(OSError):
            content = (path := self._path(signature, context)).read_bytes()
            if content[:_DIGEST_BYTES] == _digest(path, content[_DIGEST_BYTES:]):
                return CompileResult._rebuild(context, *pickle.loads(content[_DIGEST_BYTES:]))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        path, body = self._path(signature, compiled.target_context), dumps(compiled._reduce())
        unfinished = path.with_name(f"{path.name}.{os.getpid()}-{threading.get_ident()}")
        with suppress(OSError):
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                unfinished.write_bytes(_digest(path, body) + body)
                unfinished.replace(path)
            finally:
                unfinished.unlink(missing_ok=True)


def _digest(path: Path, body: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + body).digest()
