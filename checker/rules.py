"""The rules of both games. Words are rows of letters, and answers are numbered heaviest first."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import numba
import numpy as np

from .. import InputError
from ..jit.cache import cached, folder_for
from .certificate import Array
from .claim import LONGEST_WORD, Claim

Function = TypeVar("Function", bound=Callable[..., object])

_CACHE = folder_for("checker", Path(__file__).parent.glob("*.py"))

WIN = -1  # the feedback for a guess that is the secret
MOST_HINT_BYTES = 1 << 32  # for all words, and as much for all positions


def compiled(function: Function) -> Function:
    """Every index is checked. The machine code is kept for later runs of these same sources."""
    return cast(Function, cached(numba.njit(boundscheck=True, nogil=True)(function), _CACHE, allocates=True))


class Game(NamedTuple):
    is_wordle: bool
    letters: Array  # [word, place]: a number under `alphabet`
    alphabet: int
    lengths: Array  # [word]
    word: Array  # [answer]
    weight: Array  # [answer]
    opening: Array  # the words that must be played first
    facts: Array  # [word]: as bits, the traits that it has, and then those that it lacks
    binding: Array  # [word]: the facts that it turns into hints, where they are true of the secret


def game_of(claim: Claim) -> Game:
    tiles = claim.tiles()
    if len(set(tiles)) < len(tiles):
        raise InputError("Two words of the certificate have the same tiles.")
    lengths = np.array(list(map(len, tiles)))
    alphabet: dict[str, int] = {}
    letters = np.zeros((len(tiles), lengths.max()), np.uint32)
    for row, spelled in zip(letters, tiles, strict=True):
        row[: len(spelled)] = [alphabet.setdefault(tile, len(alphabet)) for tile in spelled]
    number = {word: index for index, word in enumerate(claim.guesses)}
    weight, word = np.array(claim.weights, np.int32), np.array([number[word] for word in claim.answers])
    order, opening = np.argsort(-weight, kind="stable"), np.array([number[word] for word in claim.opening], np.int64)
    has = _traits(tiles) if claim.mode != "easy" else np.zeros((len(tiles), 0), np.int64)
    facts, binding = (np.hstack([has, ~has]), np.hstack([has, has])) if claim.mode == "strict" else (has, has)
    is_wordle = claim.game == "wordle"
    return Game(is_wordle, letters, len(alphabet), lengths, word[order], weight[order], opening, facts, binding)


def _traits(words: list[Sequence[str]]) -> Array:
    """A word's traits are each letter in its place, and each letter as a first, second... copy."""
    numbers: dict[tuple[str, str, int], int] = {}
    traits = np.empty((len(words), 2 * len(words[0])), np.int64)
    for index, word in enumerate(words):
        for place, letter in enumerate(word):
            copy = word[:place].count(letter)
            traits[index, 2 * place] = numbers.setdefault(("place", letter, place), len(numbers))
            traits[index, 2 * place + 1] = numbers.setdefault(("copy", letter, copy), len(numbers))
    width = len(numbers) // 64 + 1
    if len(words) * 8 * width > MOST_HINT_BYTES:
        raise InputError(f"The hints of the certificate's words take over the limit of {MOST_HINT_BYTES:,} bytes.")
    has = np.zeros((len(words), width), np.int64)
    for trait in traits.T:
        has[np.arange(len(words)), trait // 64] |= 1 << (trait % 64)
    return has


@compiled
def hints_after(game: Game, hints: Array, guess: int, answer: int) -> Array:
    more: Array = hints | (game.binding[guess] & game.facts[game.word[answer]])
    return more


@compiled
def are_met(hints: Array, facts: Array, word: int) -> bool:
    unmet = 0
    for i, bits in enumerate(hints):
        unmet |= bits & ~facts[word, i]
    return not unmet


@compiled
def feedback(game: Game, guess: int, answers: Array) -> Array:
    """A number for each answer, the same for two only if they give the guess the same feedback."""
    secrets = game.word[answers]
    codes = _colours(game, guess, secrets) if game.is_wordle else _edits(game, guess, secrets)
    codes[secrets == guess] = WIN
    return codes


@compiled
def _colours(game: Game, guess: int, secrets: Array) -> Array:
    """Base-3 digits. Greens use up the secret's letters first, and then yellows do, from the left."""
    letters, codes, spare = game.letters, np.zeros(len(secrets), np.int64), np.zeros(game.alphabet, np.int64)
    places = range(letters.shape[1])
    for index, secret in enumerate(secrets):
        for i in places:
            spare[letters[guess, i]] = 0
        for i in places:
            spare[letters[secret, i]] += letters[secret, i] != letters[guess, i]
        code = 0
        for i in places:
            letter = letters[guess, i]
            green = letter == letters[secret, i]
            code = 3 * code + (2 if green else spare[letter] > 0)
            spare[letter] -= not green
        codes[index] = code
    return codes


@compiled
def _edits(game: Game, guess: int, secrets: Array) -> Array:
    """Each cell has the edits for two prefixes, as base-4 digits after a 1. A match wins a tie, then R, T, I, D."""
    letters, lengths, codes = game.letters, game.lengths, np.empty(len(secrets), np.int64)
    distance, edits = np.zeros((2, LONGEST_WORD + 1, LONGEST_WORD + 1), np.int64)
    for index, secret in enumerate(secrets):
        for r in range(lengths[guess] + 1):
            for c in range(lengths[secret] + 1):
                if r and c and letters[guess, r - 1] == letters[secret, c - 1]:
                    distance[r, c], edits[r, c] = distance[r - 1, c - 1], edits[r - 1, c - 1]
                    continue
                swapped = r > 1 and c > 1 and letters[guess, r - 1] == letters[secret, c - 2]
                swapped = swapped and letters[guess, r - 2] == letters[secret, c - 1]
                distance[r, c], edits[r, c] = (r + c + 1 if r or c else 0), 1
                for edit, (up, left) in enumerate(((1, 1), (2, 2), (0, 1), (1, 0))):
                    fits = up <= r and left <= c and (edit != 1 or swapped)
                    if fits and distance[r - up, c - left] + 1 < distance[r, c]:
                        distance[r, c], edits[r, c] = distance[r - up, c - left] + 1, 4 * edits[r - up, c - left] + edit
        codes[index] = edits[lengths[guess], lengths[secret]]
    return codes
