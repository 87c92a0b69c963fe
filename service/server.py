"""Running the service."""

import ipaddress
import logging
import socket
from collections.abc import Callable, Iterable
from typing import cast

import uvicorn
from fastapi import FastAPI

from .. import InputError
from ..db import Location, list_strategies
from .app import LOOPBACK_NAMES, create_app
from .searches import MOST_WAITING


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for every open request, so the searches behind them are ended first."""
        cast(FastAPI, self.config.app).state.searches.close()
        await super().shutdown(sockets)


def serve(
    db: Location = None,
    host: str = "127.0.0.1",
    port: int = 8000,
    on_listening: Callable[[], object] = lambda: None,
    *,
    cors: Iterable[str] = (),
    queue: int = MOST_WAITING,
    jobs: int | None = None,
) -> None:
    """Serve until interrupted."""
    list_strategies(db)  # refuse a bad database now, not on the first request
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    with listener:
        # Connections inherit this. Without uvloop nothing else sets it, and each reply would wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address, port = listener.getsockname()[:2]
        name = f"[{address}]" if ":" in address else address
        hosts = {*LOOPBACK_NAMES, name} if ipaddress.ip_address(address).is_loopback else None
        app = create_app(db, hosts, cors=cors, queue=queue, jobs=jobs)
        logging.getLogger(__name__).info("Serving on http://%s:%d/ (Ctrl-C stops it)", name, port)
        on_listening()
        _Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
