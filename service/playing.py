"""The routes that help with a game."""

import asyncio
from functools import lru_cache
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request
from fastapi.responses import JSONResponse, Response

from .. import InputError
from ..games import Game, Turn
from ..games.typed import as_turns
from ..solver import advise, best_guesses, review
from ..solver.advice import solved, split_words_left
from ..solver.checking import check_turns
from .catalogue import Catalogue, Loaded
from .models import GameReview, NextGuess, PastAnswers, RankedGuess, TurnCheck, WordsLeft
from .past import read_past, with_past
from .queries import Key, LeftQuery, NextQuery, ReviewQuery, TopQuery, TurnsQuery
from .repeats import lookup_of
from .searches import SEARCH_SECONDS, LiveSearches, Subject

_REVIEW_SECONDS = 20  # for all its searches together
_TEXT_BODY = {"requestBody": {"content": {"text/plain": {"schema": {"type": "string"}, "example": "cigar rebut"}}}}


def add_playing_routes(app: FastAPI, catalogue: Catalogue, searches: LiveSearches) -> None:
    fitting = lru_cache(maxsize=64)(split_words_left)
    checked = lru_cache(maxsize=256)(check_turns)

    async def subject(loaded: Loaded, past: str) -> Subject:
        return Subject(loaded.entry, past, (await catalogue.snapshot()).revision)

    @app.get("/api/strategies/{key}/next", response_model=NextGuess)
    async def next_guess(key: Key, query: Annotated[NextQuery, Query()], request: Request) -> Response:
        """The best guess after some turns. Off the stored tree it is searched for, briefly."""
        snapshot = await catalogue.snapshot()
        loaded = await catalogue.load_entry(snapshot.entry(key))
        history = query.history(loaded.game)
        stored = None if query.past else await catalogue.stored_advice(snapshot, loaded, history)
        if advice := stored or solved(loaded.game, history):
            reply = JSONResponse(advice._asdict())
            snapshot.replies[lookup_of(request.scope)] = bytes(reply.body)
            return reply
        advice = await searches.run(advise, await subject(loaded, query.past), history, catalogue.path, SEARCH_SECONDS)
        return JSONResponse(advice._asdict())

    @app.get("/api/strategies/{key}/top", response_model=list[RankedGuess])
    async def top_guesses(key: Key, query: Annotated[TopQuery, Query()]) -> list[dict[str, Any]]:
        """The best guesses in order.

        For the first, `optimal` means that no guess is better. For the others, it means that `expected` is the best
        that can be done after that guess.
        """
        loaded = await catalogue.load(key)
        question = query.history(loaded.game), query.count, catalogue.path, SEARCH_SECONDS
        guesses, proved = await searches.run(best_guesses, await subject(loaded, query.past), *question)
        return [advice._asdict() | {"ranking_proved": proved} for advice in guesses]

    @app.get("/api/strategies/{key}/left")
    async def left(key: Key, query: Annotated[LeftQuery, Query()]) -> WordsLeft:
        """The words that fit, likeliest first, a page at a time."""
        game = await asyncio.to_thread(with_past, (await catalogue.load(key)).game, query.past)
        answers, others = await asyncio.to_thread(fitting, game, query.history(game))
        end = query.offset + query.limit
        return WordsLeft(
            left=answers[query.offset : end],
            remaining=len(answers),
            unlisted_left=others[query.offset : end],
            unlisted=len(others),
            next_offset=end if end < max(len(answers), len(others)) else None,
        )

    @app.get("/api/strategies/{key}/turns", response_model=list[TurnCheck])
    async def turns(key: Key, query: Annotated[TurnsQuery, Query()]) -> list[dict[str, Any]]:
        """Each turn as it was understood, with a warning where a slip shows."""
        game = (await catalogue.load(key)).game
        return [each._asdict() for each in await asyncio.to_thread(checked, game, tuple(query.pairs()))]

    @app.get("/api/strategies/{key}/review", response_model=GameReview)
    async def review_game(key: Key, query: Annotated[ReviewQuery, Query()]) -> dict[str, Any]:
        """Each move of a finished game beside the best one."""
        loaded = await catalogue.load(key)
        words = tuple(map(loaded.game.word, query.guess))
        if query.feedback:
            _check_secret(loaded.game, words, query.feedback)
        seconds = min(SEARCH_SECONDS, _REVIEW_SECONDS / (2 * len(words) + 1))
        return (await searches.run(review, await subject(loaded, query.past), words, catalogue.path, seconds)).summary()

    @app.post("/api/strategies/{key}/past", openapi_extra=_TEXT_BODY)
    async def past_answers(key: Key, request: Request) -> PastAnswers:
        """Finds the answers in a record of past games, and gives a code for them. Nothing is stored."""
        return await asyncio.to_thread(read_past, (await catalogue.load(key)).game, await request.body())


def _check_secret(game: Game, words: tuple[str, ...], feedback: list[str]) -> None:
    """Raises InputError, naming the turn, if the last word could not have given that feedback."""
    if len(feedback) != len(words) - 1:
        raise InputError("Give one feedback for each guess before the secret, or none at all.")
    *guesses, secret = words
    solved(game, [*as_turns(game, zip(guesses, feedback, strict=True)), Turn(secret, game.rules.winning(secret))])
