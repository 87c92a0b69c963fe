"""A ledger as named records, so that a later search can carry on. An entry's *id* stands for its position and prices.

- `starts`: the tariff and turns of each.
- `fork ID`: an entry that has a fork: its fields, and each word's floor.
- `move ID GUESS`: its cost, plan, outline, two figures of the scheduler's, and the fields of each of its parts by id.

An entry's fields are its floor, plan, tried guesses with their floors, and effort.
"""

import dataclasses
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from .book import Ledger
from .claims import Verdict
from .cost import UNBOUNDED, Tariff
from .entries import Effort, Entry, Fork, Move, Outline, Reach
from .floors import Floor, GuessFloors
from .seals import Unsealed, seal, unseal

STARTS = "starts"

_effort_fields = attrgetter(*(field.name for field in dataclasses.fields(Effort)))


class Changes(NamedTuple):
    records: dict[str, bytes]
    names: set[str]  # of all that the ledger now has; any other record can go


def is_current(name: str) -> bool:
    """Whether a record is in this layout."""
    return name.partition(" ")[0] in (STARTS, "fork", "move")


@lru_cache(maxsize=64)
def _tariff_id(tariff: Tariff) -> str:
    return hashlib.sha256(repr(tuple(map(int, tariff))).encode()).hexdigest()[:8]


def _id(entry: Entry) -> str:
    return entry.position.key.hex() + _tariff_id(entry.tariff)


def _holders(ledger: Ledger) -> Iterator[tuple[str, Entry, Fork | Move]]:
    """Each fork and move, with its name."""
    waiting, seen = list(ledger.starts.values()), set()
    while waiting:
        entry = waiting.pop()
        if entry.fork and entry not in seen:
            seen.add(entry)
            yield f"fork {(name := _id(entry))}", entry, entry.fork
            for move in entry.fork.moves.values():
                yield f"move {name} {move.guess}", entry, move
                waiting += [part for part in move.parts if part.fork]


def mark_saved(ledger: Ledger) -> None:
    for _, _, holder in _holders(ledger):
        holder.is_saved = True


def changes(ledger: Ledger, key: str, saved: set[str]) -> Changes:
    """Since the records with those names were written. `key` names the search."""
    fields: dict[str, Any] = {STARTS: list(ledger.starts)}
    names = {STARTS}
    for name, entry, holder in _holders(ledger):
        names.add(name)
        if not holder.is_saved or name not in saved:
            is_fork = isinstance(holder, Fork)
            fields[name] = [_entry_fields(entry), holder.floors] if is_fork else _move_fields(entry, holder)  # type: ignore[union-attr, arg-type]
            holder.is_saved = True
    return Changes({name: seal(key, name, each, ledger.version) for name, each in fields.items()}, names)


def _entry_fields(entry: Entry) -> list[Any]:
    tried = entry.tried and [entry.tried.guesses, entry.tried.costs]
    return [entry.floor, entry.plan, tried, _effort_fields(entry.effort)]


def _move_fields(entry: Entry, move: Move) -> list[Any]:
    assert entry.fork
    parts = None if move.split is None else {_id(part): _entry_fields(part) for part in move.parts}
    return [entry.fork.costs[move.guess], move.plan, move.outline, move.spent, move.lowest_score, parts]


def restore(ledger: Ledger, key: str, records: Mapping[str, bytes]) -> int:
    """Take in every tree, and every floor that is still trusted. Return how many records are damaged or out of date."""
    return _Restoration(ledger, key, records).run()


class _Restoration:
    def __init__(self, ledger: Ledger, key: str, records: Mapping[str, bytes]) -> None:
        self._ledger, self._unusable = ledger, 0
        self._starts: Iterable[Any] = [(ledger.tariff, ledger.turns)]
        self._forks: dict[str, Unsealed] = {}
        self._moves = defaultdict[str, list[tuple[int, Unsealed]]](list)
        for name, record in records.items():
            kind, *names = name.split()
            if not (unsealed := unseal(key, name, record)):
                self._unusable += 1
            elif kind == STARTS:
                self._starts = unsealed.fields
            elif kind == "fork":
                self._forks[names[0]] = unsealed
            else:
                self._moves[names[0]].append((int(names[1]), unsealed))

    def run(self) -> int:
        for tariff, turns in self._starts:
            self._restore_fork(self._ledger.start(Tariff(*tariff), turns))
        return self._unusable

    def _trusts(self, entry: Entry, unsealed: Unsealed) -> bool:
        is_trusted = self._ledger.trusts(unsealed.version, entry.tariff)
        if is_trusted:
            self._ledger.version = min(self._ledger.version, unsealed.version)
        else:
            self._unusable += 1
        return is_trusted

    def _restore_fork(self, entry: Entry) -> None:
        name = _id(entry)
        if (unsealed := self._forks.pop(name, None)) and self._trusts(entry, unsealed):
            fields, floors = unsealed.fields
            self._restore_entry(entry, fields, is_trusted=True)
            self._ledger.fork(entry)
            take_guess_floors(self._ledger, entry, entry.tariff, floors)
        for guess, unsealed in self._moves.pop(name, ()):
            self._restore_move(entry, guess, unsealed)

    def _restore_move(self, entry: Entry, guess: int, unsealed: Unsealed) -> None:
        ledger, is_trusted = self._ledger, self._trusts(entry, unsealed)
        cost, plan, outline, spent, lowest_score, parts = unsealed.fields
        fork = ledger.fork(entry)
        if outline:
            ledger.take_outline(entry, guess, cost, Outline(*outline))
        if plan:
            ledger.take_plan(entry, np.array(plan, np.int32))
        if parts is not None:
            for part in (followed := ledger.follow(entry, guess)).parts:
                if fields := parts.get(_id(part)):
                    self._restore_entry(part, fields, is_trusted)
                self._restore_fork(part)
            ledger.add_up(entry, followed)
        if is_trusted and (move := fork.moves.get(guess)):
            move.spent, move.lowest_score = max(move.spent, spent), min(move.lowest_score, lowest_score)

    def _restore_entry(self, entry: Entry, fields: list[Any], is_trusted: bool) -> None:
        floor, plan, tried, (reach, *accounts) = fields
        ledger, key = self._ledger, entry.position.key
        if plan:
            ledger.take_plan(entry, np.array(plan, np.int32))
        if is_trusted:
            ledger.take(entry, Floor(key, entry.tariff, floor))
            if tried:
                ledger.take(entry, GuessFloors(key, entry.tariff, np.array(tried[0]), np.array(tried[1])))
            entry.effort = max(entry.effort, Effort(Reach(*reach), *accounts), key=lambda effort: effort.spent)


def take_guess_floors(ledger: Ledger, entry: Entry, tariff: Tariff, saved: list[int]) -> None:
    """Saved floors for every word. One that was not a guess of that search has none."""
    floors = np.array(saved)
    guesses = np.flatnonzero(floors < UNBOUNDED)
    ledger.take(entry, GuessFloors(entry.position.key, tariff, guesses, floors[guesses]))


def take_worst_bound(ledger: Ledger, stored: Verdict) -> None:
    """A stored strategy may know of a deadline that no tree meets."""
    if stored.worst_bound > 2:
        start = ledger.start_within(stored.worst_bound - 1)
        if start.floor < start.tariff.one_loss:
            ledger.take(start, Floor(start.position.key, start.tariff, start.tariff.one_loss))
            ledger.version = min(ledger.version, stored.version)
