"""Requests that are turned away before any route sees them."""

from collections.abc import Collection

from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LONGEST_URL = 8192
LARGEST_HEADERS = 32768


class Guard:
    """`hosts` are the names that the service answers to, or None for any.

    Without that check, a page from elsewhere could point its own name at loopback and read the replies.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        if scope["method"] not in ("GET", "HEAD"):
            return 405, "This service only reads: use GET."
        if len(scope["path"]) + len(scope["query_string"]) > LONGEST_URL:
            return 414, f"The URL is longer than the limit of {LONGEST_URL} bytes."
        if sum(len(name) + len(value) for name, value in scope["headers"]) > LARGEST_HEADERS:
            return 431, f"The headers are larger than the limit of {LARGEST_HEADERS} bytes."
        headers = dict(scope["headers"])
        if headers.get(b"content-length", b"0") != b"0" or b"transfer-encoding" in headers:
            return 413, "Requests have no body: put the turns in the query."
        host = headers.get(b"host", b"").decode("latin-1").lower()
        name = host if host.endswith("]") else host.rsplit(":", 1)[0]
        if self._hosts is not None and name not in self._hosts:
            return 400, "The Host header must be localhost or a loopback address."
        return None
