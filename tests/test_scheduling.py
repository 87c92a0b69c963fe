"""What the scheduler promises beyond true claims: losses first, progress in every instalment, and work for all."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from guesstree.builder import build
from guesstree.builder.actions.running import reporter
from guesstree.builder.scheduling.batches import Swept
from guesstree.builder.scheduling.pace import Pace
from guesstree.builder.scheduling.tuning import Tuning, tuned
from guesstree.builder.tables.complete import whole_table
from guesstree.builder.workers.alarm import Alarm
from guesstree.builder.workers.crew import Crew
from guesstree.cli.searching import describe_progress
from guesstree.games import Game, Rules, load_game
from guesstree.ledger import LOSSES_ONLY
from searching import NEVER, new_search, query_for, question_of, search


class Recording(Crew):
    """Many workers, of which one runs at a time. It notes every task, and how many were out at each step."""

    def __init__(self, jobs):
        super().__init__(ThreadPoolExecutor(1), jobs)
        self.tasks, self.running = [], []

    def start(self, task):
        self.tasks.append(task.args[-1])
        return super().start(task)

    def finished(self, running):
        self.running.append(len(running))
        (first := next(iter(running))).result()
        return {first}


def test_openers_that_must_lose_are_ruled_out_by_searches_that_count_nothing_else():
    game = Game.of(load_game("english", length=4).answers[:200], rules=Rules(mode="hard", max_guesses=4))
    with tuned(Tuning(whole_answers=0)):
        running, crew = new_search(game), Recording(1)
    running.run(crew, Alarm())
    start = question_of(running).start
    batches = [task for task in crew.tasks if getattr(task, "position", None) is start.position]
    for_losses = [batch.tariff == LOSSES_ONLY for batch in batches]
    assert start.floor == start.cost >= start.tariff.one_loss
    assert for_losses[0] and for_losses == sorted(for_losses, reverse=True) and not for_losses[-1]


def test_a_tree_that_loses_nothing_is_found_and_then_bettered():
    game = load_game(mode="hard", max_guesses=5, opener="palet")
    assert search(game, seconds=0).outcome().verdict.overall.cost.foremost > 0
    with tuned(Tuning(first_work=100_000, least_work=1000)):
        assert search(game).outcome().verdict.overall[::2] == ((0, 8206, 0), True)


def test_one_opener_gives_many_workers_work():
    crew = Recording(16)
    with tuned(Tuning(first_work=3_000_000)):
        running = new_search(load_game(opener="audio"))
    running.run(crew, Alarm())
    assert running.outcome().verdict.overall[::2] == ((0, 8404, 0), True)
    assert np.mean(np.minimum(crew.running, 16)) > 0.8 * 16


def test_a_proof_carries_on_from_positions_that_have_given_way():
    """No task is long enough to prove the opener's largest group whole."""
    game = replace(Game.of(load_game().answers[::2], load_game().guesses[::3]), opener=load_game().guesses[::3][-2])
    with tuned(Tuning(first_work=1_000_000, longest_work=1_000_000)):
        results = [build(game, time_limit=0)]
        while not results[-1].optimal and len(results) < 100:
            results.append(build(game, time_limit=0.05 * len(results)))
    assert len(results) > 1 and results[-1].optimal and results[-1].score == build(game, "whole.db").score


def test_progress_shows_what_an_instalment_gains():
    reports = []
    first = build(load_game("spanish", length=4), time_limit=0)
    last = build(load_game("spanish", length=4), time_limit=2, on_progress=reports.append)
    gains = reports[-1].gains
    assert (gains.score, gains.lower_bound) == (first.score - last.score, last.lower_bound - first.lower_bound)
    assert any(gains)
    assert re.search(r"best [\d,]+.* \([-+][\d,]+\)", describe_progress(reports[-1]))


def test_progress_shows_a_rise_in_any_openers_bound():
    running, reports = search(load_game(), seconds=0), []
    start, report = question_of(running).start, reporter(running, Alarm(), reports.append)
    rivals = np.argsort(start.fork.floors)[100:103].astype(np.int32)
    query = query_for(running.problem, None, start.cost - 500)
    running.ledger.take(start, whole_table(running.problem, NEVER).refute(query, rivals)[1])
    report()
    assert reports[0].gains.openers_bounded == 3
    assert "openers with higher bounds (+3)" in describe_progress(reports[0])


def test_a_timed_sweep_is_not_put_off_by_failures_while_it_may_lower_its_goal():
    pace = Pace(Tuning())
    pace.count(Swept([], np.zeros(3), np.zeros(3), 1, 0.1))
    assert pace.hope() == 1 / 4
    pace.review(1000, 2000, 100, 200)
    assert pace.hope() == 1


def one_guess_takes(seconds):
    return Swept([], np.zeros(1), np.zeros(0), 1, seconds)


@pytest.mark.parametrize(("seconds", "goal_is_lowered"), [(2000, False), (100, True)])
def test_a_sweep_lowers_its_goal_only_if_it_would_be_late(seconds, goal_is_lowered):
    pace, left = Pace(Tuning()), 1000
    while left and pace.is_in_reach is None:
        taken = 1.2 ** ((pace.lowered_goal or 200) / 4 - 50)  # a second at the cutoff, and far less below it
        pace.count(one_guess_takes(taken))
        seconds, left = seconds - taken, left - 1
        if left:
            pace.review(left, seconds, 100, 200)
    assert seconds > 0 and (pace.lowered_goal is not None) == goal_is_lowered
    assert pace.lowered_goal is None or pace.lowered_goal > 130
