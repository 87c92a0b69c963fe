"""Requests that are turned away before any route sees them."""

import re
from collections.abc import Collection

from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LONGEST_URL = 8192
LARGEST_HEADERS = 32768
LARGEST_BODY = 2**20  # a record of 2,000 games as JSON, with dates and editors, has a quarter of this
_PAST_ROUTE = re.compile("/api/strategies/[^/]+/past$")


class Guard:
    """`hosts` are the names that the service answers to, or None for any.

    Without that check, a page from elsewhere could point its own name at loopback and read the replies.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (refusal := self._refusal(scope)):
            return await refusal(scope, receive, send)
        if scope.get("method") == "HEAD":  # FastAPI's routes do not take it. The server drops the reply's body.
            scope = {**scope, "method": "GET"}
        return await self._app(scope, receive, send)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        takes_body = _PAST_ROUTE.search(scope["path"])
        methods = ["POST"] if takes_body else ["GET", "HEAD"]
        if scope["method"] not in methods:
            return _problem(405, f"This service only reads. Use {methods[0]} here.", {"Allow": ", ".join(methods)})
        if len(scope["path"]) + len(scope["query_string"]) > LONGEST_URL:
            return _problem(414, f"The URL is longer than the limit of {LONGEST_URL} bytes.")
        if sum(len(name) + len(value) for name, value in scope["headers"]) > LARGEST_HEADERS:
            return _problem(431, f"The headers are larger than the limit of {LARGEST_HEADERS} bytes.")
        headers = dict(scope["headers"])
        length = int(headers.get(b"content-length", 0))
        is_chunked = b"transfer-encoding" in headers
        if not takes_body and (length or is_chunked):
            return _problem(413, "This route takes no body: put the turns in the query.")
        if is_chunked:
            return _problem(411, "Give the body's length in a Content-Length header.")
        if length > LARGEST_BODY:
            return _problem(413, f"The text is larger than the limit of {LARGEST_BODY >> 20} MB.")
        host = headers.get(b"host", b"").decode("latin-1").lower()
        name = host if host.endswith("]") else host.rsplit(":", 1)[0]
        if self._hosts is not None and name not in self._hosts:
            return _problem(400, "The Host header must be localhost or a loopback address.")
        return None


def _problem(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)
