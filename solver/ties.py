"""Reading Distle feedback from a host that breaks ties between equally short edit lists in its own way."""

from collections.abc import Sequence

from ..games import Rules, Turn
from .positions import outcomes


def fitting_any_tie_break(rules: Rules, words: Sequence[str], turn: Turn) -> list[str]:
    """The words at the right distance that the edits can reach."""
    return [word for word in equally_distant(rules, words, turn) if _can_turn_into(turn.guess, word, turn.feedback)]


def equally_distant(rules: Rules, words: Sequence[str], turn: Turn) -> list[str]:
    """The words with the distance and the length that the edits imply, which no tie-break changes."""
    groups = outcomes(rules, words, turn).items()
    return sorted(word for edits, group in groups if len(edits) == len(turn.feedback) for word in group)


def _can_turn_into(guess: str, word: str, edits: str) -> bool:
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
