"""A finished game, move by move: what choice cost, and what luck did."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from .. import InputError
from ..db import Location
from ..games import Feedback, Game, Turn
from ..games.game import texts
from ..games.typed import is_feedback
from .advice import LIVE_SECONDS, Advice, search_situation, stored_advice
from .situations import Situation, situation_after


class ReviewedMove(NamedTuple):
    """Expectations count the guesses from this move on, with the best play after it."""

    guess: str
    feedback: Feedback
    remaining: int  # before the move
    expected: float
    best: str
    best_expected: float
    choice: float  # guesses lost by not playing `best`; 0 for a move that is shorter but riskier
    luck: float  # guesses lost to the feedback; below 0 if it was kind
    optimal: bool  # whether both plays are proved best
    lost: int  # answers that the best play after the move loses
    best_lost: int
    risk: float  # the chance of losing the game, with the best play after the move
    best_risk: float
    played_optimal: bool  # whether `expected` is proved
    best_optimal: bool  # whether `best_expected` is


class Review(NamedTuple):
    """The guesses played come to `par + choice + luck`."""

    moves: list[ReviewedMove]
    par: float
    choice: float
    luck: float
    won: bool  # within the limit

    def summary(self) -> dict[str, Any]:
        """The fields that JSON output shows."""
        return self._asdict() | {"guesses": len(self.moves), "moves": [move._asdict() for move in self.moves]}


def beside_the_best(
    game: Game,
    history: Sequence[Turn],
    situation: Situation,
    guess: str,
    db: Location,
    time_limit: float,
    jobs: int | None = None,
) -> tuple[Advice, Advice]:
    """The best play that starts with a guess, and the best play of all."""
    fixed, best = game.fixed_after(history), stored_advice(game, history, db)
    if best and guess == best.guess:
        return best, best
    situation = situation.with_stored_trees(replace(game, opener=None, follow_ups=()), history, db)
    best = best or search_situation(situation, time_limit, jobs, fixed)
    played = best if guess == best.guess else search_situation(situation, time_limit, jobs, [guess])
    # A fixed opening's proof says nothing of other guesses, and one that beats it is not thereby proved the best.
    may_be_beaten = bool(fixed) or not best.optimal
    if may_be_beaten and played.risk <= best.risk and played.expected < best.expected:
        return played, played._replace(optimal=False)
    return played, best


def review(
    game: Game, words: Sequence[str], db: Location = None, time_limit: float = LIVE_SECONDS, jobs: int | None = None
) -> Review:
    """`words` are the guesses, the secret last. `time_limit` is for each search."""
    guesses = list(map(game.word, texts(words, "The guesses")))
    if not guesses:
        raise InputError("A review needs the guesses, with the secret last.")
    for guess, after in pairwise(guesses):
        if after not in game.allowed and is_feedback(game, guess, after):
            raise InputError(f"{after} is feedback, not a word. Give the guesses alone, with the secret last.")
    secret = guesses[-1]
    if set(guesses[guesses.index(secret) :]) != {secret}:
        raise InputError(f"The game goes on after finding {secret}. The secret comes last.")
    del guesses[guesses.index(secret) + 1 :]
    if secret not in game.answers:
        logging.getLogger(__name__).info("%s is not a listed answer, so no advice would have expected it.", secret)
    with_secret = game if secret in game.allowed else replace(game, guesses=tuple(sorted([*game.guesses, secret])))

    history: list[Turn] = []
    compared = []
    for number, guess in enumerate(guesses, 1):
        if reason := game.rules.breach(guess, history):
            raise InputError(f"Turn {number} ({guess}) breaks {game.rules.mode} mode: {reason}.")
        compared.append(
            beside_the_best(game, history, situation_after(with_secret, history), guess, db, time_limit, jobs)
        )
        history.append(Turn(guess, game.rules.feedback(guess, secret)))

    still_to_come = [best.expected for _, best in compared[1:]] + [0.0]
    moves = [
        ReviewedMove(
            *turn,
            remaining=best.remaining,
            expected=played.expected,
            best=best.guess,
            best_expected=best.expected,
            choice=max(played.expected - best.expected, 0.0),
            luck=1 + later - max(played.expected, best.expected),
            optimal=played.optimal and best.optimal,
            lost=played.lost,
            best_lost=best.lost,
            risk=played.risk,
            best_risk=best.risk,
            played_optimal=played.optimal,
            best_optimal=best.optimal,
        )
        for turn, (played, best), later in zip(history, compared, still_to_come, strict=True)
    ]
    choice, luck = sum(move.choice for move in moves), sum(move.luck for move in moves)
    return Review(moves, moves[0].best_expected, choice, luck, len(moves) <= game.rules.max_guesses)
