"""Live searches, in processes of their own so that they never hold up stored lookups."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import lru_cache, partial
from typing import Any, TypeVar

from fastapi import HTTPException

from ..builder.workers.cores import cores
from ..db import Located, Reader
from ..games import Game

Result = TypeVar("Result")

MOST_WAITING = 32
SEARCH_SECONDS = 1.0
_PATIENCE_SECONDS = 120  # for one search, which allows for compiling
_RESULTS_KEPT = 4096


class LiveSearches:
    """One for each core at a time, or one alone on all of them. `queue` counts those under way too."""

    def __init__(self, queue: int) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._queue, self._cores, self._waiting = queue, cores(), 0
        self._free_cores = asyncio.Semaphore(self._cores)
        self._results: dict[Hashable, asyncio.Task[Any]] = {}

    async def run(self, search: Callable[..., Result], entry: Located, *question: Hashable) -> Result:
        """`search(game, *question, jobs=…)`. Whoever asks the same again gets the same result, even in mid-search."""
        key = search, entry, question
        if (task := self._results.pop(key, None)) is None:
            if self._waiting >= self._queue:
                seconds = str(1 + int(SEARCH_SECONDS * self._waiting / self._cores))
                raise HTTPException(
                    429, "Too many live searches are waiting. Try again shortly.", {"Retry-After": seconds}
                )
            self._waiting += 1
            task = asyncio.create_task(self._search(partial(_in_worker, search, entry, question)))
            task.add_done_callback(partial(self._finish, key))
        self._results[key] = task
        if len(self._results) > _RESULTS_KEPT:
            del self._results[next(iter(self._results))]
        result: Result = await asyncio.shield(task)
        return result

    def _finish(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        self._waiting -= 1
        if task.cancelled() or task.exception():
            self._results.pop(key, None)

    async def _search(self, work: Callable[[int], Result]) -> Result:
        async with self._free_cores:
            self._pool = self._pool or ProcessPoolExecutor(self._cores, multiprocessing.get_context("spawn"), _prepare)
            pool = self._pool
            try:
                future = pool.submit(work, max(1, self._cores // self._waiting))
                return await asyncio.wait_for(asyncio.wrap_future(future), _PATIENCE_SECONDS)
            except (BrokenExecutor, TimeoutError):
                if pool is self._pool:
                    self.close()
                raise HTTPException(503, "The live search did not finish. Try again.") from None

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


def _in_worker(search: Callable[..., Result], entry: Located, question: tuple[Hashable, ...], jobs: int) -> Result:
    return search(_game(entry), *question, jobs=jobs)
