"""Simulate many workers on few cores: each task takes as long as its work count says.

    python benchmarks/workers.py WORDS LENGTH [--mode hard] [--opener WORD] [--work N] JOBS...

WORDS is a COSC343 dictionary. The search runs to its proof, or until it has done so many billion units of work.
"""

import heapq
import itertools
import math
from concurrent.futures import ThreadPoolExecutor

import click
from guesstree.builder.scheduling.batches import Swept
from guesstree.builder.scheduling.search import Search
from guesstree.builder.tables.feedback import WORK_A_PAIR
from guesstree.builder.tables.ordering import Order
from guesstree.builder.tables.problem import Problem
from guesstree.builder.workers.alarm import Alarm
from guesstree.builder.workers.crew import Crew
from guesstree.games import load_game
from measuring import print_row


def work_of(task, result):
    if result is None:  # it was stopped
        return 0
    if isinstance(result, Swept):
        return result.work
    if isinstance(result, Order):
        return WORK_A_PAIR * result.pairs
    attempts = task.args[-1]
    return sum(done.reach.work - attempt.reach.work for attempt, done in zip(attempts, result, strict=False))


class Simulated(Crew):
    """Each worker is a thread with a memo of its own. Results are held back until their simulated time."""

    def __init__(self, jobs):
        self.jobs, self.now, self.work = jobs, 0, 0
        self._idle = [ThreadPoolExecutor(1) for _ in range(jobs)]
        self._waiting, self._ends, self._numbers = [], [], itertools.count()

    def start(self, task):
        self._waiting.append((task, held := Held()))
        return held

    def finished(self, running):
        begun = []
        while self._waiting and self._idle:
            (task, held), worker = self._waiting.pop(0), self._idle.pop(0)
            held.future = worker.submit(task)
            begun.append((task, held, worker))
        for task, held, worker in begun:
            work = work_of(task, held.result())
            heapq.heappush(self._ends, (self.now + work, next(self._numbers), held, worker))
            self.work += work
        self.now, _, held, worker = heapq.heappop(self._ends)
        self._idle.append(worker)
        return {held}


class Held:
    def result(self):
        return self.future.result()

    def cancel(self):
        pass


def simulate(game, jobs, most_work):
    crew, alarm = Simulated(jobs), Alarm()
    search, last = Search(Problem.of(game), game.rules.max_guesses, game.opening), []

    def watch():
        if not last and (crew.work >= most_work or search.stages.is_final()):
            last.extend([crew.now, crew.work - sum(end - crew.now for end, *_ in crew._ends)])
            alarm.ring()

    search.run(crew, alarm, watch)
    (elapsed, work), verdict = last, search.stages.verdict()
    result = "proved" if verdict.overall.optimal else f"{verdict.openers_left:,} openers left"
    print_row(jobs, f"{work / 1e9:.1f}", f"{work / (jobs * elapsed):.0%}", f"{verdict.overall.cost.score:,}", result)


@click.command()
@click.argument("words")
@click.argument("length", type=int)
@click.argument("jobs", type=int, nargs=-1)
@click.option("--mode", default="easy")
@click.option("--opener")
@click.option("--work", default=math.inf, help="In billions of units.")
def main(words, length, jobs, mode, opener, work):
    print_row("Workers", "Work", "Busy", "Score", "Result")
    for count in jobs:
        simulate(load_game(words, length=length, cosc343=True, mode=mode, opener=opener), count, work * 1e9)


if __name__ == "__main__":
    main()
