"""A ledger as named records, so that a later search can carry on. Costs are packed.

- `summary`: notes, then the openers' floors and score floors.
- `root`: the root entry.
- An opener: a move, which is its guess, cost, plan, notes and parts.
- An entry: its floor, cost, plan, guess floors, notes and move.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .entries import Entry, Finding, GuessFloors, Ledger, Move
from .plans import Array
from .seals import ROOT, SUMMARY, seal, unseal


def unsaved_records(ledger: Ledger, key: str) -> dict[str, bytes]:
    """What has changed since the last call. `key` names the game."""
    fields = {str(opener): _move_fields(ledger, ledger.moves[opener]) for opener in ledger.changed}
    fields |= {SUMMARY: [ledger.notes, ledger.floors, ledger.score_floors], ROOT: _entry_fields(ledger, ledger.root)}
    ledger.changed.clear()
    return {name: seal(key, name, each) for name, each in fields.items()}


def _move_fields(ledger: Ledger, move: Move) -> list[Any]:
    parts = [_entry_fields(ledger, part) for part in move.parts or ()]
    return [move.guess, ledger.tariff.pack(move.cost), move.plan, move.notes, parts]


def _entry_fields(ledger: Ledger, entry: Entry) -> list[Any]:
    floor, cost, plan, guess_floors = entry.known
    move = entry.move and _move_fields(ledger, entry.move)
    return [ledger.tariff.pack(floor), ledger.tariff.pack(cost), plan, guess_floors, entry.notes, move]


def restore(ledger: Ledger, key: str, records: Mapping[str, bytes]) -> int:
    """Take in every record that can be used, and return how many cannot."""
    unusable = 0
    for name, record in records.items():
        if (fields := unseal(key, name, record)) is None:
            unusable += 1
        elif name == SUMMARY:
            ledger.notes, everyone = fields[0], np.arange(ledger.setting.words)
            ledger.record_floors(everyone, np.array(fields[1]), ledger.tariff)
            ledger.record_floors(everyone, np.array(fields[2]), ledger.tariff.score_only)
        elif name == ROOT:
            _restore_entry(ledger, ledger.root, fields)
            ledger.record(None, ())
        else:
            guess, cost, plan, notes, parts = fields
            if plan is not None:
                ledger.record_tree(ledger.tariff.unpack(cost), np.array(plan, np.int32))
            if parts:
                _restore_parts(ledger, move := ledger.follow(guess), parts)
                ledger.record(move, ())
            ledger.moves.setdefault(guess, Move(guess)).notes = notes
    ledger.changed.clear()
    return unusable


def _restore_parts(ledger: Ledger, move: Move, parts: list[Any]) -> None:
    for part, fields in zip(move.parts or (), parts, strict=True):
        _restore_entry(ledger, part, fields)


def _restore_entry(ledger: Ledger, entry: Entry, fields: list[Any]) -> None:
    floor, cost, plan, guess_floors, notes, move = fields
    entry.notes = tuple(notes)
    if move:
        _restore_parts(ledger, ledger.follow(move[0], entry), move[4])
    tried = guess_floors and GuessFloors(np.array(guess_floors[0], np.int32), np.array(guess_floors[1], np.int64))
    tree: Array | None = None if plan is None else np.array(plan, np.int32)
    entry.take(Finding(ledger.tariff.unpack(floor), ledger.tariff.unpack(cost), tree, tried))
