"""The application: its routes, its page, and what stands in front of them."""

import re
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline

from .. import DatabaseError, GuesstreeError, InputError, quoted
from ..builder.workers.cores import cores
from ..db import Location
from .catalogue import Catalogue
from .exploring import add_exploring_routes
from .guard import Guard
from .models import Problem, StrategyInfo
from .pages import add_page
from .playing import add_playing_routes
from .queries import Key, first_fault
from .repeats import RepeatedLookups
from .searches import MOST_WAITING, LiveSearches

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def create_app(
    db: Location = None,
    hosts: Collection[str] | None = LOOPBACK_NAMES,
    *,
    cors: Iterable[str] = (),
    queue: int = MOST_WAITING,
    jobs: int | None = None,
) -> FastAPI:
    """The service as an ASGI app. It answers only to the names in `hosts`; None allows any.

    Pages from the `cors` origins may call it. `queue` limits the live searches that are under way or waiting, and
    `jobs` the cores that they use.
    """
    catalogue = Catalogue(db)
    searches = LiveSearches(queue, jobs or cores())

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        yield
        searches.close()

    app = FastAPIOffline(
        title="guesstree",
        version=version("guesstree"),
        lifespan=lifespan,
        redoc_url=None,
        responses={"4XX": {"model": Problem}},
    )
    app.state.searches = searches
    app.add_middleware(RepeatedLookups, catalogue=catalogue)  # each one added stands in front of those before
    app.add_middleware(Guard, hosts=hosts)
    if origins := list(map(_origin, [cors] if isinstance(cors, str) else cors)):
        app.add_middleware(
            CORSMiddleware, allow_origins=origins, allow_methods=["GET", "HEAD", "POST"], expose_headers=["Retry-After"]
        )

    @app.exception_handler(GuesstreeError)
    async def explain(_request: Request, error: GuesstreeError) -> JSONResponse:
        if isinstance(error, DatabaseError):  # its message has a path in it
            return JSONResponse({"detail": "The strategy database cannot be read."}, 503)
        return JSONResponse({"detail": str(error)}, 400)

    @app.exception_handler(RequestValidationError)
    async def explain_query(_request: Request, error: RequestValidationError) -> JSONResponse:
        return JSONResponse({"detail": first_fault(error)}, 400)

    add_playing_routes(app, catalogue, searches)  # first, since routes are tried in order
    add_exploring_routes(app, catalogue)

    @app.get("/api/strategies")
    async def list_strategies() -> list[StrategyInfo]:
        """The stored strategies, and then those that ship with guesstree."""
        return StrategyInfo.for_all(await catalogue.snapshot())

    @app.get("/api/strategies/{key}")
    async def one_strategy(key: Key) -> StrategyInfo:
        """One of those."""
        snapshot = await catalogue.snapshot()
        whole_key = snapshot.entry(key).strategy.key
        return next(each for each in StrategyInfo.for_all(snapshot) if each.key == whole_key)

    add_page(app)
    return app


def _origin(typed: str) -> str:
    """As a browser sends it: in lower case, with no last slash and no default port."""
    origin = re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", typed.strip().lower().removesuffix("/"))
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/?#*@\s]+", origin):
        raise InputError(f"{quoted(typed)} is not an origin. Give a scheme and a host, such as http://localhost:3000.")
    return origin
