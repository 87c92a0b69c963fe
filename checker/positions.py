"""Working out which position each row of a proof names, and finding one again by its content."""

from typing import NamedTuple

import numpy as np

from .. import InputError
from .certificate import Array, FalseProof, Proof
from .rules import Game, compiled, feedback, hints_after

MOST_BYTES = 1 << 32  # for the positions' answers, and as much for their hints


class Positions(NamedTuple):
    answers: Array  # of one position after another, each heaviest first
    start: Array  # [position]: in `answers`
    played: Array  # [position]: how many guesses
    hints: Array  # [position]: the facts that must be true of a legal guess
    hashes: Array  # in order
    by_hash: Array  # the positions in that order
    floor: Array  # [position]


def positions_of(game: Game, proof: Proof) -> Positions:
    parent, guess, secret, floor = proof
    follows = (parent >= 0) & (parent < np.arange(len(parent))) & (guess >= 0) & (guess < len(game.letters))
    if not (follows & np.isin(secret, game.word))[1:].all():
        raise FalseProof("a position does not follow from an earlier one by a guess and an answer")
    answer = np.argsort(game.word)[np.searchsorted(np.sort(game.word), np.append(0, secret[1:]))]
    if len(parent) * game.facts[0].nbytes > MOST_BYTES or not (found := _follow(game, parent, guess, answer)):
        raise InputError(f"The certificate's positions take more than the limit of {MOST_BYTES:,} bytes.")
    answers, start, played, hints, hashes = found
    if not np.diff(start).all():
        raise FalseProof("a position has no answers")
    return Positions(answers, start, played, hints, np.sort(hashes), np.argsort(hashes), floor)


@compiled
def _follow(game: Game, parent: Array, guess: Array, answer: Array) -> tuple[Array, ...] | None:
    answers, hints = np.arange(len(game.word)).astype(np.uint16), np.zeros((len(parent), game.facts.shape[1]), np.int64)
    start, played, hashes = np.zeros(len(parent) + 1, np.int64), np.zeros_like(parent), np.zeros_like(parent)
    start[1] = len(answers)
    for new in range(1, len(parent)):
        old = parent[new]
        before = answers[start[old] : start[old + 1]]
        if new == 1 or (old, guess[new]) != (parent[new - 1], guess[new - 1]):
            codes = feedback(game, guess[new], before)
        group = before[codes == feedback(game, guess[new], np.full(1, answer[new], np.uint16))[0]]
        start[new + 1], played[new] = start[new] + len(group), played[old] + 1
        if start[new + 1] > len(answers):
            if 2 * answers.nbytes > MOST_BYTES:
                return None
            answers = np.concatenate((answers, answers))
        for i, each in enumerate(group):
            answers[start[new] + i] = each
        for i, bits in enumerate(hints_after(game, hints[old], guess[new], answer[new])):
            hints[new, i] = bits
        hashes[new] = _hash(group, played[new], hints[new])
    return answers, start, played, hints, hashes


@compiled
def _hash(answers: Array, played: int, hints: Array) -> int:
    mixed = played
    for answer in answers:
        mixed = mixed * 1_000_003 + answer
    for bits in hints:
        mixed = mixed * 1_000_003 + bits
    return mixed


@compiled
def answers_at(positions: Positions, position: int) -> Array:
    answers: Array = positions.answers[positions.start[position] : positions.start[position + 1]]
    return answers


@compiled
def listed_floor(positions: Positions, answers: Array, played: int, hints: Array) -> int:
    """The highest floor that the proof gives this very position, or 0. The hash only says where to look."""
    floor, key = 0, _hash(answers, played, hints)
    for place in range(np.searchsorted(positions.hashes, key), len(positions.hashes)):
        if positions.hashes[place] != key:
            break
        other = positions.by_hash[place]
        same_rules = positions.played[other] == played and np.array_equal(positions.hints[other], hints)
        if same_rules and np.array_equal(answers_at(positions, other), answers):
            floor = max(floor, positions.floor[other])
    return floor
