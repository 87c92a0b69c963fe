"""What is known about a stored tree, apart from its nodes."""

from typing import Any, NamedTuple

from .. import printable
from ..dictionaries import fingerprint
from ..dictionaries.tiles import digraphs_among
from ..games.game import Game
from ..games.rules import Rules
from ..games.tree import Figures, Node
from ..ledger import OBJECTIVES, PROOF_VERSION, Claim, Cost, Mass, Verdict, is_trusted

_NOTHING_PROVED: dict[str, Any] = {
    "lower_bound": 0,
    "optimal": False,
    "opener_bound": 0,
    "opener_optimal": False,
    "openers_left": 0,
    "worst_bound": 1,
    "proof_version": PROOF_VERSION,
}


def key_of(game: Game) -> str:
    """A strategy's identity: its rules, its lists' content, and any weights and fixed opener."""
    rules = game.rules
    parts = rules.game, rules.mode, str(rules.max_guesses), rules.objective, " ".join(game.opening)
    optional = rules.fold, game.weights_id, rules.long_tiles and f"tiles {rules.long_tiles}"
    return fingerprint([*parts, game.answers_id, game.guesses_id, *filter(None, optional)])[:32]


class Strategy(NamedTuple):
    """`optimal` and `lower_bound` are proved, among trees with that opener if `fixed_opener` is set.

    No tree whose lost games weigh at most `lost_weight` scores under `lower_bound`.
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
    opener_bound: int  # as `lower_bound`, among the trees with this opener
    opener_optimal: bool
    openers_left: int  # others that are not refuted
    fold: str
    weights_id: str  # empty without weights
    weight: int  # of all answers
    lost_weight: int
    long_opening: str  # the fixed words, if there are several
    worst_bound: int  # no tree takes fewer guesses at worst; it is raised under that objective only
    proof_version: int  # of the oldest rules that its claims rest on
    long_tiles: str

    @classmethod
    def of(cls, game: Game, opener: str, figures: Figures) -> "Strategy":
        """With only what the number of answers proves."""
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
            weights_id=game.weights_id,
            weight=figures.weight,
            lost_weight=figures.lost_weight,
            long_opening=game.long_opening,
            **_NOTHING_PROVED,
        ).without_proofs()

    @property
    def verdict(self) -> Verdict:
        overall = Claim(self.rank, self.lower_bound, self.optimal)
        opener = Claim(self.rank, self.opener_bound, self.opener_optimal)
        return Verdict(overall, opener, self.openers_left, self.worst_bound, self.proof_version)

    @property
    def is_trusted(self) -> bool:
        """Whether its claims, and those on its nodes, are still believed."""
        is_past_the_limit = OBJECTIVES[self.objective].has_deadline and self.worst > self.max_guesses
        return is_trusted(
            self.proof_version, weighted=bool(self.weights_id), deadline_is_past_the_limit=is_past_the_limit
        )

    def claim_for(self, game: Game) -> Claim:
        """A tree that was free to choose its opener may answer for a game that fixes it."""
        return self.verdict.opener if game.opener else self.verdict.overall

    def with_verdict(self, verdict: Verdict) -> "Strategy":
        return self._replace(**_columns_of(verdict))

    def without_proofs(self) -> "Strategy":
        claim = Claim.unsearched(self.rank, self.rules.tariff, Mass.of(self.answers, self.weight), self.max_guesses)
        return self.with_verdict(Verdict.of(claim, claim, 0 if self.fixed_opener else self.guesses - 1))

    @property
    def rules(self) -> Rules:
        return Rules(self.game, self.mode, self.max_guesses, self.objective, self.fold, self.long_tiles)

    @property
    def opening(self) -> tuple[str, ...]:
        """The words that are fixed."""
        return tuple(self.long_opening.split()) or ((self.opener,) if self.fixed_opener else ())

    @property
    def mean(self) -> float:
        return self.score / self.weight

    @property
    def gap(self) -> float:
        """The share of the score that is not proved to be needed."""
        return 1 - self.lower_bound / self.score

    @property
    def rank(self) -> Cost:
        return OBJECTIVES[self.objective].rank(self.lost_weight, self.score, self.worst)

    @property
    def standing(self) -> str:
        return standing_of(self.optimal, self.fixed_opener)

    @property
    def title(self) -> str:
        return title_of(self)

    def summary(self) -> dict[str, Any]:
        """The fields that JSON output shows."""
        fields = {name: value for name, value in self._asdict().items() if not name.endswith("_id")}
        return {**fields, "mean": self.mean, "gap": self.gap}


def standing_of(optimal: bool, fixed_opener: bool) -> str:
    """A claim in words. A proof for one opener is never plainly "optimal"."""
    proof = "proved optimal" if optimal else "not proved optimal"
    return f"{proof} for its opener" if fixed_opener else proof


def title_of(it: Game | Strategy) -> str:
    rules, opening = it.rules, " ".join(it.opening)
    parts = [f"{it.name}: {rules.game.capitalize()}"]
    if it.length:
        parts += [rules.mode, f"{it.length} letters"]
    parts += [f"limit {rules.max_guesses}", f"objective {rules.objective}"]
    if it.weights_id:
        parts.append("weighted")
    if rules.fold:
        parts.append(f"fold {rules.fold}")
    if digraphs := digraphs_among(rules.long_tiles):
        parts.append(f"digraphs {','.join(digraphs)}")
    if opening:
        parts.append(f"opener {opening}")
    return printable(", ".join(parts))


def _columns_of(verdict: Verdict) -> dict[str, Any]:
    return {
        "lower_bound": verdict.overall.bound,
        "optimal": verdict.overall.optimal,
        "opener_bound": verdict.opener.bound,
        "opener_optimal": verdict.opener.optimal,
        "openers_left": verdict.openers_left,
        "worst_bound": verdict.worst_bound,
        "proof_version": verdict.version,
    }


class Stored(NamedTuple):
    strategy: Strategy
    tree: Node
