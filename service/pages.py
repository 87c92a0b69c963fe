"""Serving the page's files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope


class _AlwaysChecked(StaticFiles):
    """Without the header a browser keeps each file for a time of its own choosing, and mixes versions."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def add_page(app: FastAPI) -> None:
    for kind, ending in ("text/javascript", ".js"), ("text/css", ".css"):
        mimetypes.add_type(kind, ending)  # Windows takes these from its registry, where they may be wrong
    files = _AlwaysChecked(directory=Path(__file__).parent / "page")

    async def index(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    async def reload(_request: Request) -> Response:
        """Only an earlier version's page asks for this, from a browser's cache. A reload fetches the present one."""
        return Response("location.reload();", media_type="text/javascript", headers={"Cache-Control": "no-store"})

    app.add_route("/main.js", reload, include_in_schema=False)
    app.add_route("/", index, include_in_schema=False)
    app.add_route("/index.html", index, include_in_schema=False)
    app.mount("/page", files)  # not at the root, where browsers may still hold an earlier version's scripts
