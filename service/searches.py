"""Live searches, in a process of their own so that they never hold up stored lookups."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import lru_cache

from fastapi import HTTPException

from ..db import Located, Reader
from ..games import Game, Turn
from ..solver.advice import Advice, live_advice

MOST_WAITING = 4
_SEARCH_SECONDS = 1.0
_PATIENCE_SECONDS = 60  # which allows for compiling


class LiveSearches:
    """One at a time, with a short queue."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def advise(self, entry: Located, history: list[Turn]) -> Advice:
        if self._waiting >= MOST_WAITING:
            raise HTTPException(429, "Too many live searches are waiting. Try again shortly.", {"Retry-After": "2"})
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        pool = self._pool
        self._waiting += 1
        try:
            return await asyncio.wait_for(asyncio.wrap_future(pool.submit(_search, entry, history)), _PATIENCE_SECONDS)
        except (BrokenExecutor, TimeoutError):
            if pool is self._pool:
                self.close()
            raise HTTPException(503, "The live search did not finish. Try again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            for process in list(self._pool._processes.values()):
                process.kill()
            self._pool.shutdown(cancel_futures=True)  # waiting is what frees its semaphores
        self._pool = None


def _prepare() -> None:
    """Leave Ctrl-C to the server, and end when it does, however that happens."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


@lru_cache(maxsize=4)
def _game(entry: Located) -> Game:
    with Reader.open(entry.path) as reader:
        return reader.game(entry.strategy)


def _search(entry: Located, history: list[Turn]) -> Advice:
    return live_advice(_game(entry), history, _SEARCH_SECONDS, jobs=1)
