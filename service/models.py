"""The shapes of the API's replies."""

from collections import defaultdict
from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, Field, create_model

from ..solver import ReviewedMove
from ..solver.checking import CheckedTurn
from .catalogue import Snapshot
from .labels import menu_labels


class StrategyInfo(BaseModel):
    key: str = Field(description="Names the strategy in other requests.")
    aliases: list[str] = Field(description="Its names, shipped or from `build --name`. Each may stand for its key.")
    alias: str | None = Field(description="The first of those.")
    name: str = Field(description="Of its word list.")
    title: str
    label: str = Field(description="For a menu. No two strategies have the same.")
    game: str
    feedback_form: str = Field(description="`tiles` if feedback is a colour for each, else `text`.")
    mode: str
    max_guesses: int
    objective: str
    length: int | None = Field(description="The number of tiles in every word, in a game that has one.")
    fold: str = Field(description="Pairs of characters that count as the same, such as `á=a,é=e`.")
    long_tiles: str = Field(description="Runs of folded characters that are one tile each, such as `ch,ll`.")
    weight: int = Field(description="Of all the answers; their number, if they have no weights.")
    answers: int
    opener: str
    score: int
    lost: int
    mean: float
    worst: int
    lower_bound: int
    optimal: bool = Field(description="True only if proved; with `fixed_opener`, among the trees with that opening.")
    fixed_opener: bool
    opener_bound: int

    @classmethod
    def for_all(cls, snapshot: Snapshot) -> list["StrategyInfo"]:
        strategies = [entry.strategy for entry in snapshot.by_key.values()]
        aliases = defaultdict[str, list[str]](list)
        for name, key in snapshot.names.items():
            aliases[key].append(name)
        labels = menu_labels(strategies, {key: names[0] for key, names in aliases.items()})
        return [
            cls(
                **each.summary(),
                aliases=aliases[each.key],
                alias=next(iter(aliases[each.key]), None),
                title=each.title,
                label=labels[each.key],
                feedback_form=each.rules.variant.feedback_form,
            )
            for each in strategies
        ]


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
    fixed: bool = Field(description="Whether the opening fixes the guess. The claims then speak only of play with it.")


class RankedGuess(NextGuess):
    ranking_proved: bool = Field(description="Whether these are proved to be the best guesses, in this order.")


class WordsLeft(BaseModel):
    left: list[str] = Field(description="The answers that fit; or if none does, the other allowed words that do.")
    remaining: int = Field(description="How many of those there are, on all pages.")
    unlisted_left: list[str] = Field(description="Other allowed words that fit too.")
    unlisted: int
    next_offset: int | None = Field(description="For the next page, if either list has one.")


class PastAnswers(BaseModel):
    words: list[str] = Field(description="The strategy's answers that the text names.")
    code: str = Field(description="Stands for them, as the `past` parameter of other routes.")


def _model_of(name: str, fields: type) -> Any:
    kinds: dict[str, Any] = {field: (kind, ...) for field, kind in get_type_hints(fields).items()}
    return create_model(name, **kinds)


TurnCheck, Move = _model_of("TurnCheck", CheckedTurn), _model_of("Move", ReviewedMove)


class GameReview(BaseModel):
    guesses: int = Field(description="They come to `par + choice + luck`.")
    par: float
    choice: float
    luck: float
    won: bool
    moves: list[Move]  # type: ignore[valid-type]


class Step(BaseModel):
    guess: str
    feedback: str
    remaining: int = Field(description="Answers that fit before this guess.")


class Hardest(BaseModel):
    word: str
    guesses: int
    won: bool = Field(description="Whether that is within the limit.")


class WordPath(Hardest):
    path: list[Step]


class _Figures(BaseModel):
    guess: str
    answers: int
    expected: float
    lost: int = Field(description="Of those answers, the ones that it finds too late.")


class Branch(_Figures):
    feedback: str


class TreeNode(_Figures):
    may_win: bool = Field(description="Whether the guess is one of the answers.")
    histogram: dict[int, int] = Field(description="This node's answers by the guesses that the whole game takes.")
    chances: dict[int, float] = Field(description="The same as shares of 1, with each answer counted by its weight.")
    children: list[Branch] = Field(description="Largest first.")


class Problem(BaseModel):
    detail: str = Field(description="The cause.")


class NoSuchAnswer(Problem):
    suggestion: str | None = Field(None, description="The answer that the word may be a slip for.")
