"""A stored lookup that was made before is answered here, without routing or reading its query."""

from fastapi.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from .catalogue import Catalogue


def lookup_of(scope: Scope) -> tuple[str, bytes]:
    return scope["path"], scope["query_string"]


class RepeatedLookups:
    def __init__(self, app: ASGIApp, catalogue: Catalogue) -> None:
        self._app = app
        self._catalogue = catalogue

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (body := self._catalogue.kept_reply(lookup_of(scope))):
            await Response(body, media_type="application/json")(scope, receive, send)
        else:
            await self._app(scope, receive, send)
