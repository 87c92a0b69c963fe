"""Taking in a search that release 0.2.0 saved. Those of 0.1.0 are first put in this layout, by `db.old_progress`.

It had a set of records for each *stage*, and their costs were packed by the stage's tariff:

- `summary`: notes, then each word's floor as an opener, and its floor on the score alone.
- `root`: an entry for the whole game.
- An opener's index: a move, which is its guess, cost, plan, notes and an entry for each group.
- An entry: its floor, cost, plan, tried guesses with their floors, notes and move.

A ranking of every opener had instead a *standing* under each opener's index: its floor, cost, figures, and the stages
of its own search.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .book import Ledger
from .cost import LOSSES_ONLY, Cost, Tariff
from .entries import Entry, Outline
from .floors import Floor, GuessFloors
from .records import take_guess_floors
from .seals import ROOT, SUMMARY, unseal


def restore_stage(ledger: Ledger, key: str, stage: str, records: Mapping[str, bytes]) -> int:
    """Take in every tree, and every floor that is still trusted. Return how many records are damaged or out of date."""
    if "within" in stage:
        start = ledger.start_within(int(stage.split()[-1]))
        tariff = start.tariff if stage.startswith("best") else LOSSES_ONLY
    else:
        start, tariff = ledger.start(ledger.tariff, ledger.turns), ledger.tariff
    unusable = 0
    for name, record in records.items():
        unsealed = unseal(key, name, record)
        is_trusted = unsealed is not None and ledger.trusts(unsealed.version, tariff)
        unusable += not is_trusted
        if unsealed is None:
            continue
        if is_trusted:
            ledger.version = min(ledger.version, unsealed.version)
        proved_by = tariff if is_trusted else None
        if name == ROOT:
            if not ledger.opening:  # a search of the whole game knew nothing of one
                _restore_entry(ledger, start, unsealed.fields, proved_by)
        elif name != SUMMARY:
            _restore_move(ledger, start, unsealed.fields, proved_by)
        elif is_trusted:
            _, floors, score_floors = unsealed.fields
            take_guess_floors(ledger, start, tariff, floors)
            if tariff == ledger.tariff:
                take_guess_floors(
                    ledger, ledger.start(tariff.score_only, ledger.turns), tariff.score_only, score_floors
                )
    return unusable


def _restore_move(ledger: Ledger, entry: Entry, fields: list[Any], proved_by: Tariff | None) -> None:
    guess, _, plan, _, saved_parts = fields
    ledger.fork(entry)
    if plan:
        ledger.take_plan(entry, np.array(plan, np.int32))
    if saved_parts:
        move = ledger.follow(entry, guess)
        # They were saved in this order, with the groups that need no entry last.
        in_order = sorted(move.parts, key=lambda part: (-len(part.position.answers), part.position.answers.min()))
        for part, saved in zip(in_order, saved_parts, strict=False):
            _restore_entry(ledger, part, saved, proved_by)
        ledger.add_up(entry, move)


def _restore_entry(ledger: Ledger, entry: Entry, fields: list[Any], proved_by: Tariff | None) -> None:
    floor, _, plan, tried, _, move = fields
    if move:
        _restore_move(ledger, entry, move, proved_by)
    if plan:
        ledger.take_plan(entry, np.array(plan, np.int32))
    if proved_by:
        ledger.take(entry, Floor(entry.position.key, proved_by, floor))
        if tried:
            ledger.take(entry, GuessFloors(entry.position.key, proved_by, np.array(tried[0]), np.array(tried[1])))


def restore_standings(ledger: Ledger, key: str, records: Mapping[str, bytes], has_deadline: bool) -> int:
    """As `restore_stage`. With a deadline, a standing's foremost figure is its longest game."""
    unusable = 0
    for name, record in records.items():
        if not (unsealed := unseal(key, name, record)):
            unusable += 1
            continue
        opener, (saved_floor, saved_cost, figures, stages) = int(name), unsealed.fields
        floor, cost, start = Cost(*saved_floor), Cost(*saved_cost), ledger.start(ledger.tariff, ledger.turns)
        floors = [(start, floor)]
        if has_deadline:
            start = ledger.start_within(cost.foremost)
            floors = [(start, Cost(score=floor.score))]
            if floor == cost:
                floors.append((ledger.start_within(cost.foremost - 1), Cost(foremost=1)))
            cost = Cost(score=cost.score)
        if ledger.trusts(unsealed.version, start.tariff):
            ledger.version = min(ledger.version, unsealed.version)
            for entry, proved in floors:
                packed = np.array([entry.tariff.pack(proved)])
                ledger.take(entry, GuessFloors(entry.position.key, entry.tariff, np.array([opener]), packed))
        else:
            unusable += 1
        for stage, own in stages.items():
            restore_stage(ledger, stage, stage, {each: bytes.fromhex(text) for each, text in own.items()})
        if figures:
            _, score, lost, _, _, _, worst = figures
            ledger.take_outline(start, opener, start.tariff.pack(cost), Outline(score, lost, worst))
    return unusable
