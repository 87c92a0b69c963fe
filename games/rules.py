"""The settings that make a game, and what follows from them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from .. import InputError, quoted, suggestion
from ..dictionaries.alphabets import Alphabet, fold_table, read_fold
from ..dictionaries.tiles import find_long_tiles, pack_tiles, read_digraphs, split_tiles
from ..ledger import OBJECTIVES, Objective, Tariff
from .distle import Distle
from .variant import Feedback, Tiles, Turn, Variant
from .wordle import Wordle

VARIANTS: dict[str, Variant] = {variant.name: variant for variant in (Wordle(), Distle())}
MODES = tuple(dict.fromkeys(mode for variant in VARIANTS.values() for mode in variant.modes))
MOST_GUESSES = 100


def require_known(value: str, known: Iterable[str]) -> str:
    if not isinstance(value, str) or value not in known:
        raise InputError(f"{quoted(str(value))} is not one of {', '.join(known)}.{suggestion(str(value), known)}")
    return value


@dataclass(frozen=True)
class Rules:
    game: str = "wordle"
    mode: str = "easy"
    max_guesses: int = 6
    objective: str = "wins"
    fold: str = ""  # characters that count as one tile, as `read_fold` gives them
    long_tiles: str = ""  # runs of characters that are one tile each, such as `ch,ll`

    def __post_init__(self) -> None:
        for value, known in ((self.game, VARIANTS), (self.mode, MODES), (self.objective, OBJECTIVES)):
            require_known(value, known)
        if self.mode not in self.variant.modes:
            others = " and ".join(name.capitalize() for name, each in VARIANTS.items() if self.mode in each.modes)
            raise InputError(f"Only {others} has a {self.mode} mode.")
        if not 1 <= self.max_guesses <= MOST_GUESSES:
            raise InputError(f"The guess limit must be from 1 to {MOST_GUESSES}.")

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game]

    @property
    def aim(self) -> Objective:
        return OBJECTIVES[self.objective]

    @property
    def tariff(self) -> Tariff:
        return self.aim.tariff(self.max_guesses)

    @property
    def is_plain(self) -> bool:
        """Whether each character of a word is a tile as it stands."""
        return not (self.fold or self.long_tiles)

    def for_words(self, words: Iterable[str], alphabet: Alphabet) -> "Rules":
        """With the fold and the long tiles in their one form, and with those that the words themselves call for."""
        text = "\n".join(words)
        rules = replace(self, fold=read_fold(self.fold, text))
        digraphs = list(map(rules.folded, read_digraphs(self.long_tiles, alphabet)))
        if alphabet.tiles == "codepoints":
            return replace(rules, long_tiles="")
        return replace(rules, long_tiles=find_long_tiles(rules.folded(text), digraphs))

    def folded(self, word: str) -> str:
        return word.translate(fold_table(self.fold)) if self.fold else word

    def tiles(self, word: str) -> Tiles:
        """Words keep their spelling everywhere, and are measured and compared in this form."""
        return split_tiles(self.folded(word), self.long_tiles) if self.long_tiles else self.folded(word)

    def spelled_tiles(self, word: str) -> list[str]:
        """The word cut into its tiles, with nothing folded."""
        ends = accumulate(map(len, self.tiles(word)), initial=0)
        return [word[start:end] for start, end in pairwise(ends)]

    def packed(self, words: Iterable[str]) -> list[str]:
        """With one character for each tile, for code that knows no other kind."""
        return pack_tiles(list(map(self.tiles, words))) if self.long_tiles else list(map(self.folded, words))

    @property
    def length_of(self) -> Callable[[str], int]:
        """What counts a word's tiles. It is asked of whole lists, so plain words get the built-in."""
        return (lambda word: len(self.tiles(word))) if self.long_tiles else len

    def feedback(self, guess: str, secret: str) -> Feedback:
        if self.is_plain:
            return self.variant.feedback(guess, secret)
        return self.variant.feedback(self.tiles(guess), self.tiles(secret))

    def winning(self, guess: str) -> Feedback:
        """The feedback for a guess that is the secret."""
        return self.variant.winning(self.tiles(guess))

    def allows(self, word: str, history: Iterable[Turn]) -> bool:
        """Whether the mode lets `word` be played after these turns."""
        if self.is_plain:
            return self.variant.allows(self.mode, word, history)
        tiled = [(self.tiles(guess), feedback) for guess, feedback in history]
        return self.variant.allows(self.mode, self.tiles(word), tiled)

    def breach(self, word: str, history: Iterable[Turn]) -> str:
        """Why the mode forbids `word` after these turns; empty if it is legal."""
        for turn in history:
            if not self.allows(word, [turn]):
                return self.variant.breach(self.mode, self.tiles(word), self.tiles(turn.guess), turn.feedback)
        return ""

    def could_earn(self, turn: Turn, secret: str) -> bool:
        return self.variant.could_earn(self.tiles(turn.guess), turn.feedback, self.tiles(secret))

    def secret_length(self, turn: Turn) -> int:
        return self.variant.secret_length(self.tiles(turn.guess), turn.feedback)

    def show(self, turn: Turn) -> list[tuple[str, str | None]]:
        """A turn as pieces of text, each with any background colour."""
        return self.variant.show(self.spelled_tiles(turn.guess), turn.feedback)

    def score(self, guesses: int) -> int:
        """What a game of that length counts."""
        return guesses if guesses <= self.max_guesses else 2 * self.max_guesses
