"""Live searches, in processes of their own so that they never hold up stored lookups."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar

from async_lru import alru_cache
from fastapi import HTTPException

from ..db import Located, Reader
from ..games import Game
from .past import with_past
from .pool import Pool, most_processes

Result = TypeVar("Result")

MOST_WAITING = 32
SEARCH_SECONDS = 1.0
_PATIENCE_SECONDS = 120  # for one search, which allows for compiling
_RESULTS_KEPT = 4096
_TRIES = 2  # a process that died while idle is only found out by the next search


class Subject(NamedTuple):
    """The game to search in."""

    entry: Located
    past: str  # as a code
    revision: object  # of the database: searches start from its trees, so a build makes their results stale


class LiveSearches:
    """One for each core at a time, or one alone on all of them. `queue` counts those under way too."""

    def __init__(self, queue: int, cores: int) -> None:
        self._queue = queue
        self._cores = cores
        self._processes = most_processes(cores)
        self._free_processes = asyncio.Semaphore(self._processes)
        self._pool: Pool | None = None
        self._waiting = 0
        self._is_closed = False
        self._remembered = alru_cache(_RESULTS_KEPT)(self._queue_up)

    async def run(self, search: Callable[..., Result], subject: Subject, *question: Hashable) -> Result:
        """`search(game, *question, jobs=…)`. Whoever asks the same again gets the same result, even in mid-search."""
        result: Result = await self._remembered(search, subject, question)
        return result

    def close(self) -> None:
        """Searches that are under way or waiting fail at once."""
        self._is_closed = True
        self._drop(self._pool)

    async def _queue_up(self, search: Callable[..., Any], subject: Subject, question: tuple[Hashable, ...]) -> Any:
        if self._waiting >= self._queue:
            seconds = 1 + int(SEARCH_SECONDS * self._waiting / self._processes)
            detail = "Too many live searches are waiting. Try again shortly."
            raise HTTPException(429, detail, {"Retry-After": str(seconds)})
        self._waiting += 1
        try:
            await asyncio.sleep(0)  # searches that came together are all counted before the cores are shared out
            async with self._free_processes:
                return await self._in_pool(partial(_in_worker, search, subject, question))
        finally:
            self._waiting -= 1

    async def _in_pool(self, work: Callable[[int], Result]) -> Result:
        for _ in range(_TRIES):
            if self._is_closed:
                raise HTTPException(503, "The service is stopping.")
            pool = self._pool = self._pool or Pool(self._processes)
            try:
                future = pool.submit(work, max(1, self._cores // self._waiting))
                return await asyncio.wait_for(asyncio.wrap_future(future), _PATIENCE_SECONDS)
            except BrokenExecutor:
                self._drop(pool)
            except TimeoutError:
                self._drop(pool)
                break
        raise HTTPException(503, "The live search did not finish. Try again.")

    def _drop(self, pool: Pool | None) -> None:
        if pool and pool is self._pool:  # or else another search has replaced it already
            self._pool = None
            pool.kill()


def game_of(subject: Subject) -> Game:
    return with_past(_stored_game(subject.entry), subject.past)


@lru_cache(maxsize=4)
def _stored_game(entry: Located) -> Game:
    with Reader.open(entry.path) as reader:
        return reader.game(entry.strategy)


def _in_worker(search: Callable[..., Result], subject: Subject, question: tuple[Hashable, ...], jobs: int) -> Result:
    return search(game_of(subject), *question, jobs=jobs)
