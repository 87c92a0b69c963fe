"""Working out which position each row of a proof names, and finding one again by its content."""

from typing import NamedTuple

import numpy as np

from .. import InputError
from .certificate import Array, Proof
from .claim import FalseProof
from .rules import MOST_HINT_BYTES, Game, compiled, feedback, hints_after

MOST_LISTED_ANSWERS = 1 << 31  # in all of a proof's positions
_MIXER = 0x2545F4914F6CDD1D  # any odd number with well spread bits


class Positions(NamedTuple):
    answers: Array  # of one row after another, each heaviest first
    start: Array  # [row]: in `answers`
    played: Array  # [row]: how many guesses
    hints: Array  # [row]: the facts that must be true of a legal guess
    floor: Array  # [row]
    kept: Array  # the rows that are checked and used, apart from the start, in the order of their hashes
    hashes: Array  # of those


def positions_of(game: Game, proof: Proof, most_played: int) -> Positions:
    if len(proof.floor) * game.facts[0].nbytes > MOST_HINT_BYTES:
        raise InputError(f"The hints of the certificate's positions take over the limit of {MOST_HINT_BYTES:,} bytes.")
    answer_of = np.zeros(len(game.letters), np.uint16)
    answer_of[game.word] = np.arange(len(game.word))
    numbered = proof._replace(answer=answer_of[np.append(0, proof.answer[1:])])
    answers, start, played, hints, hashes = _follow(game, numbered, most_played, MOST_LISTED_ANSWERS)
    # Of the rows for one position, only that with the highest floor is kept. To drop a row can prove nothing false.
    highest_first = 1 + np.argsort(proof.floor[1:])[::-1]
    hashes, firsts = np.unique(hashes[highest_first], return_index=True)
    return Positions(answers, start, played, hints, proof.floor, highest_first[firsts], hashes)


@compiled
def _follow(game: Game, proof: Proof, most_played: int, most_answers: int) -> tuple[Array, ...]:
    parent, guess, answer, _ = proof
    answers = np.arange(len(game.word)).astype(np.uint16)
    start = np.zeros(len(parent) + 1, np.int64)
    start[1] = len(answers)
    played = np.zeros(len(parent), np.int64)
    hints = np.zeros((len(parent), game.facts.shape[1]), np.int64)
    hashes = np.zeros(len(parent), np.int64)
    for new in range(1, len(parent)):
        old = parent[new]
        played[new] = played[old] + 1
        if played[new] > most_played:
            raise FalseProof("a position lies past the last guess that has a price")
        before = answers[start[old] : start[old + 1]]
        if new == 1 or (old, guess[new]) != (parent[new - 1], guess[new - 1]):
            codes = feedback(game, guess[new], before)
        group = before[codes == feedback(game, guess[new], answer[new : new + 1])[0]]
        if len(group) == 0:
            raise FalseProof("a position has no answers")
        start[new + 1] = start[new] + len(group)
        if start[new + 1] > most_answers:
            raise InputError("The certificate's positions have more answers among them than the limit allows.")
        if start[new + 1] > len(answers):
            answers = np.concatenate((answers, answers[: most_answers - len(answers)]))
        for i, each in enumerate(group):
            answers[start[new] + i] = each
        for i, bits in enumerate(hints_after(game, hints[old], guess[new], answer[new])):
            hints[new, i] = bits
        hashes[new] = _hash(group, played[new], hints[new])
    return answers, start, played, hints, hashes


@compiled
def _hash(answers: Array, played: int, hints: Array) -> int:
    mixed = _mix(0, played)
    for answer in answers:
        mixed = _mix(mixed, answer)
    for bits in hints:
        mixed = _mix(mixed, bits)
    return mixed


@compiled
def _mix(mixed: int, more: int) -> int:
    mixed = (mixed ^ more) * _MIXER
    return (mixed ^ ((mixed >> 32) & 0xFFFFFFFF)) * _MIXER


@compiled
def listed_floor(positions: Positions, answers: Array, played: int, hints: Array) -> int:
    """The floor that the proof gives this very position, or 0. The hash only says where to look."""
    key = _hash(answers, played, hints)
    place = np.searchsorted(positions.hashes, key)
    if place == len(positions.hashes) or positions.hashes[place] != key:
        return 0
    row = positions.kept[place]
    same_rules = positions.played[row] == played and np.array_equal(positions.hints[row], hints)
    if same_rules and np.array_equal(positions.answers[positions.start[row] : positions.start[row + 1]], answers):
        return int(positions.floor[row])
    return 0
