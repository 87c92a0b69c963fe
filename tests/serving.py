"""A real server on loopback."""

import re
from contextlib import contextmanager

import httpx


@contextmanager
def served(spawn, *options):
    """A client, whose `server` is the process."""
    server = spawn("serve", *options, *["--port", 0] * ("--port" not in options))
    url = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
    with httpx.Client(base_url=url, timeout=90, trust_env=False) as client:
        client.server = server
        yield client
    server.terminate()
    assert not re.search("Traceback|leaked", server.communicate(timeout=30)[1])
