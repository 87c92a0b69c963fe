"""A search that is saved as it goes, so that a later call carries on."""

import logging
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..db import Reader, key_of
from ..db.searches import Records, about, saved_records, stage_key
from ..games import Game
from .running import SAVE_SECONDS, SHOW_SECONDS, Progress, at_intervals

if TYPE_CHECKING:
    from ..db.writer import Writer
    from .objectives import Runner
    from .searches import Search
    from .workers import Alarm

_log = logging.getLogger(__name__)


class SavedSearch:
    """`others` are records of the same search from elsewhere."""

    def __init__(self, path: Path, game: Game, task: str, others: Sequence[Records] = ()) -> None:
        self.key, self._path, self.game, self._task, self._others = key_of(game) + task, path, game, task, others
        self._is_described = False

    @cached_property
    def writer(self) -> "Writer":
        from ..db.writer import Writer

        return Writer(self._path)

    @cached_property
    def records(self) -> Records:
        with Reader.open(self._path) as reader:
            records = saved_records(reader, self.key)
        if records and not self._others:
            _log.info("Carrying on from an earlier search.")
        return records

    @property
    def was_found(self) -> bool:
        return bool(self.records or self._others)

    def save(self, records: Records, is_finished: bool = False) -> None:
        if is_finished or not self._is_described:
            records = records | about(self.game, self._task, is_finished)
        self.writer.save_progress(self.key, records)
        self._is_described = True

    def drop(self) -> None:
        if self.records or self._is_described:
            self.writer.drop_progress(self.key)
        self.records, self._others, self._is_described = {}, (), False

    def runner(self, alarm: "Alarm", on_progress: Callable[[Progress], None] | None) -> "Runner":
        from ..ledger.records import restore, unsaved_records

        def run(search: "Search", stage: str) -> None:
            ledger, key = search.ledger, stage_key(self.key, stage)

            def save() -> None:
                if ledger.leaders and not ledger.is_final():
                    self.save({stage: unsaved_records(ledger, key)})

            def report() -> None:
                if on_progress and ledger.leaders:
                    (cost, bound, *_), _, left, *_ = ledger.verdict()
                    seconds, deadline = (alarm.elapsed(), search.scheduler.seconds_to_a_proof()), search.problem.turns
                    on_progress(Progress(cost.score, cost.lost, bound, left, *seconds, deadline if stage else None))

            if unusable := sum(restore(ledger, key, each.get(stage, {})) for each in (self.records, *self._others)):
                _log.info("%d of its records are damaged or out of date, so that work is done again.", unusable)
            ledger.changed.update(ledger.moves if self._others else ())
            search.run(at_intervals(SHOW_SECONDS, report), at_intervals(SAVE_SECONDS, save))
            save()

        return run
