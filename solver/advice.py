"""The best next guess: from a stored tree if the game is on one, else from a live search."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import InputError
from ..db import Location, Reader, Strategy, find_strategies, shelves
from ..games import Game, Node, Turn
from ..games.typed import as_turns
from .positions import Position, position_after

if TYPE_CHECKING:
    from ..builder.driver import Solution

LIVE_SECONDS = 1.5
UNLISTED = "No listed answer fits, so the secret is one of the other allowed guesses, or some feedback is mistyped."


class Advice(NamedTuple):
    guess: str  # once solved, the secret
    source: str  # stored or live
    remaining: int  # answers that still fit
    expected: float  # guesses from now, this one included
    optimal: bool  # proved
    lower_bound: float  # on `expected`, proved
    solved: bool = False
    note: str = ""

    @classmethod
    def of(cls, guess: str, source: str, answers: int, guesses: int, optimal: bool, bound: int = 0) -> "Advice":
        """From totals over the answers. All answers but one are sure to take two guesses."""
        return cls(
            guess,
            source,
            answers,
            guesses / answers,
            optimal,
            (guesses if optimal else max(bound, 2 * answers - 1)) / answers,
        )

    @classmethod
    def from_node(cls, strategy: Strategy, node: Node, played: int) -> "Advice":
        # Past the limit every tree scores the same, so none was optimised there.
        optimal = (strategy.optimal and played < strategy.max_guesses) or node.cost == 2 * node.answers - 1
        # A tree's bound is on its score, which counts guesses only if no game is lost.
        bound = strategy.lower_bound if not (played or strategy.lost) else 0
        return cls.of(node.guess, "stored", node.answers, node.cost, optimal, bound)

    def summary(self) -> dict[str, Any]:
        """The fields that JSON output shows."""
        return {"solved": True, "guess": self.guess} if self.solved else self._asdict()


def advise(
    game: Game, turns: Iterable[tuple[str, str]] = (), db: Location = None, time_limit: float = LIVE_SECONDS
) -> Advice:
    """`time_limit` is for a live search, which always finishes its first complete tree."""
    history = as_turns(game, turns)
    return solved(game, history) or stored_advice(game, history, db) or live_advice(game, history, time_limit)


def solved(game: Game, history: Sequence[Turn]) -> Advice | None:
    """The end of a game that is won. Raises InputError if the win contradicts an earlier turn."""
    for played, (guess, feedback) in enumerate(history, 1):
        if feedback == game.rules.winning(guess):
            if played < len(history):
                raise InputError(f"Turn {played} ({guess}) won the game, but more turns follow it.")
            for number, turn in enumerate(history, 1):
                if game.rules.feedback(turn.guess, guess) != turn.feedback:
                    raise InputError(f"The secret {guess} does not fit turn {number} ({turn.guess} {turn.feedback}).")
            return Advice(guess, "stored", 0, 0.0, optimal=True, lower_bound=0.0, solved=True)
    return None


def stored_advice(game: Game, history: Sequence[Turn], db: Location = None) -> Advice | None:
    """From the best of the stored trees that the game is on, whatever their openers."""
    found = []
    for path in shelves(db):
        with Reader.open(path) as reader:
            for strategy in find_strategies(reader, game, history[0].guess if history else game.opener):
                if node := reader.node(strategy, history):
                    found.append((strategy.rank, not strategy.optimal, Advice.from_node(strategy, node, len(history))))
    return min(found, key=lambda each: each[:2])[2] if found else None


def live_advice(
    game: Game, history: Sequence[Turn], time_limit: float = LIVE_SECONDS, jobs: int | None = None
) -> Advice:
    return search_position(position_after(game, history), time_limit, jobs, None if history else game.opener)


def search_position(position: Position, time_limit: float, jobs: int | None = None, guess: str | None = None) -> Advice:
    """With `guess`, the advice is about the best play after that guess."""
    size = len(position.answers)
    if size <= 2 and guess in (None, *position.answers):
        return _noted(position, Advice.of(guess or position.answers[0], "live", size, 2 * size - 1, optimal=True))

    from .live import search

    solutions, proved, bound = search(position, time_limit, jobs, guess)
    return _from_solution(position, solutions[0], proved, bound)


def alternatives(
    game: Game, turns: Iterable[tuple[str, str]], count: int, time_limit: float = LIVE_SECONDS
) -> list[Advice]:
    """The best few guesses in order, searched live. `optimal` here means that `expected` is exact."""
    if count < 1:
        raise InputError("Ask for at least one guess.")

    from .live import search

    position = position_after(game, as_turns(game, turns))
    solutions = search(position, time_limit, wanted=count)[0]
    return [_from_solution(position, each, each.optimal, each.lower_bound) for each in solutions]


def _from_solution(position: Position, solution: "Solution", optimal: bool, bound: int) -> Advice:
    lengths = list(map(len, solution.paths))
    bound = bound if max(lengths) <= position.turns else 0
    return _noted(position, Advice.of(solution.opener, "live", len(lengths), sum(lengths), optimal, bound))


def _noted(position: Position, advice: Advice) -> Advice:
    return advice if position.listed else advice._replace(note=UNLISTED)
