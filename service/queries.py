"""The query strings of the API. They are read here, since declared parameters would double the time of a lookup."""

from typing import Any, NamedTuple

from fastapi import Request

from .. import InputError, quoted, suggestion
from ..games import Game, Turn
from ..games.typed import as_turns
from .models import Problem

MOST_TURNS = 100


class Parameter(NamedTuple):
    name: str
    description: str
    schema: dict[str, Any]

    @classmethod
    def words(cls, name: str, description: str) -> "Parameter":
        return cls(name, description, {"type": "array", "items": {"type": "string"}})

    @classmethod
    def number(cls, name: str, description: str, least: int, usual: int, most: int) -> "Parameter":
        return cls(name, description, {"type": "integer", "minimum": least, "default": usual, "maximum": most})


TURNS = (
    Parameter.words("guess", "A word that was played. Repeat it, with `feedback`, for each turn."),
    Parameter.words("feedback", "What that guess earned, typed as for the CLI: `bybbg`, `01002`, `RRTR`."),
)


class Query:
    """The parameters that one route takes."""

    def __init__(self, *parameters: Parameter) -> None:
        self._schemas = {each.name: each.schema for each in parameters}
        described = [each._asdict() | {"in": "query"} for each in parameters]
        self.documented: dict[str, Any] = {
            "responses": {"4XX": {"model": Problem}},
            "openapi_extra": {"parameters": described},
        }

    def words(self, request: Request, name: str) -> list[str]:
        for given in request.query_params:
            if given not in self._schemas:
                raise InputError(f"There is no parameter {quoted(given)}.{suggestion(given, self._schemas)}")
        if len(words := request.query_params.getlist(name)) > MOST_TURNS:
            raise InputError(f"There are more turns than the limit of {MOST_TURNS}.")
        return words

    def pairs(self, request: Request) -> list[tuple[str, str]]:
        guesses, feedback = self.words(request, "guess"), request.query_params.getlist("feedback")
        if len(guesses) != len(feedback):
            raise InputError(f"Each guess needs one feedback, but there are {len(guesses)} and {len(feedback)}.")
        return list(zip(guesses, feedback, strict=True))

    def history(self, request: Request, game: Game) -> tuple[Turn, ...]:
        return tuple(as_turns(game, self.pairs(request)))

    def one(self, request: Request, name: str) -> str:
        given, usual = self.words(request, name), self._schemas[name].get("default")
        if len(given) > 1 or (not given and usual is None):
            raise InputError(f"Give `{name}` once.")
        return given[0] if given else str(usual)

    def number(self, request: Request, name: str) -> int:
        typed, least, most = self.one(request, name), self._schemas[name]["minimum"], self._schemas[name]["maximum"]
        if not (typed.isdecimal() and len(typed) < 10 and least <= int(typed) <= most):
            raise InputError(f"`{name}` must be a whole number from {least} to {most:,}, not {quoted(typed)}.")
        return int(typed)
