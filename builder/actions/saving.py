"""A search that is saved as it goes, so that a later call carries on."""

import logging
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ...db import Reader, key_of
from ...db.searches import EVERY_OPENER, Records, about, saved_records, stage_key
from ...games import Game
from .running import SAVE_SECONDS, SHOW_SECONDS, Progress, at_intervals, reporter

if TYPE_CHECKING:
    from ...db.writer import Writer
    from ...ledger.book import Ledger
    from ..scheduling.search import Search
    from ..workers.alarm import Alarm
    from ..workers.crew import Crew

_log = logging.getLogger(__name__)


class SavedSearch:
    """`others` are records of the same search from elsewhere."""

    def __init__(self, path: Path, game: Game, task: str, others: Sequence[Records] = ()) -> None:
        self.key = key_of(game) + task
        self._path, self._game, self._task, self._others = path, game, task, others
        self._is_described = False
        self._on_disk: set[tuple[str, str]] = set()  # by stage and name

    @cached_property
    def writer(self) -> "Writer":
        from ...db.writer import Writer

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

    def restore(self, ledger: "Ledger") -> None:
        from ...ledger import old_records, records

        unusable = old = 0
        for source in self.records, *self._others:
            for stage, named in source.items():
                current = {name: record for name, record in named.items() if records.is_current(name)}
                older = {name: record for name, record in named.items() if name not in current}
                unusable += records.restore(ledger, self.key, current)
                old += len(older)
                if older and self._task == EVERY_OPENER:
                    unusable += old_records.restore_standings(
                        ledger, self.key, older, self._game.rules.aim.has_deadline
                    )
                elif older:
                    unusable += old_records.restore_stage(ledger, stage_key(self.key, stage), stage, older)
        ledger.add_up_everything()
        self._on_disk = {(stage, name) for stage, named in self.records.items() for name in named}
        if unusable:
            _log.info("%d of its records are damaged or out of date, so that work is done again.", unusable)
        elif not old and not self._others:
            records.mark_saved(ledger)

    def save(self, ledger: "Ledger", is_finished: bool = False) -> None:
        from ...ledger.records import changes

        changed, names = changes(ledger, self.key, {name for _, name in self._on_disk})
        stages, kept = {"": changed}, {("", name) for name in names}
        if is_finished or not self._is_described:
            stages |= about(self._game, self._task, is_finished)
        self.writer.save_progress(self.key, stages, self._on_disk - kept)
        self._on_disk, self._is_described = kept, True

    def copy(self, records: Records, is_finished: bool) -> None:
        """Another database's, where there are none yet."""
        self.writer.save_progress(self.key, records | about(self._game, self._task, is_finished))

    def drop(self) -> None:
        if self.records or self._is_described:
            self.writer.drop_progress(self.key)
        self.records, self._others = {}, ()
        self._on_disk, self._is_described = set(), False

    def carry_on(
        self, search: "Search", crew: "Crew", alarm: "Alarm", on_progress: Callable[[Progress], None] | None
    ) -> None:
        """Run the search from what is saved. Unless it ends with a proof, it is saved again."""
        self.restore(search.ledger)
        report = reporter(search, alarm, on_progress)
        report_when_due = at_intervals(SHOW_SECONDS, report)
        save_when_due = at_intervals(SAVE_SECONDS, lambda: self.save(search.ledger))

        def watch() -> None:
            report_when_due()
            if search.stages.has_a_tree():
                save_when_due()

        search.run(crew, alarm, watch)
        if not search.stages.is_final():
            report()
            self.save(search.ledger)
