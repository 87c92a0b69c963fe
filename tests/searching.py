"""Ways into the search, for the tests that look inside it."""

import random

import numpy as np
import oracle
from guesstree.builder.scheduling.search import Search
from guesstree.builder.scheduling.tuning import Room, Tuning, tuned
from guesstree.builder.tables.complete import whole_table
from guesstree.builder.tables.feedback import Query
from guesstree.builder.tables.problem import Problem
from guesstree.builder.workers.alarm import Alarm
from guesstree.builder.workers.crew import threads
from guesstree.games import Game, Rules, load_game
from guesstree.ledger.positions import Position
from guesstree.ledger.questions import Question

MODES = ["easy", "hard", "strict"]
OBJECTIVES = ["wins", "score"]
KINDS = [*(("wordle", mode) for mode in MODES), ("distle", "easy")]
NEVER = np.zeros(1, np.uint8)


# Small games take the routes that large ones do: tables leave guesses out, searches halt, and positions give way.
STARVED = Tuning(first_work=300, least_work=1, longest_work=10_000, whole_answers=0)


def problem_of(game):
    return Problem.of(game)


def start_of(problem):
    return Position.of(problem.answers, problem.rules.max_guesses)


def query_for(problem, position=None, *limits):
    """The limits are a cutoff and an allowance."""
    return Query(position or start_of(problem), problem.rules.tariff, NEVER, *limits)


def proved_cost(problem, position=None):
    _, floor, _ = whole_table(problem, NEVER).prove(query_for(problem, position))
    return problem.rules.tariff.unpack(floor.cost)


def new_search(game, wanted=1):
    return Search(problem_of(game), game.rules.max_guesses, game.opening, wanted)


def search(game, jobs=1, seconds=float("inf"), watch=lambda running: None, wanted=1):
    """`watch` is called with the search whenever its ledger may be read."""
    running = new_search(game, wanted)
    with threads(jobs) as crew:
        running.run(crew, Alarm(seconds), lambda: watch(running))
    return running


def question_of(running):
    ledger = running.ledger
    return Question(ledger, ledger.start(ledger.tariff, ledger.turns))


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


def in_a_huge_alphabet(game):
    """With guesses that can tell nothing, and have too many traits among them for a table to do without its cells."""
    length = len(game.answers[0])
    useless = ["".join(chr(0x4E00 + length * word + place) for place in range(length)) for word in range(520 // length)]
    return Game.of(game.answers, [*game.guesses, *useless], game.rules)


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


def hardship(dice, seconds):
    """Settings with starved work, tiny tables and few trees, or with some of those.

    A search that must end in a proof is starved less, since it would come to trying every tree.
    """
    tuning, scale = Tuning(whole_answers=dice.choice([0, 500])), 1 if seconds < 1 else 1000
    if dice.random() < 0.7:
        first_work, longest_work = scale * dice.choice([1, 3, 30]), dice.choice([10 * scale, 100 * scale, 10**9])
        tuning = tuning._replace(first_work=first_work, least_work=dice.choice([1, 300]), longest_work=longest_work)
    return tuned(tuning, Room(dice.choice([40 if seconds < 1 else 150, 200, Room().cells]), dice.choice([1, 100])))


def rank_of(strategy):
    return {"wins": strategy.lost_weight, "score": 0, "worst": strategy.worst}[strategy.objective], strategy.score
