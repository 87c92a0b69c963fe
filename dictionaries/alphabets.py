"""How text becomes tiles: letter case, accents, and what may be in a word."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from .. import InputError, quoted

TILES = ("letters", "characters", "jamo", "codepoints")

_LEAST_TURKIC = 0.05  # of a text's i-like letters, the share that only Turkic languages have
_NEVER_TILES = frozenset(' ,;"')  # they separate words
# Compiled only when they are used, which a stored lookup in English never does.
_FINAL_SIGMA = r"(?<=\w)σ(?!\w)"
_SYLLABLE = "[가-힣]"
_JAMO = "[ㄱ-ㅣ]"
_PAIR = r"\s*(\S)\s*=\s*(\S)\s*(?:,|$)"


class Alphabet(NamedTuple):
    tiles: str = "letters"
    turkic: bool = False  # I is the capital of ı, and İ of i
    splits_eszett: bool = False  # ß means ss

    @classmethod
    def of(cls, words: Iterable[str]) -> "Alphabet":
        """The one that words, already in their one spelling, were read with."""
        text = "".join(words)
        if not text.isalpha() and not all(map(_is_letter, set(text))):
            return cls("characters", "ı" in text)
        return cls("jamo" if re.search(_JAMO, text) and not has_syllables(text) else "letters", "ı" in text)

    def for_text(self, text: str) -> "Alphabet":
        """Turkic casing is used if the text shows it. Raises InputError if the text has lost the difference."""
        if text.isascii() or self.turkic:
            return self
        text = unicodedata.normalize("NFC", text)
        turkic, others = text.count("ı") + text.count("İ"), text.count("i") + text.count("I")
        if turkic > _LEAST_TURKIC * (turkic + others):
            return self._replace(turkic=True)
        if "I" in text and "Ğ" in text and not turkic and "i" not in text:
            raise InputError(
                "it looks Turkish, but has only the capital I, which could be i or ı; save it in lower case, or with İ"
            )
        return self

    def spell(self, text: str) -> str:
        """The one spelling: lower case, with composed accents."""
        if self.turkic:
            text = unicodedata.normalize("NFC", text).replace("I", "ı")
        text = text.lower()
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", text.replace("i\u0307", "i"))  # İ lowers to an i and a spare dot
        if "σ" in text or "ς" in text:
            text = re.sub(_FINAL_SIGMA, "ς", text.replace("ς", "σ"))
        if self.tiles == "jamo":
            text = re.sub(_SYLLABLE, lambda syllable: _letters_of(syllable[0]), text)
        if self.tiles == "characters":
            text = text.replace("’", "'")  # as editors and phones type it
        return text.replace("ß", "ss") if self.splits_eszett else text

    def is_word(self, text: str) -> bool:
        if self.tiles == "characters":
            return bool(text) and text.isprintable() and _NEVER_TILES.isdisjoint(text)
        return text.isalpha() or (text[:1].isalpha() and all(map(_is_letter, text)))

    @property
    def tile_name(self) -> str:
        return "characters" if self.tiles == "characters" else "letters"


def _is_letter(character: str) -> bool:
    """Marks that no letter absorbs, such as Hindi's vowel signs, may be in a word too."""
    return unicodedata.category(character)[0] in "LM"


def has_syllables(text: str) -> bool:
    return not text.isascii() and re.search(_SYLLABLE, text) is not None


@cache
def _letters_of(syllable: str) -> str:
    """A consonant is the same letter at either end of a Korean syllable."""
    names = (unicodedata.name(part).split()[-1] for part in unicodedata.normalize("NFD", syllable))
    return "".join(unicodedata.lookup(f"HANGUL LETTER {name}") for name in names)


def read_fold(typed: str, text: str = "") -> str:
    """Characters that count as one tile, as `A=B,...` in its one order.

    Besides the typed pairs, a letter of `text` with two lower-case forms is one tile, as σ and ς are.
    """
    if not typed and text.isascii():
        return ""
    typed = unicodedata.normalize("NFC", typed)
    if re.sub(_PAIR, "", typed).strip():
        raise InputError(f"--fold takes pairs of single characters, such as á=a,é=e, not {quoted(typed)}.")
    pairs = [(first.lower()[0], second.lower()[0]) for first, second in re.findall(_PAIR, typed)]
    letters = set() if text.isascii() else set(text)
    pairs += [(c, c.casefold()) for c in letters | {"ς"} if len(c.casefold()) == 1 and letters & {c, c.casefold()}]
    tiles: dict[str, set[str]] = {}
    for first, second in pairs:
        alike = tiles.get(first, {first}) | tiles.get(second, {second})
        tiles |= dict.fromkeys(alike, alike)
    return ",".join(f"{each}={min(alike)}" for each, alike in sorted(tiles.items()) if each != min(alike))


@cache
def fold_table(fold: str) -> dict[int, str]:
    """For `str.translate`."""
    return {ord(first): second for first, second in re.findall(_PAIR, fold)}
