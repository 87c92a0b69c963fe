"""The questions that each objective puts to the ledger, and what their answers come to. No bound is kept here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...jit.pointers import Array
from ...ledger import UNBOUNDED, Claim, Verdict
from ...ledger.book import Ledger
from ...ledger.entries import Entry, Move
from ...ledger.plans import depths
from ...ledger.positions import Position
from ...ledger.questions import Question, WorstCases, part_claims


class Stage(NamedTuple):
    """A question, and how it is to be worked on."""

    question: Question
    rank: int = 1  # among the stages, which gives its stake
    trees_needed: int = 0  # whatever the time limit
    is_for_a_bound: bool = False  # it wants floors alone, and only as high as the time allows


class Leader(NamedTuple):
    start: Entry
    move: Move
    claim: Claim  # among the trees with its opener


class Stages:
    """For the `wanted` best openers, of which `trees_needed` must have trees."""

    def __init__(self, ledger: Ledger, wanted: int, trees_needed: int) -> None:
        self._ledger, self._wanted, self.trees_needed = ledger, wanted, trees_needed
        self._lent: Sequence[Array] = ()
        self._question = Question(ledger, ledger.start(ledger.tariff, ledger.turns), wanted)

    def lend(self, plans: Sequence[Array]) -> None:
        """Trees from elsewhere. They are taken in once the search has one of its own, which they could put off."""
        self._lent = plans

    def open(self) -> list[Stage]:
        """Those that need work. With none, the answer is final."""
        if self._lent and self._question.trees():
            for plan in self._lent:
                self._ledger.take_plan(self._question.start, plan)
            self._lent = ()
        return [] if self._question.is_settled() else [Stage(self._question, 1, self.trees_needed)]

    def has_a_tree(self) -> bool:
        return self._question.start.cost < UNBOUNDED

    def verdict(self) -> Verdict:
        return self._question.verdict()

    def leaders(self) -> list[Leader]:
        question = self._question
        return [Leader(question.start, move, question.opener_claim(move.guess)) for move in question.leaders()]

    def is_final(self) -> bool:
        return self._question.is_settled()

    def part_claims(self) -> list[tuple[Position, Claim]]:
        return list(part_claims(self.leaders()[0].move))


class WinsStages(Stages):
    """Until the number of lost games is settled, only floors on the score alone bound the best tree's score."""

    def open(self) -> list[Stage]:
        stages, ledger, start = super().open(), self._ledger, self._question.start
        tariff, is_swept = start.tariff, start.effort.is_shared and not ledger.opening
        is_losing = self.has_a_tree() and tariff.losses(start.floor) < tariff.losses(start.cost)
        if stages and is_swept and is_losing and self._wanted == 1:
            by_score = Question(
                ledger, ledger.start(tariff.score_only, ledger.turns), 1, tariff.unpack(start.cost).score
            )
            if not by_score.is_settled():
                stages.append(Stage(by_score, rank=8, is_for_a_bound=True))
        return stages


class WorstStages(Stages):
    """Each deadline is a start of its own, where a game that misses it is lost.

    A leader's deadline is searched for its score, and the one before for any tree that meets it. The earliest that is
    not ruled out is searched too, for the bound.
    """

    def __init__(self, ledger: Ledger, wanted: int, trees_needed: int) -> None:
        super().__init__(ledger, wanted, trees_needed)
        self._question = self._question._replace(wanted=trees_needed)  # this supplies the first trees
        self._shared: dict[Entry, Array] = {}  # for each start, the openers whose trees have gone to the others

    def open(self) -> list[Stage]:
        self._share_new_trees()
        cases = WorstCases.of(self._ledger)
        leaders = cases.leaders(self._wanted)
        if leaders and self._lent:
            for plan in self._lent:
                self._share(plan)
            self._lent = ()
            return self.open()
        if len(leaders) < self.trees_needed:
            return [Stage(self._question, 1, self.trees_needed)]
        met = np.unique(cases.worst[leaders]).tolist()
        deadlines = [deadline - step for deadline in met for step in (1, 0)]
        if len(leaders) < self._wanted:  # the other openers need longer
            later = met[-1] + 1
            while self._within(later).is_settled():
                later += 1
            deadlines.append(later)
        bound = int(cases.bound.min())
        questions = [self._within(each) for each in dict.fromkeys([*deadlines, bound]) if each >= bound]
        unsettled = [question for question in questions if not question.is_settled()]
        return [Stage(question, rank) for rank, question in enumerate(unsettled, 1)]

    def _within(self, deadline: int) -> Question:
        start = self._ledger.start_within(deadline)
        return Question(self._ledger, start, self._wanted, start.tariff.one_loss)

    def _share_new_trees(self) -> None:
        for start in list(self._ledger.starts.values()):
            fork = self._ledger.fork(start)
            is_shared = self._shared.setdefault(start, np.zeros(len(fork.costs), bool))
            for opener in np.flatnonzero((fork.costs < start.tariff.one_loss) & ~is_shared).tolist():
                is_shared[opener] = True
                if fork.moves[opener].outline is None:
                    self._share(start.plan_of(fork.moves[opener]))

    def _share(self, plan: Array) -> None:
        """With the start for its own worst case."""
        self._ledger.take_plan(self._ledger.start_within(int(depths(plan).max())), plan)

    def _cases(self) -> WorstCases:
        self._share_new_trees()
        return WorstCases.of(self._ledger)

    def has_a_tree(self) -> bool:
        return bool(self._cases().leaders(1))

    def verdict(self) -> Verdict:
        return self._cases().verdict()

    def leaders(self) -> list[Leader]:
        self._shared.clear()  # a tree may have become shorter as its score fell
        cases = self._cases()
        questions = {opener: cases.within(opener) for opener in cases.leaders(self._wanted)}
        return [Leader(it.start, it.fork.moves[opener], cases.opener_claim(opener)) for opener, it in questions.items()]

    def is_final(self) -> bool:
        cases = self._cases()
        leaders = cases.leaders(self._wanted)
        return len(leaders) == self._wanted and cases.are_the_best(leaders)


STAGES: dict[str, type[Stages]] = {"wins": WinsStages, "score": Stages, "worst": WorstStages}
