"""Playing the certificate's tree, to show that its figures can be reached."""

import numpy as np

from .certificate import FalseProof, Header
from .rules import WIN, Game, are_met, feedback, hints_after


def check_tree(header: Header, game: Game) -> None:
    number, path_of = (
        {word: n for n, word in enumerate(header.guesses)},
        dict(zip(header.answers, header.paths, strict=True)),
    )
    paths = [path_of[header.guesses[word]] for word in game.word]
    nodes = [(np.arange(len(paths), dtype=np.uint16), 0, np.zeros(game.facts.shape[1], np.int64))]
    while nodes:
        answers, played, hints = nodes.pop()
        move, secret = paths[answers[0]][played : played + 1], header.guesses[game.word[answers[0]]]
        if not move or any(paths[answer][played : played + 1] != move for answer in answers):
            raise FalseProof(f"its tree has no one move for the answers that look like {secret} at turn {played + 1}")
        guess, is_opening = number.get(move[0], -1), header.opening[played : played + 1] in ([], move)
        if guess < 0 or not is_opening or not are_met(hints, game.facts, guess):
            raise FalseProof(f"its tree plays {move[0][:40]} on the way to {secret}, which is not allowed there")
        codes = feedback(game, guess, answers)
        order = np.argsort(codes, kind="stable")
        values, starts = np.unique(codes[order], return_index=True)
        for code, group in zip(values, np.split(answers[order], starts[1:]), strict=True):
            if code != WIN:
                nodes.append((group, played + 1, hints_after(game, hints, guess, group[0])))
            elif len(paths[group[0]]) > played + 1:
                raise FalseProof(f"its tree goes on after finding {move[0]}")

    lengths, limit = np.array(list(map(len, paths))), header.max_guesses
    figures = int(game.weight @ np.where(lengths > limit, 2 * limit, lengths)), int(sum(lengths > limit)), max(lengths)
    if figures != (header.score, header.lost, header.worst):
        raise FalseProof("its tree scores {:,}, loses {:,} and takes {} at worst, unlike its claim".format(*figures))
