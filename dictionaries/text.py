"""Reading a user's file as text."""

import codecs
import io
import re
from pathlib import Path

from .. import InputError, quoted

LARGEST_FILE = 32 * 2**20
COURSE_ENCODING = "iso-8859-15"  # that of COSC343's lists
_HEAP_OF_MARKS = r"(?<![^\w\0-\x7f])[^\w\0-\x7f]{500}"  # composing accents takes time by the square of such a run


def read_text(path: Path, encoding: str | None = None) -> str:
    """The file's text with Unix line ends and no byte-order mark. The encoding is never guessed."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(data) > LARGEST_FILE:
        raise InputError(f"{path} is larger than the limit of {LARGEST_FILE >> 20} MB.")

    not_text = InputError(
        f"{path} is not {encoding or 'UTF-8'} text. Name its encoding with --encoding (such as cp1252, or utf-16 for "
        "Windows' \"Unicode\"), or use --cosc343 for that course's lists."
    )
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding or "utf-8").read()
    except LookupError:
        raise InputError(f"{quoted(encoding or '')} is not a known text encoding.") from None
    except UnicodeError:
        raise not_text from None
    # An 8-bit encoding accepts any bytes, so it would misread these without complaint.
    if "\0" in text or (data.startswith(codecs.BOM_UTF8) and not text.startswith("\ufeff")):
        raise not_text
    if not text.isascii() and re.search(_HEAP_OF_MARKS, text):
        raise InputError(f"{path} has hundreds of accents or symbols in a row, so it is not a file of words.")
    return text.replace("\ufeff", "")
