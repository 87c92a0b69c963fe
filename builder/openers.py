"""Ranking first guesses by the best tree that each allows."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from .. import InputError
from ..db import Location, database_path
from ..db.lending import playable_trees
from ..db.searches import BEST_OPENERS, EVERY_OPENER
from ..games import Figures, Game
from .running import DEFAULT_SECONDS, Progress, check_limits, crew_for
from .saving import SavedSearch

if TYPE_CHECKING:
    from .searches import Solution

_MOST_AT_ONCE = 100  # with more, one search could not keep all their trees


class Opener(NamedTuple):
    """`optimal` and `lower_bound` speak of trees with this opener."""

    opener: str
    score: int
    lost: int
    mean: float
    lower_bound: int
    optimal: bool
    worst: int

    @classmethod
    def of(cls, solution: "Solution", figures: Figures) -> "Opener":
        claim = solution.claim
        return cls(
            solution.opener, figures.score, figures.lost, figures.mean, claim.bound, claim.optimal, figures.worst
        )


def best_openers(
    game: Game,
    count: int | None = 10,
    *,
    db: Location = None,
    time_limit: float = DEFAULT_SECONDS,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> tuple[list[Opener], bool]:
    """The best first guesses in order, or with None all; and whether it is proved that no other belongs among them.

    A ranking that the time cuts short is saved in `db`, and carries on in the next call.
    """
    check_limits(time_limit, jobs)
    if count is not None and count < 1:
        raise InputError("Ask for at least one opener.")

    from .objectives import solve
    from .problem import Problem
    from .survey import survey

    path, wanted = database_path(db), count or len(game.guesses)
    with crew_for(time_limit, jobs, scheduler) as (crew, _):
        if not game.opening and (count is None or min(count, len(game.guesses)) > _MOST_AT_ONCE):
            return survey(Problem.of(game), crew, wanted, SavedSearch(path, game, EVERY_OPENER), on_progress)
        saved = SavedSearch(path, game, BEST_OPENERS)
        run, lent = saved.runner(crew.alarm, on_progress), playable_trees(game, (), game.answers, path)
        outcome = solve(Problem.of(game), crew, game.opening, wanted, run, None, lent)
    if outcome.is_final:
        saved.drop()
    return [Opener.of(each, Figures.of_paths(each.paths, game)) for each in outcome.solutions], outcome.is_final
