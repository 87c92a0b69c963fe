"""The envelope of a saved record: its proof version, and a checksum that also covers its name."""

import hashlib
import json
import zlib
from typing import Any

from .claims import PROOF_VERSION, TRUSTED_VERSIONS

SUMMARY, ROOT = "summary", "root"  # every other record is named by its opener's index
_DIGEST_BYTES = 16


def _digest(key: str, name: str, body: bytes) -> bytes:
    return hashlib.sha256(f"{key} {name} ".encode() + body).digest()[:_DIGEST_BYTES]


def seal(key: str, name: str, fields: Any, version: int = PROOF_VERSION) -> bytes:
    body = zlib.compress(json.dumps([version, fields], default=lambda array: array.tolist()).encode(), 1)
    return _digest(key, name, body) + body


def unseal(key: str, name: str, record: object) -> Any:
    """The fields; or None if the record is damaged, or was proved by rules that are not trusted."""
    if not isinstance(record, bytes) or record[:_DIGEST_BYTES] != _digest(key, name, record[_DIGEST_BYTES:]):
        return None
    version, fields = json.loads(zlib.decompress(record[_DIGEST_BYTES:]))
    return fields if version in TRUSTED_VERSIONS else None
