"""A pool of processes that can be ended in the middle of their work."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there


def most_processes(jobs: int) -> int:
    return min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs


class Pool(ProcessPoolExecutor):
    """Each process watches a pipe, which closes when `kill` is called or the server ends in any way."""

    def __init__(self, processes: int) -> None:
        context = multiprocessing.get_context("spawn")
        watched, self._lifeline = context.Pipe(duplex=False)
        super().__init__(processes, context, _prepare, (watched,))

    def kill(self) -> None:
        """Work that is not finished fails with BrokenExecutor."""
        self._lifeline.close()
        self.shutdown()  # waiting is what frees its semaphores


def _prepare(lifeline: Connection) -> None:
    def end_when_it_closes() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    threading.Thread(target=end_when_it_closes, daemon=True).start()
