"""Everything that differs between games, so that no caller asks which game it has.

A new game is a subclass in a file of its own, a kernel of the same name in `builder/kernels/games`,
and a place in `rules.VARIANTS`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple, TypeAlias

Feedback: TypeAlias = str  # Wordle: a b, y or g for each tile. Distle: the edits, such as RRTR
Tiles: TypeAlias = Sequence[str]  # a word, with an item for each tile; the word itself, if each character is one
TiledTurn: TypeAlias = tuple[Tiles, Feedback]


class Turn(NamedTuple):
    guess: str
    feedback: Feedback


class Variant(ABC):
    name: ClassVar[str]
    usual_limit: ClassVar[int]
    usual_length: ClassVar[int | None] = None  # None if words of any length play together
    modes: ClassVar[tuple[str, ...]] = ("easy",)
    course_objective: ClassVar[str] = "wins"  # what its course marks
    refusal_costs_a_turn: ClassVar[bool] = False
    plain_words: ClassVar[int]  # up to this many, `feedback` is quicker than loading the kernel
    feedback_form: ClassVar[str]  # for a page: a colour for each of the `tiles`, or `text`
    feedback_help: ClassVar[str]  # how to type feedback
    legend: ClassVar[str]  # how to read `show`

    @staticmethod
    @abstractmethod
    def feedback(guess: Tiles, secret: Tiles) -> Feedback: ...

    @abstractmethod
    def most_replies(self, guess_length: int, secret_length: int) -> int:
        """A limit on the kinds of feedback that one guess can earn from secrets of one length."""

    @abstractmethod
    def winning(self, guess: Tiles) -> Feedback:
        """The feedback for a guess that is the secret."""

    @abstractmethod
    def read_feedback(self, guess: Tiles, marks: str, typed: str) -> Feedback:
        """`marks` is what was `typed`, in lower case and without punctuation."""

    @abstractmethod
    def takes_another_mark(self, guess: Tiles, marks: int, item: str) -> bool:
        """Where feedback comes a mark at a time, whether `item` is one more after that many."""

    @abstractmethod
    def show(self, guess: Tiles, feedback: Feedback) -> list[tuple[str, str | None]]:
        """A turn as pieces of text, each with any background colour."""

    def allows(self, mode: str, word: Tiles, history: Iterable[TiledTurn]) -> bool:
        """Whether the mode lets `word` be played after these turns."""
        return True

    def breach(self, mode: str, word: Tiles, guess: Tiles, feedback: Feedback) -> str:
        """Why the mode forbids a word after a turn, for a word that it does forbid."""
        return "it ignores a hint"

    def shortlist(self, words: str, history: Sequence[Turn]) -> list[str]:
        """Of some words that are their own tiles, one a line, quickly: all that fit those turns, and maybe others."""
        return words.splitlines()

    def usual_words(self, lengths: Sequence[int] | None) -> str:
        """The bundled list to play with when none is named."""
        return "english"

    def secret_length(self, guess: Tiles, feedback: Feedback) -> int:
        return len(guess)

    def may_be_tied(self, ours: Feedback, theirs: Feedback) -> bool:
        """Whether a host that breaks ties in its own way might give `theirs` for a secret of the right length."""
        return ours == theirs

    def could_earn(self, guess: Tiles, feedback: Feedback, secret: Tiles) -> bool:
        """Given `may_be_tied`, whether some tie-break does give that feedback for this secret."""
        return True
