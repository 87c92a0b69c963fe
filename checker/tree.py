"""Playing the certificate's tree, to show that its figures can be reached."""

import numpy as np

from .. import InputError
from .claim import Claim, FalseProof
from .rules import WIN, Game, are_met, feedback, hints_after

MOST_IDLE_MOVES = 10_000  # each other move finds an answer or splits a group, so this bounds the tree's size


def check_tree(claim: Claim, game: Game) -> None:
    number = {word: index for index, word in enumerate(claim.guesses)}
    path_of = dict(zip(claim.answers, claim.paths, strict=True))
    paths = [path_of[claim.guesses[word]] for word in game.word]
    nodes = [(np.arange(len(paths), dtype=np.uint16), 0, np.zeros(game.facts.shape[1], np.int64))]
    idle_moves = 0
    while nodes:
        answers, played, hints = nodes.pop()
        move, secret = paths[answers[0]][played : played + 1], claim.guesses[game.word[answers[0]]]
        if not move or any(paths[answer][played : played + 1] != move for answer in answers):
            raise FalseProof(f"its tree has no one move for the answers that look like {secret} at turn {played + 1}")
        guess = number[move[0]]
        is_forced = played < len(claim.opening)
        if (is_forced and move[0] != claim.opening[played]) or not are_met(hints, game.facts, guess):
            raise FalseProof(f"its tree plays {move[0]} on the way to {secret}, which is not allowed there")
        codes = feedback(game, guess, answers)
        order = np.argsort(codes, kind="stable")
        values, starts = np.unique(codes[order], return_index=True)
        if len(values) == 1 and values[0] != WIN and not is_forced:
            idle_moves += 1
            if idle_moves > MOST_IDLE_MOVES:
                raise InputError(f"The certificate's tree has over {MOST_IDLE_MOVES:,} moves that learn nothing.")
        for code, group in zip(values, np.split(answers[order], starts[1:]), strict=True):
            if code != WIN:
                nodes.append((group, played + 1, hints_after(game, hints, guess, group[0])))
            elif len(paths[group[0]]) > played + 1:
                raise FalseProof(f"its tree goes on after finding {move[0]}")

    lengths, limit = np.array(list(map(len, paths))), claim.max_guesses
    figures = int(game.weight @ np.where(lengths > limit, 2 * limit, lengths)), int(sum(lengths > limit)), max(lengths)
    if figures != (claim.score, claim.lost, claim.worst):
        raise FalseProof("its tree scores {:,}, loses {:,} and takes {} at worst, unlike its claim".format(*figures))
