"""Compiled kernels on disk. A file that is damaged or cannot be written costs only the time to compile.

Numba's own cache runs whatever machine code it finds, and its index can be torn by two processes.
"""

import hashlib
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from ...ledger import bounds

_DIGEST_BYTES = 32


def _folder() -> Path:
    """Named after every kernel's source, since an entry point has the code of all that it calls."""
    files = [Path(bounds.__file__), *sorted(Path(__file__).parent.rglob("*.py"))]
    sources = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    return Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("guesstree")) / f"kernels-{sources[:16]}"


_FOLDER = _folder()


class KernelCache(NullCache):  # type: ignore[misc]
    """A file for each signature, which starts with a checksum of the rest."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"

    def _path(self, signature: Any, context: Any) -> Path:
        machine = sys.version, numba.__version__, numba.config.BOUNDSCHECK, context.codegen().magic_tuple()
        return _FOLDER / f"{self._name}-{hashlib.sha256(f'{signature} {machine}'.encode()).hexdigest()[:16]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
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
                _FOLDER.mkdir(parents=True, exist_ok=True)
                unfinished.write_bytes(_digest(path, body) + body)
                unfinished.replace(path)
            finally:
                unfinished.unlink(missing_ok=True)


def _digest(path: Path, body: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + body).digest()
