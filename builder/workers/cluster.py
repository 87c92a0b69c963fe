"""Workers on a Dask cluster."""

import logging
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any

from ... import GuesstreeError, InputError, quoted
from .alarm import Alarm, ring_copy
from .crew import Crew

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 20
_POLL_SECONDS = 0.2


class _Cluster(Crew):
    """Workers may come and go. It raises once there has been none for `patience` seconds."""

    def __init__(self, client: Any, address: str, patience: float) -> None:
        super().__init__(client.get_executor(pure=False), 1)
        self._client, self._address, self._patience = client, address, patience
        self._last_seen = self._last_counted = time.monotonic()

    def count_threads(self) -> int:
        count, self._last_counted = int(sum(self._client.nthreads().values())), time.monotonic()
        if count:
            self.jobs, self._last_seen = count, self._last_counted
        elif self._last_counted > self._last_seen + self._patience:
            raise InputError(f"The scheduler has no workers. Start some with `dask worker {self._address}`.")
        return count

    def finished(self, running: Iterable[Future[Any]]) -> set[Future[Any]]:
        if time.monotonic() > self._last_counted + _POLL_SECONDS:
            self.count_threads()
        return super().finished(running)

    def stop(self, alarm: Alarm) -> None:
        """Dask cannot interrupt a task, so each worker is told to ring its copy of the alarm."""
        alarm.ring()
        with suppress(OSError):  # a cluster that is gone runs nothing
            self._client.run(ring_copy, alarm.name, on_error="ignore")


@contextmanager
def cluster(address: str, time_limit: float) -> Iterator[Crew]:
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
            crew = _Cluster(client, address, min(time_limit, _WORKER_SECONDS))
            if not crew.count_threads():
                logging.getLogger(__name__).info("Waiting for a worker to join the scheduler.")
            while not crew.count_threads():
                time.sleep(_POLL_SECONDS)
            yield crew
        except (CancelledError, KilledWorker, OSError, ImportError, RuntimeError) as error:
            raise GuesstreeError(
                f"The cluster failed: {str(error).rstrip('.') or 'the scheduler dropped its tasks'}. The scheduler and "
                "every worker need this version of guesstree. Run the same command to carry on."
            ) from None
