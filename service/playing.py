"""The routes that help with a game."""

import asyncio
from functools import lru_cache
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, Response

from ..dictionaries.words import MOST_WORDS
from ..solver import best_guesses, review
from ..solver.advice import MOST_ALTERNATIVES, live_advice, solved, split_words_left
from ..solver.checking import check_turns
from .catalogue import Catalogue
from .models import GameReview, NextGuess, RankedGuess, TurnCheck, WordsLeft
from .queries import TURNS, Parameter, Query
from .searches import SEARCH_SECONDS, LiveSearches

_REVIEW_SECONDS = 20  # for all its searches together
_PAGE = 500  # words

_NEXT = Query(*TURNS)
_TOP = Query(*TURNS, Parameter.number("count", "How many guesses.", 1, 5, MOST_ALTERNATIVES))
_LEFT = Query(
    *TURNS,
    Parameter.number("offset", "How many words to skip.", 0, 0, MOST_WORDS),
    Parameter.number("limit", "The most words to give.", 1, _PAGE, 10 * _PAGE),
)
_REVIEW = Query(Parameter.words("guess", "A word that was played. Repeat it for each turn, with the secret last."))


def add_playing_routes(app: FastAPI, catalogue: Catalogue, searches: LiveSearches) -> None:
    fitting, checked = lru_cache(maxsize=64)(split_words_left), lru_cache(maxsize=256)(check_turns)

    @app.get("/api/strategies/{key}/next", response_model=NextGuess, **_NEXT.documented)
    async def next_guess(key: str, request: Request) -> Response:
        """The best guess after some turns. Off the stored tree it is searched for, briefly."""
        replies, question = await catalogue.replies(), (key, request.scope["query_string"])
        if question in replies:
            return Response(replies[question], media_type="application/json")
        entry, game, _ = await catalogue.load(key)
        history = _NEXT.history(request, game)
        if advice := await catalogue.advice(entry, game, history) or solved(game, history):
            replies[question] = bytes((reply := JSONResponse(advice._asdict())).body)
            return reply
        return JSONResponse((await searches.run(live_advice, entry, history, catalogue.path, SEARCH_SECONDS))._asdict())

    @app.get("/api/strategies/{key}/top", response_model=list[RankedGuess], **_TOP.documented)
    async def top_guesses(key: str, request: Request) -> list[dict[str, Any]]:
        """The best guesses in order. After the first, `optimal` and `lower_bound` speak of play with that guess."""
        entry, game, _ = await catalogue.load(key)
        question = _TOP.history(request, game), _TOP.number(request, "count"), catalogue.path, SEARCH_SECONDS
        guesses, proved = await searches.run(best_guesses, entry, *question)
        return [advice._asdict() | {"ranking_proved": proved} for advice in guesses]

    @app.get("/api/strategies/{key}/left", **_LEFT.documented)
    async def left(key: str, request: Request) -> WordsLeft:
        """The words that fit, likeliest first, a page at a time."""
        game = (await catalogue.load(key)).game
        offset, history = _LEFT.number(request, "offset"), _LEFT.history(request, game)
        end = offset + _LEFT.number(request, "limit")
        answers, others = await asyncio.to_thread(fitting, game, history)
        return WordsLeft(
            left=answers[offset:end],
            remaining=len(answers),
            unlisted_left=others[offset:end],
            unlisted=len(others),
            next_offset=end if end < max(len(answers), len(others)) else None,
        )

    @app.get("/api/strategies/{key}/turns", response_model=list[TurnCheck], **_NEXT.documented)
    async def turns(key: str, request: Request) -> list[dict[str, Any]]:
        """Each turn as it was understood, with a warning where a slip shows."""
        game = (await catalogue.load(key)).game
        return [each._asdict() for each in await asyncio.to_thread(checked, game, tuple(_NEXT.pairs(request)))]

    @app.get("/api/strategies/{key}/review", response_model=GameReview, **_REVIEW.documented)
    async def review_game(key: str, request: Request) -> dict[str, Any]:
        """Each move of a finished game beside the best one."""
        entry, game, _ = await catalogue.load(key)
        words = tuple(map(game.word, _REVIEW.words(request, "guess")))
        seconds = min(SEARCH_SECONDS, _REVIEW_SECONDS / (2 * len(words) + 1))
        return (await searches.run(review, entry, words, catalogue.path, seconds)).summary()
