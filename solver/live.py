"""The builder's search, run in the middle of a game. Importing this loads Numba."""

from collections.abc import Sequence

from ..builder.scheduling.search import Search
from ..builder.scheduling.tuning import Tuning, tuned
from ..builder.tables.ordering import order_guesses
from ..builder.tables.problem import Problem
from ..builder.workers.alarm import Alarm
from ..builder.workers.crew import threads
from ..games.tree import Path
from ..ledger import Mass
from ..ledger.positions import Position
from .plays import Play, Plays
from .situations import Situation

_MOVE_WORK = 10_000_000  # a few hundredths of a second
_SKETCHED_A_SECOND = 100_000  # answers, in rough trees
_SEARCHED_ANSWERS = 128  # with more, so little work could look no further than one guess anyway


def _problem(situation: Situation, opening: Sequence[str] = ()) -> Problem:
    words, weights = situation.legal, situation.answer_weights()
    if unlisted := [word for word in opening if word not in words]:
        words = tuple(sorted([*words, *unlisted]))
    return Problem(situation.rules, words, situation.answers, weights if max(weights) > 1 else None)


def search(situation: Situation, seconds: float, jobs: int | None, opening: Sequence[str], wanted: int) -> Plays:
    """Of plays that tie, the shorter is better."""
    alarm, rules, weights = Alarm(seconds), situation.rules, situation.answer_weights()
    mass = Mass(len(weights), sum(weights), max(weights))
    tariff = rules.tariff._replace(breaks_ties=not rules.aim.has_deadline and rules.tariff.can_break_ties(mass))
    running = Search(_problem(situation, opening), situation.turns, opening, wanted, tariff, needs_every_tree=True)
    running.lend(situation.trees_with(opening))
    with threads(jobs) as crew:
        running.run(crew, alarm, is_punctual=True)
    solutions, verdict, is_final, _ = running.outcome()
    return Plays([Play(each.paths, each.claim) for each in solutions], verdict.overall, is_final)


def trees_in(situation: Situation, seconds: float) -> float:
    return seconds * _SKETCHED_A_SECOND / len(situation.answers)


def quick_tree(situation: Situation, opening: Sequence[str] = ()) -> Sequence[Path]:
    """A first tree, or a stored one that is better. The same situation always gets the same one."""
    running = Search(_problem(situation), situation.turns, opening)
    running.lend(situation.trees)
    with threads(1) as crew:
        running.run(crew, Alarm(0))
    return running.outcome().solutions[0].paths


def quick_guess(situation: Situation) -> str:
    if len(situation.answers) > _SEARCHED_ANSWERS:
        return greedy_guess(situation)
    with tuned(Tuning(first_work=_MOVE_WORK)):
        return quick_tree(situation)[0][0]


def greedy_guess(situation: Situation) -> str:
    """The guess whose groups look easiest, with no look further ahead."""
    problem = _problem(situation)
    order = order_guesses(problem, Position.of(problem.answers, situation.turns), _MOVE_WORK, Alarm().flag)
    return problem.words[int(order.guesses[0])]
