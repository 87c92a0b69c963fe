"""The builder's search, run in the middle of a game. Importing this loads Numba."""

from collections.abc import Sequence

from ..builder.objectives import solve
from ..builder.problem import Problem
from ..builder.ranking import rank_guesses
from ..builder.searches import Outcome, Search
from ..builder.workers import Alarm, Crew, threads
from ..games.tree import Path
from ..ledger import Mass
from .situations import Situation

_MOVE_WORK = 10_000_000  # a few hundredths of a second
_SEARCHED_ANSWERS = 128  # with more, so little work could look no further than one guess anyway


def _problem(situation: Situation, opening: Sequence[str] = (), breaks_ties: bool = False) -> Problem:
    rules, answers, words, turns = situation[:4]
    if unlisted := [word for word in opening if word not in words]:
        words = tuple(sorted([*words, *unlisted]))
    weights = situation.answer_weights()
    breaks_ties = breaks_ties and rules.tariff.can_break_ties(Mass(len(weights), sum(weights), max(weights)))
    tariff = rules.tariff._replace(breaks_ties=breaks_ties)
    return Problem(rules, words, answers, turns, tariff, weights if max(weights) > 1 else None)


def search(
    situation: Situation, seconds: float, jobs: int | None = None, opening: Sequence[str] = (), wanted: int = 1
) -> Outcome:
    """For the `wanted` best moves, or the best tree with that opening. Of plays that tie, the shorter is better."""
    with threads(jobs) as workers:
        problem = _problem(situation, opening, breaks_ties=situation.rules.objective != "worst")
        lent = [paths for paths in situation.trees if _keeps_to(paths, opening)]
        return solve(problem, Crew(workers, Alarm(seconds)), opening, wanted, _punctually, None, lent)


def _keeps_to(paths: Sequence[Path], opening: Sequence[str]) -> bool:
    return all(played == fixed for path in paths for played, fixed in zip(path, opening, strict=False))


def _punctually(stage: Search, _name: str) -> None:
    stage.run(punctual=True)


def quick_guess(situation: Situation) -> str:
    """A good move, from a fixed amount of work, so that the same situation always gets the same one."""
    if len(situation.answers) > _SEARCHED_ANSWERS:
        return greedy_guess(situation)
    with threads(1) as workers:
        running = Search(_problem(situation), Crew(workers, Alarm(0)), first_work=_MOVE_WORK)
        running.run()
    return running.problem.words[running.ledger.leaders[0].guess]


def quick_tree(situation: Situation, opening: Sequence[str]) -> Sequence[Path]:
    """From a fixed amount of work, and no worse than the situation's stored trees."""
    with threads(1) as workers:
        crew = Crew(workers, Alarm(0))
        return solve(_problem(situation), crew, opening, 1, _patiently, None, situation.trees).solutions[0].paths


def _patiently(stage: Search, _name: str) -> None:
    stage.run()


def greedy_guess(situation: Situation) -> str:
    """The guess whose groups look easiest, with no look further ahead."""
    problem = _problem(situation)
    return problem.words[int(rank_guesses(problem, problem.root, _MOVE_WORK).order[0])]
