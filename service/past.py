"""Past answers as a short code, since 2,000 words do not fit in a URL and the service keeps nothing.

A code is the start of the answer list's fingerprint, and then a compressed bit for each answer.
"""

import base64
import zlib
from collections.abc import Container
from functools import lru_cache

from .. import InputError
from ..dictionaries.files import find_past
from ..games import Game
from .guard import LONGEST_URL
from .models import PastAnswers

_LIST_ID_LENGTH = 8
_LONGEST_CODE = LONGEST_URL * 3 // 4  # the rest is for the turns


def read_past(game: Game, pasted: bytes) -> PastAnswers:
    try:
        found = find_past(pasted.decode("utf-8-sig"), game.spelling, game.allowed)
    except UnicodeDecodeError:
        raise InputError("The past answers must be UTF-8 text.") from None
    except InputError as error:
        raise InputError(f"Cannot read that as past answers: {error}.") from None
    words = [word for word in game.answers if word in found]
    if not words:
        raise InputError("Cannot read that as past answers: it has none of this game's answers.")
    code = _code_of(game, found)
    if len(code) > _LONGEST_CODE:
        raise InputError(f"{len(words):,} past answers are too many for a list of this size. Use `build --past`.")
    return PastAnswers(words=words, code=code)


def _code_of(game: Game, past: Container[str]) -> str:
    bits = int("".join("1" if word in past else "0" for word in game.answers), 2)
    packed = zlib.compress(bits.to_bytes(_size(game)))
    return game.answers_id[:_LIST_ID_LENGTH] + base64.urlsafe_b64encode(packed).decode()


def _size(game: Game) -> int:
    return (len(game.answers) + 7) // 8


def with_past(game: Game, code: str) -> Game:
    """The game with the answers that a code names made unlikely. An empty code names none."""
    return _weighted(game, code) if code else game


@lru_cache(maxsize=16)
def _weighted(game: Game, code: str) -> Game:
    try:
        unpacked = zlib.decompressobj().decompress(base64.urlsafe_b64decode(code[_LIST_ID_LENGTH:]), _size(game) + 1)
    except (ValueError, zlib.error):
        unpacked = b""
    if code[:_LIST_ID_LENGTH] != game.answers_id[:_LIST_ID_LENGTH] or len(unpacked) != _size(game):
        raise InputError("`past` is not a code for this strategy's answers. Get one from its `past` route.")
    bits = f"{int.from_bytes(unpacked):0{len(game.answers)}b}"
    return game.with_past({word for word, bit in zip(game.answers, bits, strict=False) if bit == "1"})
