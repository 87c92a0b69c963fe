"""Workers on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager

from .. import GuesstreeError, InputError, quoted
from .workers import Workers

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 20


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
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
        if not client.nthreads():
            logging.getLogger(__name__).info("Waiting for a worker to join the scheduler.")
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"The scheduler has no workers. Start some with `dask worker {address}`.") from None
        try:
            yield Workers(client.get_executor(pure=False), lambda: max(1, sum(client.nthreads().values())))
        except (CancelledError, KilledWorker, OSError, ImportError) as error:
            raise GuesstreeError(f"The cluster failed: {error}. Run the same command to carry on.") from None
