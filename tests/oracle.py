"""Independent truth for tests. It shares no code with the product, and is written for plainness, not speed."""

import itertools
import random
import time
from collections import Counter, defaultdict
from functools import cache


@cache
def tiles(guess, secret):
    """A letter that is out of place is yellow if it is among the first so many such copies."""

    def tile(i):
        if guess[i] == secret[i]:
            return "g"
        misses = [j for j in range(len(guess)) if guess[j] != secret[j]]
        available = sum(secret[j] == guess[i] for j in misses)
        return "y" if sum(guess[j] == guess[i] for j in misses if j <= i) <= available else "b"

    return "".join(map(tile, range(len(guess))))


@cache
def edits(guess, secret, matches_first=True):
    """The shortest edit list from the words' ends; among equals, the first in the order tried."""
    if not guess or not secret:
        return "I" * len(secret) + "D" * len(guess)
    same = guess[-1] == secret[-1]
    diagonal = ("" if same else "R") + edits(guess[:-1], secret[:-1], matches_first)
    others = ["I" + edits(guess, secret[:-1], matches_first), "D" + edits(guess[:-1], secret, matches_first)]
    if len(guess) > 1 and len(secret) > 1 and guess[-2:] == secret[-2:][::-1]:
        others.insert(0, "T" + edits(guess[:-2], secret[:-2], matches_first))
    return min([*others, diagonal] if same and not matches_first else [diagonal, *others], key=len)


@cache
def split(word, fold, long_tiles):
    rest, found = word.translate(str.maketrans(fold[::4], fold[2::4])), ()
    while rest:
        tile = max([rest[0], *filter(rest.startswith, long_tiles.split(","))], key=len)
        rest, found = rest[len(tile) :], (*found, tile)
    return found


def feedback(rules, guess, secret):
    return tiles(guess, secret) if rules.game == "wordle" else edits(guess, secret)


@cache
def is_legal(mode, word, guess, marks):
    if mode == "strict":
        return tiles(guess, word) == marks
    hinted = Counter(letter for letter, mark in zip(guess, marks, strict=False) if mark != "b")
    greens = [i for i, mark in enumerate(marks) if mark == "g"]
    return mode == "easy" or (hinted <= Counter(word) and all(word[i] == guess[i] for i in greens))


def weights_of(game):
    return defaultdict(lambda: 0, zip(game.answers, game.weights or [1] * len(game.answers), strict=True))


def optimum(game, opener=None):
    """The best (weight lost, score) of any tree, by trying them all."""
    rules = game.rules
    weights = weights_of(game)
    order = (lambda pair: pair) if rules.objective == "wins" else (lambda pair: pair[::-1])

    @cache
    def still_legal(legal, guess, marks):
        return tuple(word for word in legal if is_legal(rules.mode, word, guess, marks))

    def after(guess, secrets, legal, turn):
        groups = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                groups[feedback(rules, guess, secret)].append(secret)
        lost, score = 0, turn * weights[guess] * (guess in secrets)
        for marks, group in groups.items():
            if len(group) == len(secrets) and turn > 1:
                return 10**15, 10**15  # it learns nothing, so any answer is a better guess
            free = rules.mode == "easy" or len(group) == 1 or turn + 1 >= rules.max_guesses
            allowed = legal if free else still_legal(legal, guess, marks)
            more = best(tuple(group), allowed, turn + 1)
            lost, score = lost + more[0], score + more[1]
        return lost, score

    @cache
    def best(secrets, legal, turn):
        if turn > rules.max_guesses:
            return (lost := sum(map(weights.get, secrets))), lost * 2 * rules.max_guesses
        if len(secrets) == 1:
            return 0, turn * weights[secrets[0]]
        if turn == rules.max_guesses:  # only an answer can still win, and answers are always legal
            legal = secrets
        return min((after(guess, secrets, legal, turn) for guess in legal), key=order)

    opener = opener or game.opener
    return after(opener, game.answers, game.guesses, 1) if opener else best(game.answers, game.guesses, 1)


def best_rank(game):
    """For any objective and opening: the least (weight lost, score), (worst case, score) or (0, score)."""
    rules, weights, limit = game.rules, weights_of(game), game.rules.max_guesses

    @cache
    def best(secrets, legal, turn, deadline):
        """(weight that is past the deadline, score)"""
        if turn > max(limit, deadline or 0):
            return (weight := sum(map(weights.get, secrets))) * bool(deadline), weight * 2 * limit
        is_fixed, outcomes = turn <= len(game.opening), []
        for guess in game.opening[turn - 1 : turn] or (legal if len(secrets) > 1 else secrets):
            groups, own = defaultdict(list), weights[guess] * (guess in secrets)
            for secret in set(secrets) - {guess}:
                groups[feedback(rules, guess, secret)].append(secret)
            if is_fixed or own or len(groups) > 1:
                parts = [(own * (turn > (deadline or turn)), own * (turn if turn <= limit else 2 * limit))]
                for marks, group in groups.items():
                    allowed = tuple(word for word in legal if is_legal(rules.mode, word, guess, marks))
                    parts.append(best(tuple(sorted(group)), allowed, turn + 1, deadline))
                outcomes.append(tuple(map(sum, zip(*parts, strict=True))))
        return min(outcomes)

    if rules.objective != "worst":
        return best(game.answers, game.guesses, 1, limit if rules.objective == "wins" else None)
    results = ((worst, best(game.answers, game.guesses, 1, worst)) for worst in itertools.count(1))
    return next((worst, score) for worst, (late, score) in results if not late)


def judge(paths, game):
    """The (weight lost, score) of a tree given as paths. Fails if it is not a legal strategy."""
    rules, moves, allowed = game.rules, {}, set(game.guesses)
    assert sorted(path[-1] for path in paths) == sorted(game.answers)
    for path in paths:
        seen = ()
        for guess in path:
            assert guess in allowed
            assert moves.setdefault(seen, guess) == guess
            assert all(is_legal(rules.mode, guess, *turn) for turn in seen)
            seen += ((guess, feedback(rules, guess, path[-1])),)
    weights, limit = weights_of(game), rules.max_guesses
    lost = sum(weights[path[-1]] for path in paths if len(path) > limit)
    return lost, sum(len(path) * weights[path[-1]] for path in paths if len(path) <= limit) + 2 * limit * lost


def random_words(dice: random.Random, count, lengths, alphabet):
    """Up to `count` different words."""
    return sorted({"".join(dice.choices(alphabet, k=dice.choice(lengths))) for _ in range(count)})


def families(dice: random.Random, count, length, alphabet):
    """Words that differ from a few stems in one or two places, which is what makes traps."""
    stems, words = random_words(dice, 1 + count // 8, [length], alphabet), set()
    for _ in range(count):
        letters = list(dice.choice(stems))
        for place in dice.sample([0, 0, length - 1], dice.randint(1, 2)):
            letters[place] = dice.choice(alphabet)
        words.add("".join(letters))
    return sorted(words)


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result
