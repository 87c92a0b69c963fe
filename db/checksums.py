"""Checksums that chain from a strategy's row down its tree, so that a lookup verifies each node on its way."""

import zlib
from collections.abc import Iterable, Sequence


def checksum(above: int, fields: Iterable[object]) -> int:
    """`above` is the parent's checksum; for a root its strategy's, and for a strategy 0."""
    return zlib.crc32(repr(tuple(fields)).encode(), above)


def row_checksum(fields: Sequence[object]) -> int:
    """SQLite gives a truth value back as a number. A row with no long tiles sums as it does without that column."""
    fields = fields[:-1] if fields[-1] == "" else fields
    return checksum(0, (int(field) if isinstance(field, bool) else field for field in fields))
