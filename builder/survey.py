"""Ranking very many openers: each is a search of its own, and only its figures are kept."""

import heapq
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ..games import Figures
from ..ledger import UNBOUNDED, Cost
from ..ledger.records import restore, unsaved_records
from .objectives import solve
from .openers import Opener
from .problem import Problem
from .ranking import rank_guesses
from .running import SAVE_SECONDS, SHOW_SECONDS, Progress, at_intervals
from .saving import SavedSearch
from .scheduler import FIRST_WORK
from .searches import Search
from .standings import Standing, read_standings, sealed
from .sweep import can_refute, refute
from .tables import ANY_WORK
from .workers import ALONE, Alarm, Crew

_FRESH_CUTOFF = 64  # openers between looks at it; an old one is only higher


def survey(
    problem: Problem, crew: Crew, wanted: int, saved: SavedSearch, on_progress: Callable[[Progress], None] | None
) -> tuple[list[Opener], bool]:
    """The most promising openers go first. The figures stay saved, since they may have taken days."""
    standings, unsaved = read_standings(saved.key, saved.game, saved.records), dict[int, Standing]()

    def best() -> list[Standing]:
        return heapq.nsmallest(wanted, (each for each in standings.values() if each.figures), key=Standing.order)

    def cutoff() -> Cost:
        is_full = wanted < min(len(problem.words), len(standings) + 1) and len(leaders := best()) == wanted
        return leaders[-1].cost if is_full else UNBOUNDED

    def still_open() -> list[int]:
        goal = cutoff()
        return [opener for opener in order if standings.get(opener, Standing()).is_open(goal)]

    def tasks() -> Iterator[tuple[int, Callable[[], Standing]]]:
        goal = cutoff()
        for number, opener in enumerate(still_open()):
            goal = goal if number % _FRESH_CUTOFF else cutoff()
            yield opener, partial(settle, problem, crew.alarm, opener, standings.get(opener, Standing()), goal)

    def save() -> None:
        if unsaved:
            saved.save(sealed(saved.key, unsaved))
            unsaved.clear()

    def report() -> None:
        if on_progress and (leaders := best()):
            on_progress(Progress(leaders[0].cost.score, 0, 0, len(still_open()), crew.alarm.elapsed()))

    order: list[int] = rank_guesses(problem, problem.root, FIRST_WORK // 4).order.tolist()
    if not best():  # whatever the time limit, there is something to show
        standings[order[0]] = unsaved[order[0]] = settle(problem, Alarm(0), order[0], Standing(), UNBOUNDED)
    crew.watchers += at_intervals(SHOW_SECONDS, report), at_intervals(SAVE_SECONDS, save)
    for opener, standing in crew.run(tasks()):
        standings[opener] = unsaved[opener] = standing
    is_final = not still_open()
    if not is_final or (unsaved and saved.records) or crew.alarm.elapsed() > SAVE_SECONDS:
        saved.save(sealed(saved.key, unsaved), is_final)
    return [each.figures for each in best() if each.figures], is_final


def settle(problem: Problem, alarm: Alarm, opener: int, known: Standing, cutoff: Cost) -> Standing:
    """A task: prove the opener's best tree, or that it costs `cutoff` at least."""
    if alarm.flag[0]:
        return known
    if cutoff < known.cost and can_refute(problem) and problem.rules.objective != "worst":
        refuted = refute(problem, alarm, np.array([opener], np.int32), cutoff, ANY_WORK)
        if not refuted or not len(refuted.floors.guesses):
            return known
        if refuted.found.plan is None:
            return known._replace(floor=max(known.floor, problem.tariff.unpack(int(refuted.floors.packed[0]))))
    records = {}

    def run(search: Search, stage: str) -> None:
        restore(search.ledger, stage, known.records.get(stage, {}))
        search.run()
        if not search.ledger.is_final() or problem.rules.objective == "worst":
            search.ledger.changed.update(search.ledger.moves)
            records[stage] = unsaved_records(search.ledger, stage)

    (solution,), verdict, *_ = solve(problem, Crew(ALONE, alarm), [problem.words[opener]], 1, run)
    paths, claim = solution.paths, solution.claim
    weights = problem.weights_of([path[-1] for path in paths])
    figures = Opener.of(solution, Figures.of(map(len, paths), problem.rules, weights))
    version = min(known.version, verdict.version)
    return Standing(max(known.floor, claim.floor), claim.cost, figures, {} if claim.optimal else records, version)
