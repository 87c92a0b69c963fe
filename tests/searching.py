"""Ways into the search, for the tests that look inside it."""

import random
from contextlib import contextmanager

import numpy as np
import oracle
import pytest
from guesstree.builder import openers, pieces, scheduler, sweep
from guesstree.builder.problem import Problem
from guesstree.builder.searches import Search
from guesstree.builder.workers import Alarm, Crew, threads
from guesstree.games import Game, Rules, load_game

MODES = ["easy", "hard", "strict"]
OBJECTIVES = ["wins", "score"]
KINDS = [*(("wordle", mode) for mode in MODES), ("distle", "easy")]
NEVER = np.zeros(1, np.uint8)


def problem_of(game):
    return Problem.of(game)


def search(game, jobs=1, seconds=float("inf"), watch=None, **options):
    """`watch` is called with the search whenever its ledger may be read."""
    with threads(jobs) as workers:
        running = Search(problem_of(game), Crew(workers, Alarm(seconds)), game.opening, **options)
        running.run(*[lambda: watch(running)] * bool(watch))
    return running


def with_weights(game, seed):
    """A few levels, a long tail, one heavy word, or totals too large for a 16-bit catch."""
    dice, count = random.Random(seed), len(game.answers)
    kinds = (
        lambda: dice.choice([1, 4, 16, 16]),
        lambda: 1 + int(200 * dice.random() ** 4),
        lambda: 50 if dice.random() < 2 / count else 1,
        lambda: dice.randint(1, 4_000_000 // count),
        lambda: dice.randint(2, 3),
    )
    return game.with_weights([kinds[seed % len(kinds)]() for _ in range(count)])


def medium_game(seed, mode, objective="wins", answers=70, extra=25, limit=4):
    """Real words that share an ending or a few letters, so that groups are large and some games are lost."""
    dice = random.Random(f"{seed}{mode}")
    if seed % 2:
        words = oracle.families(dice, 2 * (answers + extra), 4, "abcdefghijkl")
    else:
        place, letter = dice.choice([(1, "a"), (2, "i"), (1, "o"), (3, "e")])
        words = [word for word in load_game("english", length=4 + seed // 2 % 3).answers if word[place] == letter]
    words = dice.sample(words, min(len(words), answers + extra))
    return Game.of(words[:answers], words[answers:], Rules("wordle", mode, limit, objective))


def any_small_game(seed, game, mode, objective):
    """With traps, a limit that may bite, and now and then weights or a fixed opening."""
    dice = random.Random(f"{seed}{game}{mode}{objective}")
    if game == "distle":
        answers, others = (oracle.random_words(dice, count, [1, 2, 2, 3], "abcd") for count in (dice.randint(1, 14), 3))
    else:
        answers, others = (
            oracle.families(dice, dice.randint(1, 18), 3, "abcdefgh"),
            oracle.random_words(dice, 4, [3], "abcdefgh"),
        )
    words = sorted({*answers, *others})
    opening = dice.sample(words, min(len(words), dice.choice([0, 0, 1, 2, 3] if mode == "easy" else [0, 0, 1])))
    made = Game.of(answers, others, Rules(game, mode, dice.choice([1, 2, 3, 3, 4, 6]), objective), opening or None)
    return with_weights(made, seed) if seed % 3 == 0 else made


@contextmanager
def hardship(dice):
    """Starved work and tiny tables, so that small games take the routes that large ones do."""
    with pytest.MonkeyPatch.context() as patch:
        if dice.random() < 0.6:
            patch.setattr(scheduler, "_ONE_PIECE", 0)
        if dice.random() < 0.6:
            patch.setattr(pieces, "_LEAST_WORK", 1)
            patch.setattr(pieces, "_LIKELY_PROVED", 0)
            patch.setattr(pieces, "_FEWEST_GUESSES", 0)
            defaults = (*Search.__init__.__defaults__[:-1], dice.choice([1, 10, 100]))
            patch.setattr(Search.__init__, "__defaults__", defaults)
        if dice.random() < 0.3:
            patch.setattr(sweep, "can_refute", lambda _: False)
        if dice.random() < 0.3:
            patch.setattr(openers, "_MOST_AT_ONCE", 0)
        yield


def rank_of(strategy):
    return {"wins": strategy.lost_weight, "score": 0, "worst": strategy.worst}[strategy.objective], strategy.score
