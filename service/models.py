"""The shapes of the API's replies."""

from typing import Literal

from pydantic import BaseModel, Field


class StrategyInfo(BaseModel):
    key: str = Field(description="Names the strategy in other requests.")
    title: str
    game: str
    feedback_form: str = Field(description="`tiles` if feedback is a colour for each, else `text`.")
    mode: str
    max_guesses: int
    objective: str
    length: int | None
    weight: int = Field(description="Of all the answers; their number, if they have no weights.")
    answers: int
    opener: str
    score: int
    lost: int
    mean: float
    worst: int
    lower_bound: int
    optimal: bool
    opener_bound: int


class NextGuess(BaseModel):
    guess: str = Field(description="Once solved, the secret.")
    source: Literal["stored", "live"]
    remaining: int = Field(description="Answers that still fit.")
    expected: float = Field(description="Guesses from now, this one included.")
    optimal: bool = Field(description="True only if proved.")
    lower_bound: float = Field(description="A proved bound on `expected`, for all play that loses no more games.")
    solved: bool
    note: str
    lost: int = Field(description="Answers that the advised play finds too late.")
    risk: float = Field(description="The chance of that.")
    unlisted: int = Field(description="Other allowed words that fit too.")


class Branch(BaseModel):
    feedback: str
    guess: str
    answers: int
    expected: float


class TreeNode(BaseModel):
    guess: str
    answers: int
    expected: float
    may_win: bool = Field(description="Whether the guess is one of the answers.")
    histogram: dict[int, int] = Field(description="This node's answers by the guesses that the whole game takes.")
    children: list[Branch] = Field(description="Largest first.")


class Problem(BaseModel):
    detail: str = Field(description="The cause.")
