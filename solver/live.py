"""The builder's search, run on a position in the middle of a game. Importing this loads Numba."""

from collections.abc import Sequence

from ..builder.driver import Driver, Solution
from ..builder.problem import Problem
from ..builder.ranking import rank_guesses
from ..builder.workers import Alarm, threads
from ..games import Rules
from .positions import Position

_MOVE_WORK = 10_000_000  # a few hundredths of a second
_SEARCHED_ANSWERS = 128  # with more, so little work could look no further than one guess anyway


def _problem(position: Position, guess: str | None = None) -> Problem:
    words = position.legal
    if guess is not None and guess not in words:
        words = tuple(sorted([*words, guess]))
    return Problem(position.rules, words, position.answers, position.turns)


def search(
    position: Position, seconds: float, jobs: int | None = None, guess: str | None = None, wanted: int = 1
) -> tuple[list[Solution], bool, int]:
    """The `wanted` best moves or the best tree under `guess`; whether that is all proved; and a bound on any."""
    with threads(jobs) as workers:
        alarm = Alarm(seconds)
        driver = Driver(_problem(position, guess), workers, guess, wanted)
        driver.run(alarm)
    return driver.solutions(), driver.standings.is_final(), driver.best_and_bound()[2]


def quick_guess(position: Position) -> str:
    """A good move, from a fixed amount of work, so that the same position always gets the same one."""
    if len(position.answers) > _SEARCHED_ANSWERS:
        return greedy_guess(position)
    with threads(1) as workers:
        driver = Driver(_problem(position), workers, first_work=_MOVE_WORK)
        driver.run(Alarm(0))
    return driver.solutions()[0].opener


def greedy_guess(position: Position) -> str:
    """The guess whose groups look easiest, with no look further ahead."""
    problem = _problem(position)
    return problem.words[int(rank_guesses(problem, problem.root, _MOVE_WORK).order[0])]


def groups(rules: Rules, guess: str, words: Sequence[str]) -> list[list[str]]:
    """Words by the feedback that they give to a guess."""
    problem = _problem(Position(rules, words, tuple(words), 1), guess)
    spots = problem.split(problem.root, problem.words.index(guess))
    found = [[problem.words[answer] for answer in spot.answers.tolist()] for spot in spots]
    return found + [[guess]] * (guess in words)
