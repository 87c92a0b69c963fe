"""Distle: the edits that turn the guess into a secret of any length."""

from functools import cache

from .. import InputError, quoted
from .edits import get_transformation_list
from .variant import Feedback, Tiles, Variant

_WINS = ("", "[]", "0", "=", "win")
_LETTERS_USED = {"R": (1, 1), "T": (2, 2), "I": (0, 1), "D": (1, 0)}  # of the guess and of the secret


class Distle(Variant):
    name = "distle"
    usual_limit = 10
    plain_words = 1_000
    refusal_costs_a_turn = True
    feedback_form = "text"
    feedback_help = "edits such as RRTR, or `win`"
    legend = "Edits run from the end: R replace, T transpose, I insert, D delete."

    @staticmethod
    def feedback(guess: Tiles, secret: Tiles) -> Feedback:
        return "".join(get_transformation_list(guess, secret))

    def most_replies(self, guess_length: int, secret_length: int) -> int:
        return _edit_lists(guess_length, secret_length, max(guess_length, secret_length), "")

    def winning(self, guess: Tiles) -> Feedback:
        return ""

    def secret_length(self, guess: Tiles, feedback: Feedback) -> int:
        return len(guess) + feedback.count("I") - feedback.count("D")

    def may_be_tied(self, ours: Feedback, theirs: Feedback) -> bool:
        """No tie-break changes the distance."""
        return len(ours) == len(theirs)

    def could_earn(self, guess: Tiles, feedback: Feedback, secret: Tiles) -> bool:
        return _can_turn_into(guess, secret, feedback)

    def read_feedback(self, guess: Tiles, marks: str, typed: str) -> Feedback:
        if typed.replace(" ", "").lower() in _WINS:
            return ""
        if not marks or marks.strip("rtid"):
            word = "".join(guess)
            raise InputError(f"The feedback {quoted(typed)} for {word} must be edits: R, T, I and D, or [] for a win.")
        return marks.upper()

    def takes_another_mark(self, guess: Tiles, marks: int, item: str) -> bool:
        """A one-letter guess is told from an edit by not being R, T, I or D."""
        return item[:1].upper() in "RTID"

    def show(self, guess: Tiles, feedback: Feedback) -> list[tuple[str, str | None]]:
        hints = f"distance {len(feedback)}: {' '.join(feedback)}" if feedback else "correct"
        return [(f"{''.join(guess)}  {hints}", None)]


@cache
def _edit_lists(guess: int, secret: int, most: int, last: str) -> int:
    """The lists of at most so many edits that could follow `last`, with that many letters of each word left.

    After an I or a D, only the same edit or a T can come at once. An R would have won the tie before it, and one R
    is shorter than an I and a D. So any other edit needs a matching letter in between.
    """
    lists = int(guess == secret)
    for edit, (of_guess, of_secret) in _LETTERS_USED.items() if most else ():
        match = last != "" and edit not in (last, "T")
        if min(left := (guess - of_guess - match, secret - of_secret - match)) >= 0:
            lists += _edit_lists(*left, min(most - 1, sum(left)), (edit if edit in "ID" else ""))
    return lists


def _can_turn_into(guess: Tiles, word: Tiles, edits: str) -> bool:
    """Follow the edits from the words' ends, with any run of matching letters between them."""
    ends = {(len(guess), len(word))}
    for edit in edits:
        reached = set()
        for r, c in ends:
            while True:
                if edit == "T":
                    if r > 1 and c > 1 and guess[r - 2 : r] == word[c - 2 : c][::-1]:
                        reached.add((r - 2, c - 2))
                elif (r or edit == "I") and (c or edit == "D"):
                    reached.add((r - (edit != "I"), c - (edit != "D")))
                if not (r and c and guess[r - 1] == word[c - 1]):
                    break
                r, c = r - 1, c - 1
        ends = reached
    return any(guess[:r] == word[:c] for r, c in ends)
