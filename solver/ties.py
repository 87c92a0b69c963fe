"""Reading Distle feedback from a host that breaks ties between equally short edit lists in its own way."""

from collections.abc import Sequence

from ..games import Rules, Turn
from .positions import alike


def fitting_any_tie_break(rules: Rules, words: Sequence[str], turn: Turn) -> list[str]:
    """The words that are as far from the guess as the edits say, and that those edits can reach."""
    guess, edits = turn
    distant = (group for group in alike(rules, words, turn) if len(rules.feedback(guess, group[0])) == len(edits))
    return sorted(word for group in distant for word in group if _can_turn_into(guess, word, edits))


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
