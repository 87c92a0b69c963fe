"""A ledger as named records, so that a later search can carry on. Costs are packed.

- `summary`: notes, then the openers' floors and score floors.
- `root`: the root entry.
- An opener: a move, which is its guess, cost, plan, notes and parts.
- An entry: its floor, cost, plan, guess floors, notes and move.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .entries import Entry, Finding, Ledger, Move
from .floors import Floor, GuessFloors
from .plans import Array
from .seals import ROOT, SUMMARY, seal, unseal


def unsaved_records(ledger: Ledger, key: str) -> dict[str, bytes]:
    """What has changed since the last call. `key` names the game."""
    fields = {str(opener): _move_fields(ledger, ledger.moves[opener]) for opener in ledger.changed}
    fields |= {SUMMARY: [ledger.notes, ledger.floors, ledger.score_floors], ROOT: _entry_fields(ledger, ledger.root)}
    ledger.changed.clear()
    return {name: seal(key, name, each, ledger.version) for name, each in fields.items()}


def _move_fields(ledger: Ledger, move: Move) -> list[Any]:
    parts = [_entry_fields(ledger, part) for part in move.parts or ()]
    return [move.guess, ledger.tariff.pack(move.cost), move.plan, move.notes, parts]


def _entry_fields(ledger: Ledger, entry: Entry) -> list[Any]:
    floor, cost, plan, guess_floors = entry.known
    move = entry.move and _move_fields(ledger, entry.move)
    tried = guess_floors and [guess_floors.guesses, guess_floors.packed]
    return [ledger.tariff.pack(floor), ledger.tariff.pack(cost), plan, tried, entry.notes, move]


def restore(ledger: Ledger, key: str, records: Mapping[str, bytes]) -> int:
    """Take in every tree, and every floor that is still trusted. Return how many records are damaged or out of date."""
    unusable = 0
    for name, record in records.items():
        unsealed = unseal(key, name, record)
        trusted = unsealed is not None and ledger.trusts(unsealed.version)
        unusable += not trusted
        if unsealed is None:
            continue
        if trusted:
            ledger.version = min(ledger.version, unsealed.version)
        if name == ROOT:
            if not ledger.opening:  # a search of the whole game knows nothing of one
                _restore_entry(ledger, ledger.root, unsealed.fields, trusted)
                ledger.record(None, ())
        elif name != SUMMARY:
            _restore_opener(ledger, unsealed.fields, trusted)
        elif trusted:
            ledger.notes, floors, score_floors = unsealed.fields
            everyone = np.arange(ledger.setting.words)
            ledger.record_floors(GuessFloors(everyone, np.array(floors), ledger.tariff))
            ledger.record_floors(GuessFloors(everyone, np.array(score_floors), ledger.tariff.score_only))
    if not unusable:
        ledger.changed.clear()
    return unusable


def _restore_opener(ledger: Ledger, fields: list[Any], trusted: bool) -> None:
    guess, cost, plan, notes, parts = fields
    if plan is not None:
        ledger.record_tree(ledger.tariff.unpack(cost), np.array(plan, np.int32))
    if parts:
        _restore_parts(ledger, move := ledger.follow(guess), parts, trusted)
        ledger.record(move, ())
    ledger.moves.setdefault(guess, Move(guess)).notes = notes if trusted else []


def _restore_parts(ledger: Ledger, move: Move, parts: list[Any], trusted: bool) -> None:
    for part, fields in zip(move.parts or (), parts, strict=True):
        _restore_entry(ledger, part, fields, trusted)


def _restore_entry(ledger: Ledger, entry: Entry, fields: list[Any], trusted: bool) -> None:
    floor, cost, plan, tried, notes, move = fields
    if move:
        _restore_parts(ledger, ledger.follow(move[0], entry), move[4], trusted)
    tree: Array | None = None if plan is None else np.array(plan, np.int32)
    entry.take(Finding(None, ledger.tariff.unpack(cost), tree))
    if trusted:
        entry.notes = tuple(notes)
        tried = tried and GuessFloors(np.array(tried[0], np.int32), np.array(tried[1], np.int64), ledger.tariff)
        entry.take(Finding(Floor(ledger.tariff.unpack(floor)), guess_floors=tried))
