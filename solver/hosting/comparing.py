"""Agents on the same secrets, each beside the best strategy that is known."""

import math
import time
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from ...db import Location, stored_node
from ...db.strategy import standing_of
from ...games import Figures, Game
from ..player import History, Player
from ..reviewing import beside_the_best
from .environment import play_games
from .guests import MOVE_SECONDS, AgentFault
from .match import Match
from .submissions import Agent, find_agents

_STANDARD_ERRORS = 1.96  # for 95%, by the normal approximation
_GAMES_STUDIED, _MOVES_STUDIED, _MISTAKES_SHOWN = 10_000, 40, 5
_SEARCH_SECONDS, _STUDY_SECONDS = 0.5, 4  # for one search, and for one agent


class Mistake(NamedTuple):
    """Expectations count the guesses from this move on, with the best play after it."""

    turns: History
    remaining: int
    guess: str
    best: str
    extra: float  # guesses expected, for one game
    extra_risk: float  # of losing it
    games: int  # in which the agent played this
    proved: bool  # that both plays are the best there are


class Estimate(NamedTuple):
    mean: float
    margin: float | None  # half the width of a 95% confidence interval; None for one game

    @classmethod
    def of(cls, values: Sequence[float], weights: Sequence[int]) -> "Estimate":
        total, count = sum(weights), len(values)
        mean = sum(value * weight for value, weight in zip(values, weights, strict=True)) / total
        spread = sum((weight * (value - mean)) ** 2 for value, weight in zip(values, weights, strict=True))
        return cls(mean, _STANDARD_ERRORS * math.sqrt(spread * count / (count - 1)) / total if count > 1 else None)

    @property
    def interval(self) -> list[float] | None:
        return None if self.margin is None else [self.mean - self.margin, self.mean + self.margin]


class Scorecard(NamedTuple):
    agent: str
    figures: Figures
    score: Estimate  # of a game
    excess: Estimate  # over the reference, game by game
    move_seconds: float
    mistakes: list[Mistake]


class Failure(NamedTuple):
    agent: str
    figures: Figures | None  # of the games that it finished, if there are any
    fault: AgentFault


class Comparison(NamedTuple):
    reference: Scorecard
    standing: str  # what the reference is, and what is proved of it
    is_optimal: bool
    cards: list[Scorecard]
    failures: list[Failure]  # the agents that have no card

    @property
    def faults(self) -> list[AgentFault]:
        return [failure.fault for failure in self.failures]

    def summary(self, card: Scorecard) -> dict[str, Any]:
        """The fields that JSON output adds to an agent's totals."""
        reference = self.reference.figures
        return {
            "interval": card.score.interval,
            "move_seconds": card.move_seconds,
            "optimum": {
                "score": reference.score,
                "mean": reference.mean,
                "lost": reference.lost,
                "optimal": self.is_optimal,
            },
            "excess": card.excess.mean,
            "excess_interval": card.excess.interval,
            "mistakes": [each._asdict() for each in card.mistakes],
        }


@dataclass
class _Record:
    lengths: list[int] = field(default_factory=list)
    moves: Counter[tuple[History, str]] = field(default_factory=Counter)
    longest: Counter[tuple[History, str]] = field(default_factory=Counter)  # game that each of those was in
    turns: int = 0
    seconds: float = 0.0

    def add(self, match: Match) -> None:
        self.lengths.append(match.length)
        self.turns, self.seconds = self.turns + match.used, self.seconds + match.seconds
        for played, turn in enumerate(match.history if len(self.lengths) <= _GAMES_STUDIED else ()):
            self.moves[move := (match.history[:played], turn.guess)] += 1
            self.longest[move] = max(self.longest[move], 0 if turn.guess == match.secret else match.length)

    def figures(self, game: Game, weights: Sequence[int]) -> Figures:
        return Figures.of(self.lengths, game.rules, weights[: len(self.lengths)])


def compare(
    game: Game,
    secrets: Sequence[str],
    agents: Iterable[str | Path | Agent],
    db: Location = None,
    *,
    seed: int | None = None,
    move_limit: float = MOVE_SECONDS,
    weighted: bool = True,
    unstudied: Container[str] = ("tree",),
    on_game: Callable[[str, Match], object] = lambda _agent, _match: None,
) -> Comparison:
    """An agent is a built-in one's name, a file, or a folder of submissions.

    Games count by their secrets' weights, if they are `weighted`. Looking for an agent's mistakes takes a few
    seconds, unless it is `unstudied`.
    """
    entrants = {agent.name: agent for agent in find_agents(game, agents)}
    weights = [game.weight_of(secret) if weighted else 1 for secret in secrets]
    player = Player(game)
    records: dict[str, _Record] = {}
    mistakes: dict[str, list[Mistake]] = {}
    failures = []
    for name, agent in (entrants | {"tree": Agent("tree")}).items():
        record = _Record()
        try:
            for match in play_games(game, secrets, agent, db, seed, move_limit):
                record.add(match)
                on_game(name, match)
        except AgentFault as fault:
            failures.append(Failure(name, record.figures(game, weights) if record.lengths else None, fault))
        else:
            records[name] = record
            mistakes[name] = [] if name in unstudied else _mistakes(player, record, db)
    best = list(map(game.rules.score, records["tree"].lengths))

    def card(name: str, record: _Record) -> Scorecard:
        scores = list(map(game.rules.score, record.lengths))
        excess = Estimate.of([own - other for own, other in zip(scores, best, strict=True)], weights)
        seconds = record.seconds / max(record.turns, 1)
        figures = record.figures(game, weights)
        return Scorecard(name, figures, Estimate.of(scores, weights), excess, seconds, mistakes[name])

    cards = {name: card(name, record) for name, record in records.items()}
    finished = [cards[name] for name in entrants if name in cards]
    return Comparison(cards["tree"], *_standing(game, db), finished, failures)


def _standing(game: Game, db: Location) -> tuple[str, bool]:
    if not (found := stored_node(game, (), db)):
        return "a short search at each move, since no strategy is stored; `guesstree build` finds the best", False
    strategy, _ = found
    claim = strategy.claim_for(game)
    standing = standing_of(claim.optimal, fixed_opener=bool(game.opener))
    if claim.optimal:
        return f"{standing} over all answers", True
    bound = claim.bound / strategy.weight
    return f"{standing}: over all answers its mean is {strategy.mean:.4f}, and the lower bound is {bound:.4f}", False


def _mistakes(player: Player, record: _Record, db: Location) -> list[Mistake]:
    """Of the moves that it played most, and those of its longest games."""
    ranked = ([move for move, _ in each.most_common(_MOVES_STUDIED // 2)] for each in (record.moves, record.longest))
    found, limit, in_turns = [], player.game.rules.max_guesses, zip(*ranked, strict=True)
    end = time.monotonic() + _STUDY_SECONDS
    for history, guess in takewhile(lambda _: time.monotonic() < end, dict.fromkeys(chain(*in_turns))):
        played, best = beside_the_best(player.game, history, player.situation(history), guess, db, _SEARCH_SECONDS)
        extra, games = (played.expected - best.expected, played.risk - best.risk), record.moves[history, guess]
        found.append(
            Mistake(history, best.remaining, guess, best.guess, *extra, games, played.optimal and best.optimal)
        )
    harm = {each: each.games * (each.extra + limit * each.extra_risk) for each in found}
    return sorted((each for each in found if harm[each] > 1e-9), key=lambda each: -harm[each])[:_MISTAKES_SHOWN]
