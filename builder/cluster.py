"""Workers on a Dask cluster."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from .. import GuesstreeError, InputError, quoted
from .workers import Workers

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 20
_POLL_SECONDS = 0.2


class _Headcount:
    """How many tasks can run at once. It raises once there has been no worker for `patience` seconds."""

    def __init__(self, client: Any, address: str, patience: float) -> None:
        self._client, self._address, self._patience = client, address, patience
        self._last_seen = time.monotonic()

    def threads(self) -> int:
        if count := sum(self._client.nthreads().values()):
            self._last_seen = time.monotonic()
        elif time.monotonic() > self._last_seen + self._patience:
            raise InputError(f"The scheduler has no workers. Start some with `dask worker {self._address}`.")
        return int(count)


@contextmanager
def cluster(address: str, time_limit: float) -> Iterator[Workers]:
    """The scheduler runs a lost worker's tasks again, so the search need not know of it."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("A scheduler needs Dask: pip install 'guesstree[cluster]'.") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {quoted(address)}. Start one with `dask scheduler`.") from None

    with client:
        try:
            headcount = _Headcount(client, address, min(time_limit, _WORKER_SECONDS))
            if not headcount.threads():
                logging.getLogger(__name__).info("Waiting for a worker to join the scheduler.")
            while not headcount.threads():
                time.sleep(_POLL_SECONDS)
            yield Workers(client.get_executor(pure=False), lambda: max(1, headcount.threads()))
        except (CancelledError, KilledWorker, OSError, ImportError, RuntimeError) as error:
            raise GuesstreeError(
                f"The cluster failed: {str(error).rstrip('.') or 'the scheduler dropped its tasks'}. The scheduler and "
                "every worker need this version of guesstree. Run the same command to carry on."
            ) from None
