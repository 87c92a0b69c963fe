"""The envelope of a saved record: its proof version, and a checksum that also covers its name."""

import hashlib
import json
import zlib
from typing import Any, NamedTuple

from .versions import PROOF_VERSION

SUMMARY, ROOT = "summary", "root"  # names of records that earlier releases saved
_DIGEST_BYTES = 16


class Unsealed(NamedTuple):
    version: int
    fields: Any


def _digest(key: str, name: str, body: bytes) -> bytes:
    return hashlib.sha256(f"{key} {name} ".encode() + body).digest()[:_DIGEST_BYTES]


def seal(key: str, name: str, fields: Any, version: int = PROOF_VERSION) -> bytes:
    body = zlib.compress(json.dumps([version, fields], default=lambda array: array.tolist()).encode(), 1)
    return _digest(key, name, body) + body


def unseal(key: str, name: str, record: object) -> Unsealed | None:
    """None if the record is damaged, or is from a later release."""
    if not isinstance(record, bytes) or record[:_DIGEST_BYTES] != _digest(key, name, record[_DIGEST_BYTES:]):
        return None
    unsealed = Unsealed(*json.loads(zlib.decompress(record[_DIGEST_BYTES:])))
    return unsealed if unsealed.version <= PROOF_VERSION else None
