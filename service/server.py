"""Running the service."""

import ipaddress
import logging
import socket
from collections.abc import Callable, Iterable

import uvicorn

from .. import InputError
from ..db import Location, list_strategies
from .app import LOOPBACK_NAMES, create_app
from .searches import MOST_WAITING


def serve(
    db: Location = None,
    host: str = "127.0.0.1",
    port: int = 8000,
    on_listening: Callable[[], object] = lambda: None,
    *,
    cors: Iterable[str] = (),
    queue: int = MOST_WAITING,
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
        app = create_app(db, hosts, cors=cors, queue=queue)
        logging.getLogger(__name__).info("Serving on http://%s:%d/ (Ctrl-C stops it)", name, port)
        on_listening()
        uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
