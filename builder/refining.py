"""Giving an opener a level of effort: its pieces go out as tasks, and what they find goes into the ledger."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from .. import InputError
from ..games.rules import MOST_GUESSES
from ..ledger import UNBOUNDED
from ..ledger.entries import Entry, Ledger, Move
from .pieces import Budget, Effort, Piece, Purpose, Refined, refine_all
from .problem import Problem
from .ranking import rank_guesses
from .tables import MOST_CELLS, fits
from .workers import Alarm, Crew

GROWTH = 4  # of the work, from one level of effort to the next
TOP_LEVEL = 14  # months of work; more would overflow
LOSS_BOOST = 16  # saving a lost game is the largest gain there is

_NO_LEVEL = Effort().level
_SKETCH_CELLS = 1 << 20
_RANKING_WORK = 30_000_000

_Bundle = tuple[Move | None, list[Entry]]


class Refiner:
    def __init__(self, problem: Problem, ledger: Ledger, crew: Crew, first_work: int) -> None:
        self._problem, self._ledger, self._crew, self._first_work = problem, ledger, crew, first_work

    def work_at(self, level: int) -> int:
        """For one opener."""
        return int(self._first_work * GROWTH**level)

    def refine(self, openers: Iterable[int | None], level: int, must_finish: bool = False) -> int:
        """Give each open piece its share of the work, and return the work done. None stands for the whole game.

        If it `must_finish`, nothing can stop it, so it is kept short.
        """
        work_an_answer = self.work_at(level) / len(self._problem.root.answers)
        budget = self._budget(Purpose.REFINE, work_an_answer, 1 if must_finish else LOSS_BOOST)
        return self._spend(list(openers), level, budget, Alarm() if must_finish else self._crew.alarm)

    def rescue(self, openers: Iterable[int], work: int) -> int:
        """Look hard for a way to win every game, with that much work for each piece that loses some."""
        return self._spend(list(openers), _NO_LEVEL, self._budget(Purpose.RESCUE, work), self._crew.alarm)

    def sketch(self, openers: Iterable[int | None]) -> None:
        """Give each a tree, with as little work as can be. Nothing can stop it."""
        self._spend(list(openers), _NO_LEVEL, self._budget(Purpose.SKETCH, 0), Alarm())

    def _budget(self, purpose: Purpose, work: float, loss_boost: int = 1) -> Budget:
        cells = max(MOST_CELLS // max(self._crew.jobs, 2), MOST_CELLS // 8)
        return Budget(purpose, work, cells, self._ledger.ceiling, loss_boost)

    def _spend(self, openers: list[int | None], level: int, budget: Budget, alarm: Alarm) -> int:
        ledger, size, is_rescue = self._ledger, len(self._problem.root.answers), budget.purpose is Purpose.RESCUE

        def tasks() -> Iterator[tuple[_Bundle, Callable[[], list[Refined]]]]:
            for opener in openers:
                if (known := ledger.moves.get(-1 if opener is None else opener)) and ledger.is_proved(known):
                    continue
                move = None if opener is None else ledger.follow(opener)
                entries = self._pieces_of(move, budget) if move else [ledger.root]
                answers_each = size // (8 * self._crew.jobs << max(level, 0))
                for bundle in _losing(entries) if is_rescue else _bundles(entries, level, answers_each):
                    yield (move, bundle), partial(refine_all, self._problem, alarm, list(map(Piece.of, bundle)), budget)

        total = 0
        for (move, bundle), refined in self._crew.run(tasks(), alarm):
            for entry, (_, effort, work) in zip(bundle, refined, strict=False):
                entry.notes = (
                    effort if alarm.flag[0] or level in (_NO_LEVEL, TOP_LEVEL) else effort._replace(level=level)
                )
                total += work
            ledger.record(move, zip(bundle, (each.finding for each in refined), strict=False))
        for opener in () if alarm.flag[0] else openers:
            if opener is not None:
                move = ledger.moves[opener]
                move.notes += [ledger.tariff.pack(move.cost)] * (level + 1 - len(move.notes))
                if is_rescue:
                    move.notes[-1] = min(move.notes[-1], ledger.tariff.pack(move.cost))
                ledger.changed.add(opener)
        ledger.forget_poor_trees(keep=openers)
        self._crew.count_work(total)
        return total

    def _pieces_of(self, move: Move, budget: Budget) -> list[Entry]:
        """A part that is too large for a table takes the guess that looks best, and so has parts of its own.

        A sketch allows only small tables. A later, fuller search takes such a part whole.
        """
        pieces, is_sketch = [], budget.purpose is Purpose.SKETCH
        for part in move.parts or ():
            size = len(part.subgame.answers)
            if is_sketch and part.known.cost < UNBOUNDED:
                continue
            if self._ledger.is_fixed(part.subgame) and part.move:
                pieces += self._pieces_of(part.move, budget)
            elif fits(self._problem, size, size, _SKETCH_CELLS if is_sketch else MOST_CELLS // 4):
                pieces.append(part)
            elif len(part.subgame.played) > MOST_GUESSES:
                raise InputError(
                    f"The words share too few letters: {MOST_GUESSES} guesses still leave thousands of them."
                )
            else:
                work = _SKETCH_CELLS if is_sketch else _RANKING_WORK
                guess = (
                    part.move.guess
                    if part.move
                    else rank_guesses(self._problem, part.subgame, work, is_sketch).order[0]
                )
                pieces += self._pieces_of(self._ledger.follow(int(guess), part), budget)
        return pieces


def _losing(entries: list[Entry]) -> list[list[Entry]]:
    """One bundle, with the piece that is likeliest to end it first."""
    losing = sorted((entry for entry in entries if entry.known.cost.lost), key=lambda entry: -entry.known.cost.lost)
    return [losing] if losing else []


def _bundles(entries: list[Entry], level: int, answers_each: int) -> Iterator[list[Entry]]:
    """The open entries that have not had that level of effort, bundled so that no task is tiny."""
    bundle, answers = [], 0
    for entry in entries:
        if entry.known.cost == UNBOUNDED or (not entry.is_proved and Effort(*entry.notes).level < level):
            bundle.append(entry)
            answers += len(entry.subgame.answers)
            if answers >= answers_each:
                yield bundle
                bundle, answers = [], 0
    if bundle:
        yield bundle
