"""What a daily player keeps from day to day, in two plain files."""

import json
import logging
from collections.abc import Collection, Iterable
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .. import InputError
from ..dictionaries import read_text
from ..dictionaries.lists import load_history
from ..games import Game
from ..outputs import replacing

_log = logging.getLogger(__name__)
_HEADING = "# Past answers, one a line, with or without a date. You may edit or replace this file.\n"


class Habits(NamedTuple):
    mode: str = "easy"
    opener: str | None = None


class Diary:
    def __init__(self, folder: Path) -> None:
        self._habits = folder / "daily.json"
        self.history = folder / "past.txt"

    def habits(self) -> Habits:
        if not self._habits.exists():
            return Habits()
        try:
            return Habits(**json.loads(read_text(self._habits)))
        except (ValueError, TypeError):
            raise InputError(f"Cannot read the saved mode and opener. Mend or delete {self._habits}.") from None

    def save_habits(self, habits: Habits) -> None:
        _write(self._habits, json.dumps(habits._asdict(), ensure_ascii=False) + "\n")

    def answers(self, game: Game) -> set[str]:
        return _answers_in(self.history, game) if self.history.exists() else set()

    def keep(self, game: Game, answer: str, day: date) -> None:
        line = f"{day.isoformat()} {answer}"
        if not self.history.exists() or line not in read_text(self.history).splitlines():
            self._add(game, [line], game.allowed.intersection([answer]))

    def take_in(self, game: Game, file: Path) -> int:
        """The answers of another record that are new here, and how many those are."""
        new = _answers_in(file, game) - self.answers(game)
        if new:
            self._add(game, sorted(new), new)
        return len(new)

    def _add(self, game: Game, lines: Iterable[str], new: Collection[str]) -> None:
        """The player may have put a table or JSON in its place, where a plain line would be misread."""
        known, added = self.answers(game), "".join(f"{line}\n" for line in lines)
        text = read_text(self.history) if self.history.exists() else _HEADING
        longer = text + added if text.endswith("\n") else f"{text}\n{added}"
        if not self._reads_as(longer, game, known.union(new)):
            copies = (self.history.with_name(f"past-{number}.txt") for number in count(1))
            copy = next(each for each in copies if not each.exists())
            copy.write_bytes(self.history.read_bytes())
            _log.info("%s is now a plain list, which can be added to. Its earlier form is in %s.", self.history, copy)
            longer = _HEADING + "".join(f"{word}\n" for word in sorted(known)) + added
        _write(self.history, longer)

    def _reads_as(self, text: str, game: Game, answers: set[str]) -> bool:
        with TemporaryDirectory() as scratch:
            trial = Path(scratch, self.history.name)
            trial.write_text(text, "utf-8")
            try:
                return _answers_in(trial, game) == answers
            except InputError:
                return False


def _answers_in(file: Path, game: Game) -> set[str]:
    return load_history(file, None, game.spelling, game.allowed)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, ()) as stream:
        stream.write(text.encode())
