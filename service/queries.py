"""What the API's routes take."""

from typing import Annotated, Any

from fastapi import Path
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, model_validator

from .. import InputError, quoted, suggestion
from ..dictionaries.words import MOST_WORDS
from ..games import Game, Turn
from ..games.typed import as_turns
from ..solver.advice import MOST_ALTERNATIVES

MOST_TURNS = 100

Key = Annotated[
    str,
    Path(
        description="Which strategy: its name, such as `nyt`, or its key, or the start of its key. "
        "`/api/strategies` and `guesstree list` show them.",
        openapi_examples={"nyt": {"summary": "Today's Wordle", "value": "nyt"}},
    ),
]
_Offset = Annotated[int, Field(ge=0, le=MOST_WORDS, description="How many words to skip.")]
_Past = Annotated[str, Field(description="The `code` that the `past` route gave. Those answers become unlikely.")]


class _Query(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_names(cls, given: dict[str, Any]) -> dict[str, Any]:
        for name in given:
            if name not in cls.model_fields:
                raise InputError(f"There is no parameter {quoted(name)}.{suggestion(name, cls.model_fields)}")
        return given


class TurnsQuery(_Query):
    guess: list[str] = Field(
        [], max_length=MOST_TURNS, description="A word that was played. Repeat it, with `feedback`, for each turn."
    )
    feedback: list[str] = Field([], description="What that guess earned, typed as for the CLI: `bybbg`, `RRTR`.")

    def pairs(self) -> list[tuple[str, str]]:
        if len(self.guess) != len(self.feedback):
            raise InputError(
                f"Each guess needs one feedback, but there are {len(self.guess)} and {len(self.feedback)}."
            )
        return list(zip(self.guess, self.feedback, strict=True))

    def history(self, game: Game) -> tuple[Turn, ...]:
        return tuple(as_turns(game, self.pairs()))


class NextQuery(TurnsQuery):
    past: _Past = ""


class TopQuery(NextQuery):
    count: int = Field(5, ge=1, le=MOST_ALTERNATIVES, description="How many guesses.")


class LeftQuery(NextQuery):
    offset: _Offset = 0
    limit: int = Field(500, ge=1, le=5000, description="The most words to give.")


class ReviewQuery(_Query):
    guess: list[str] = Field(
        [], max_length=MOST_TURNS, description="A word that was played. Repeat it for each turn, with the secret last."
    )
    feedback: list[str] = Field(
        [], description="Optional: what each guess before the secret earned. A secret that does not fit is refused."
    )
    past: _Past = ""


class BranchesQuery(TurnsQuery):
    find: str = Field("", max_length=200, description="The start of a branch's feedback, or of its next guess.")


class HardestQuery(TurnsQuery):
    offset: _Offset = 0
    count: int = Field(20, ge=1, le=1000, description="How many words.")


class PathQuery(_Query):
    word: str = Field(description="One of the answers.")


def first_fault(error: RequestValidationError) -> str:
    """As one sentence, like the API's other errors."""
    fault = error.errors()[0]
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    return f"`{fault['loc'][-1]}`: {fault['msg']}."
