"""Ranking first guesses by the best tree that each allows."""

from collections.abc import Callable
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from ... import InputError
from ...db import Location, database_path, key_of
from ...db.lending import playable_trees
from ...db.rankings import MOST_OPENERS, Root, StoredRanking
from ...db.searches import BEST_OPENERS, EVERY_OPENER
from ...games import Game, Node
from .running import DEFAULT_SECONDS, SAVE_SECONDS, Progress, check_limits, crew_for
from .saving import SavedSearch

if TYPE_CHECKING:
    from ..scheduling.search import Outcome


class Opener(NamedTuple):
    """`optimal` and `lower_bound` speak of trees with this opener."""

    opener: str
    score: int
    lost: int
    mean: float
    lower_bound: int
    optimal: bool
    worst: int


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

    A ranking that the time cuts short is saved in `db`, and carries on in the next call. Its first hundred
    also answer for the start of the game, in `best_guesses`.
    """
    check_limits(time_limit, jobs)
    if count is not None and count < 1:
        raise InputError("Ask for at least one opener.")

    from ..scheduling.search import Search
    from ..tables.problem import Problem

    path = database_path(db)
    with crew_for(time_limit, jobs, scheduler) as (crew, alarm, _):
        search = Search(Problem.of(game), game.rules.max_guesses, game.opening, count or len(game.guesses))
        is_long = not game.opening and (count is None or search.stages.trees_needed < min(count, len(game.guesses)))
        saved = SavedSearch(path, game, EVERY_OPENER if is_long else BEST_OPENERS)
        search.lend(playable_trees(game, (), game.answers, path))
        saved.carry_on(search, crew, alarm, on_progress)
        outcome = search.outcome()
    if outcome.is_final and not is_long:
        saved.drop()
    elif outcome.is_final and (saved.was_found or alarm.elapsed() > SAVE_SECONDS):  # it may have taken days
        saved.save(search.ledger, is_finished=True)
    if not game.opening and len(outcome.solutions) > 1:
        _keep_for_lookups(game, outcome, saved)

    weight = sum(game.weights) if game.weights else len(game.answers)
    openers = [
        Opener(opener, outline.score, outline.lost, outline.score / weight, claim.bound, claim.optimal, outline.worst)
        for opener, _, outline, claim in outcome.solutions
    ]
    return openers, outcome.is_final


def _keep_for_lookups(game: Game, outcome: "Outcome", saved: SavedSearch) -> None:
    """As many of the first as still have their trees."""
    kept = takewhile(lambda each: each.paths, outcome.solutions[:MOST_OPENERS])
    roots = [Root.of(Node.atop(each.paths, game.rules.max_guesses, game.weight_of), each.claim) for each in kept]
    if len(roots) > 1:
        saved.writer.store_ranking(key_of(game), StoredRanking(roots, outcome.is_final))
