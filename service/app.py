"""The routes."""

import mimetypes
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from .. import DatabaseError, GuesstreeError, InputError, quoted, suggestion
from ..db import Location
from ..games import Game, Turn
from ..games.typed import as_turns
from ..solver.advice import solved
from .catalogue import Catalogue
from .guard import Guard
from .models import Branch, NextGuess, Problem, StrategyInfo, TreeNode
from .searches import LiveSearches

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
MOST_TURNS = 100

_TURN_PARAMETERS = {
    "guess": "A word that was played. Repeat it, with `feedback`, for each turn.",
    "feedback": "What that guess earned, typed as for the CLI: `bybbg`, `01002`, `RRTR`.",
}
_WITH_TURNS: dict[str, Any] = {
    "responses": {"4XX": {"model": Problem}},
    "openapi_extra": {
        "parameters": [
            {"name": name, "in": "query", "description": text, "schema": {"type": "array", "items": {"type": "string"}}}
            for name, text in _TURN_PARAMETERS.items()
        ]
    },
}


def create_app(db: Location = None, hosts: Collection[str] | None = LOOPBACK_NAMES) -> FastAPI:
    """The service as an ASGI app. It answers only to the names in `hosts`; None allows any."""
    catalogue, searches = Catalogue(db), LiveSearches()

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        yield
        searches.close()

    app = FastAPI(title="guesstree", version=version("guesstree"), lifespan=lifespan, redoc_url=None)
    app.add_middleware(Guard, hosts=hosts)

    @app.exception_handler(GuesstreeError)
    async def explain(_request: Request, error: GuesstreeError) -> JSONResponse:
        if isinstance(error, DatabaseError):  # its message has a path in it
            return JSONResponse({"detail": "The strategy database cannot be read."}, 503)
        return JSONResponse({"detail": str(error)}, 400)

    @app.get("/api/strategies")
    async def list_strategies() -> list[StrategyInfo]:
        """The stored strategies, and then those that ship with guesstree."""
        strategies = (entry.strategy for entry in (await catalogue.entries()).values())
        return [
            StrategyInfo(title=each.title, feedback_form=each.rules.variant.feedback_form, **each.summary())
            for each in strategies
        ]

    @app.get("/api/strategies/{key}/next", response_model=NextGuess, **_WITH_TURNS)
    async def next_guess(key: str, request: Request) -> JSONResponse:
        """The best guess after some turns. Off the stored tree it is searched for, briefly."""
        entry, game, *_ = await catalogue.load(key)
        history = _history(game, request)
        advice = await catalogue.advice(entry, game, history) or solved(game, history)
        advice = advice or await searches.advise(entry, history)
        return JSONResponse(advice._asdict())

    @app.get("/api/strategies/{key}/node", **_WITH_TURNS)
    async def tree_node(key: str, request: Request) -> TreeNode:
        """The node that some turns lead to, with its children."""
        _, game, tree, _ = await catalogue.load(key)
        history = _history(game, request)
        if not (node := tree.follow(history)):
            raise HTTPException(404, "Those turns are not in the stored tree.")
        children = sorted(node.children.items(), key=lambda branch: -branch[1].answers)
        return TreeNode(
            guess=node.guess,
            answers=node.answers,
            expected=node.expected,
            may_win=node.may_win,
            histogram=dict(sorted(Counter(len(history) + length for length in node.game_lengths()).items())),
            children=[Branch(feedback=f, guess=c.guess, answers=c.answers, expected=c.expected) for f, c in children],
        )

    for kind, ending in ("text/javascript", ".js"), ("text/css", ".css"):
        mimetypes.add_type(kind, ending)  # Windows takes these from its registry, where they may be wrong
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))
    return app


def _history(game: Game, request: Request) -> list[Turn]:
    """Read by hand, since declared parameters would double the time of a lookup."""
    for name in request.query_params:
        if name not in _TURN_PARAMETERS:
            raise InputError(f"There is no parameter {quoted(name)}.{suggestion(name, _TURN_PARAMETERS)}")
    guesses, feedback = map(request.query_params.getlist, _TURN_PARAMETERS)
    if len(guesses) != len(feedback):
        raise InputError(f"Each guess needs one feedback, but there are {len(guesses)} and {len(feedback)}.")
    if len(guesses) > MOST_TURNS:
        raise InputError(f"There are more turns than the limit of {MOST_TURNS}.")
    return as_turns(game, zip(guesses, feedback, strict=True))
