"""What is known about a stored tree, apart from its nodes."""

from typing import Any, NamedTuple

from ..dictionaries import fingerprint
from ..games import Figures, Game, Rules


def key_of(game: Game) -> str:
    """A strategy's identity: its rules, its lists' content and any fixed opener."""
    rules = game.rules
    parts = rules.game, rules.mode, str(rules.max_guesses), rules.objective, game.opener or ""
    return fingerprint([*parts, game.answers_id, game.guesses_id])[:32]


class Strategy(NamedTuple):
    """`optimal` and `lower_bound` are proved, among trees with that opener if `fixed_opener` is set.

    No tree that loses at most `lost` games scores under `lower_bound`.
    """

    key: str
    name: str  # of the word list; for display only
    game: str
    mode: str
    max_guesses: int
    objective: str
    length: int | None
    fixed_opener: bool
    answers_id: str
    guesses_id: str
    answers: int
    guesses: int
    opener: str
    score: int
    lost: int
    worst: int
    lower_bound: int
    optimal: bool

    @classmethod
    def of(cls, game: Game, opener: str, figures: Figures, lower_bound: int, optimal: bool) -> "Strategy":
        return cls(
            key=key_of(game),
            name=game.name,
            **vars(game.rules),
            length=game.length,
            fixed_opener=game.opener is not None,
            answers_id=game.answers_id,
            guesses_id=game.guesses_id,
            answers=figures.answers,
            guesses=len(game.guesses),
            opener=opener,
            score=figures.score,
            lost=figures.lost,
            worst=figures.worst,
            lower_bound=lower_bound,
            optimal=optimal,
        )

    @property
    def rules(self) -> Rules:
        return Rules(self.game, self.mode, self.max_guesses, self.objective)

    @property
    def mean(self) -> float:
        return self.score / self.answers

    @property
    def rank(self) -> tuple[int, int]:
        return self.rules.rank(self.lost, self.score)

    @property
    def title(self) -> str:
        parts = [f"{self.name}: {self.game.capitalize()}"]
        if self.length:
            parts += [self.mode, f"{self.length} letters"]
        parts += [f"limit {self.max_guesses}", f"objective {self.objective}"]
        return ", ".join(parts + [f"opener {self.opener}"] * self.fixed_opener)

    def is_better_than(self, other: "Strategy") -> bool:
        return (self.rank, not self.optimal) < (other.rank, not other.optimal)

    def with_proofs_of(self, other: "Strategy") -> "Strategy":
        """Take over what was proved about a tree for the same game that is no better."""
        bound = max(self.lower_bound, other.lower_bound)
        return self._replace(lower_bound=bound, optimal=self.optimal or other.optimal)

    def summary(self) -> dict[str, Any]:
        """The fields that JSON output shows."""
        fields = {name: value for name, value in self._asdict().items() if not name.endswith("_id")}
        return {**fields, "mean": self.mean}
