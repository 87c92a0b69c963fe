"""Long tiles: those of several characters, such as Welsh `ll`, or a consonant with its vowel sign.

A game lists its own, with commas between them. So what is stored is split in the same way under any later Unicode.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain, count

from .. import InputError, quoted
from .alphabets import Alphabet
from .words import LONGEST_WORD

_FIRST_MARK = "\u0300"  # no character under it joins another
# An extended grapheme cluster, with any vowel signs that Unicode leaves out of one, as it does in Burmese.
_LETTER = r"\X(?:(?=\p{M})\X)*"
_FIRST_STAND_IN = 0x20000  # rare Chinese characters, which are letters that have no capitals


def read_digraphs(typed: str, alphabet: Alphabet) -> list[str]:
    digraphs = alphabet.spell(typed).replace(",", " ").split()
    for digraph in digraphs:
        if not (1 < len(digraph) <= LONGEST_WORD and alphabet.is_word(digraph)):
            rule = f"runs of 2 to {LONGEST_WORD} {alphabet.tile_name}, such as ll,ch"
            raise InputError(f"--digraphs takes {rule}, not {quoted(digraph)}.")
    if digraphs and alphabet.tiles == "codepoints":
        raise InputError("--tiles codepoints makes every character a tile, so it cannot go with --digraphs.")
    return digraphs


def find_long_tiles(text: str, digraphs: Collection[str]) -> str:
    """Those digraphs, and the other long tiles of some words that are given one a line."""
    found = set(digraphs)
    if _may_have_clusters(text):
        found.update(tile for tile in _split_by_unicode(text, digraphs) if len(tile) > 1)
    return ",".join(sorted(found))


def digraphs_among(long_tiles: str) -> list[str]:
    """Those that only the user's choice makes one tile."""
    tiles = long_tiles.split(",") if long_tiles else []
    return [tile for tile in tiles if not _may_have_clusters(tile) or len(_split_by_unicode(tile, ())) > 1]


@lru_cache(maxsize=1 << 16)  # advice compares the same words again and again
def split_tiles(word: str, long_tiles: str) -> tuple[str, ...]:
    """From the left, the longest of the long tiles that fits, or else one character."""
    tiles = _tile_pattern(long_tiles).findall(word)
    if _may_have_clusters(word) and any(unicodedata.category(tile[0]).startswith("M") for tile in tiles[1:]):
        # A vowel sign is left over, so this is a typed word with a letter that no listed word has.
        return tuple(_split_by_unicode(word, digraphs_among(long_tiles)))
    return tuple(tiles)


def pack_tiles(words: Sequence[Sequence[str]]) -> list[str]:
    """With a letter that none of the words has in place of each long tile."""
    tiles = set(chain.from_iterable(words))
    unused = (letter for letter in map(chr, count(_FIRST_STAND_IN)) if letter not in tiles)
    letters = {tile: tile if len(tile) == 1 else next(unused) for tile in sorted(tiles)}
    return ["".join(map(letters.__getitem__, word)) for word in words]


@lru_cache(maxsize=16)
def _tile_pattern(long_tiles: str) -> re.Pattern[str]:
    longest_first = sorted(long_tiles.split(","), key=len, reverse=True)
    return re.compile("|".join([*map(re.escape, longest_first), "."]), re.DOTALL)


def _may_have_clusters(text: str) -> bool:
    return not text.isascii() and max(text) >= _FIRST_MARK


def _split_by_unicode(text: str, digraphs: Iterable[str]) -> list[str]:
    """A digraph's last letter brings its marks along, as any letter does."""
    import regex

    starts = [f"{re.escape(each[:-1])}(?={re.escape(each[-1])})" for each in sorted(digraphs, key=len, reverse=True)]
    return regex.findall(rf"(?!\n)(?:{'|'.join(starts)})?{_LETTER}", text)
