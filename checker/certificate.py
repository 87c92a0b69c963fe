"""Unpacking a certificate's file into its claim and its proofs."""

import lzma
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import InputError
from .claim import Claim, read_claim, require

Array: TypeAlias = NDArray[Any]

MOST_CLAIM_BYTES = 1 << 25
_ROW_BYTES = 32
_CHECKSUMS = lzma.CHECK_CRC32, lzma.CHECK_CRC64, lzma.CHECK_SHA256


class Proof(NamedTuple):
    """Position 0 is the start. Any other is what `guess` leaves of `parent`, if `answer` is the secret."""

    parent: Array
    guess: Array
    answer: Array
    floor: Array


def read_certificate(path: Path) -> tuple[Claim, list[Proof]]:
    try:
        with path.open("rb") as file:
            claim, tables = _contents(file)
    except (lzma.LZMAError, EOFError):
        raise InputError(f"{path} is not a certificate, or is damaged or cut short.") from None
    except InputError as fault:
        raise InputError(f"{path} cannot be read as a certificate: {fault}.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    numbers = np.frombuffer(tables, "<i8").astype(np.int64, copy=False)
    ends = 4 * np.cumsum(claim.positions)
    return claim, [Proof(*table.reshape(4, -1)) for table in np.split(numbers, ends[:-1])]


def _contents(file: BinaryIO) -> tuple[Claim, bytearray]:
    stream = lzma.LZMADecompressor(lzma.FORMAT_XZ)  # `lzma.open` would pass over whatever follows the stream
    head = bytearray()
    _unpack(file, stream, head, MOST_CLAIM_BYTES)
    require(stream.check in _CHECKSUMS, "its stream has no checksum")
    line, _, tables = head.partition(b"\n")
    require(len(line) < MOST_CLAIM_BYTES, f"its first line is over the limit of {MOST_CLAIM_BYTES:,} bytes")
    claim = read_claim(bytes(line))
    size = _ROW_BYTES * sum(claim.positions)
    _unpack(file, stream, tables, size + 1)
    require(len(tables) >= size, "it is cut short")
    require(len(tables) == size, "it goes on after its last position")
    require(not stream.unused_data and not file.read(1), "it goes on after the end of its stream")
    return claim, tables


def _unpack(file: BinaryIO, stream: lzma.LZMADecompressor, unpacked: bytearray, size: int) -> None:
    """Add to `unpacked` until it has that size, or the stream ends."""
    while len(unpacked) < size and not stream.eof:
        packed = b""
        if stream.needs_input:
            packed = file.read(1 << 16)
            if not packed:
                raise EOFError
        unpacked += stream.decompress(packed, size - len(unpacked))
