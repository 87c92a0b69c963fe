"""Checksums that chain from a strategy's row down its tree, so that a lookup verifies each node on its way."""

import zlib
from collections.abc import Iterable


def checksum(above: int, fields: Iterable[object]) -> int:
    """`above` is the parent's checksum; for a root its strategy's, and for a strategy 0."""
    return zlib.crc32(repr(tuple(fields)).encode(), above)


def row_checksum(fields: Iterable[object]) -> int:
    """SQLite gives a truth value back as a number."""
    return checksum(0, (int(field) if isinstance(field, bool) else field for field in fields))
