"""The saved searches of format 1, in the layout of format 2."""

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..ledger.seals import ROOT, SUMMARY, seal

PROOF_VERSION = 1
_ANY_OPENER = "-1"


def resealed(key: str, records: Mapping[str, bytes]) -> dict[str, bytes]:
    """One that cannot be read stays unsealed, which costs only work."""
    converted = dict(records)
    for name, record in records.items():
        with suppress(zlib.error, ValueError, TypeError):
            new_name, fields = _converted(name, json.loads(zlib.decompress(record)))
            del converted[name]
            converted[new_name] = seal(key, new_name, fields, PROOF_VERSION)
    return converted


def _converted(name: str, fields: Any) -> tuple[str, Any]:
    """As `ledger.old_records` lays them out. Flags on guesses that a piece had ruled out named no cost, so they go."""
    if name == SUMMARY:
        level, floors = fields
        return name, [[level], floors[:-1], [0] * len(floors[:-1])]
    cost, cost_at_level, plan, pieces = fields
    parts = [[*piece[:3], None, piece[3:7], None] for piece in pieces]
    return (ROOT, parts[0]) if name == _ANY_OPENER else (name, [int(name), cost, plan, cost_at_level, parts])
