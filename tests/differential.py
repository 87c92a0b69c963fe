"""Draws combinations of options, and compares every claim that the public API makes with brute force.

    python tests/differential.py FIRST_SEED LAST_SEED

Each new option joins `draw_game` or `check_seed`.
"""

import math
import random
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import oracle
from guesstree.builder import best_openers, build, merge, verify
from guesstree.db import stored_tree
from guesstree.games import Game, Rules, Turn
from guesstree.solver import advise, best_guesses, review
from searching import KINDS, hardship, with_weights

ROUNDING = 1e-9


class Play(NamedTuple):
    """A tree's figures from a position on, by weight."""

    lost: int
    score: int
    guesses: int  # as played
    worst: int


def undominated(plays):
    kept = []
    for play in sorted(set(plays)):
        if not any(all(a <= b for a, b in zip(other, play, strict=True)) for other in kept):
            kept.append(play)
    return kept


class Truth:
    """The figures of every tree that no other beats in all of them, by trying all trees."""

    def __init__(self, game):
        self.game, self.rules, self.weights = game, game.rules, oracle.weights_of(game)
        self.plays = cache(self._plays)

    def tiles(self, word):
        return oracle.split(word, self.rules.fold, self.rules.long_tiles)

    def marks(self, guess, secret):
        return oracle.feedback(self.rules, self.tiles(guess), self.tiles(secret))

    def legal_after(self, legal, guess, marks):
        return tuple(
            word for word in legal if oracle.is_legal(self.rules.mode, self.tiles(word), self.tiles(guess), marks)
        )

    def position(self, history):
        secrets, legal = self.game.answers, self.game.guesses
        for guess, marks in history:
            secrets = tuple(word for word in secrets if word != guess and self.marks(guess, word) == marks)
            legal = self.legal_after(legal, guess, marks)
        return secrets, legal, len(history)

    def _plays(self, secrets, legal, played, opening=()):
        plays = []
        for guess in opening[:1] or legal:
            groups = defaultdict(list)
            for secret in secrets:
                if secret != guess:
                    groups[self.marks(guess, secret)].append(secret)
            if not opening and guess not in secrets and len(groups) == 1:
                continue
            weight, limit = sum(map(self.weights.get, secrets)), self.rules.max_guesses
            price = 1 if played < limit else limit if played == limit else 0
            totals = [Play(weight * (played == limit), weight * price, weight, 1)]
            for marks, group in groups.items():
                below = self.plays(tuple(group), self.legal_after(legal, guess, marks), played + 1, opening[1:])
                totals = undominated(
                    Play(a.lost + b.lost, a.score + b.score, a.guesses + b.guesses, max(a.worst, b.worst + 1))
                    for a in totals
                    for b in below
                )
            plays += totals
        return undominated(plays)

    def rank(self, play):
        return {"wins": play.lost, "score": 0, "worst": play.worst}[self.rules.objective], play.score

    def best(self, plays):
        return min(map(self.rank, plays))

    def rivals(self, plays, own):
        """Those that a lower bound beside `own` speaks of."""
        if self.rules.objective == "worst":
            return [play for play in plays if play.worst <= own.worst]
        return [play for play in plays if play.lost <= own.lost]

    def figures(self, paths, played=0):
        limit, lengths = self.rules.max_guesses, {path[-1]: played + len(path) for path in paths}
        lost = sum(self.weights[word] for word, length in lengths.items() if length > limit)
        guesses = sum(self.weights[word] * (length - played) for word, length in lengths.items())
        within = sum(self.weights[word] * (min(length, limit) - played) for word, length in lengths.items())
        return Play(lost, within + limit * lost, guesses, max(lengths.values()) - played)


def draw_game(dice):
    name, mode = dice.choice([*KINDS, ("distle", "easy")])
    if dice.random() < 0.5:  # one family, and guesses that tell several of it apart at once
        letters = dice.sample("bcdefghij", dice.randint(3, 8))
        answers = [letter + "at" for letter in letters] + oracle.random_words(dice, dice.randint(0, 3), [3], "abtz")
        lengths = [3] if name == "wordle" else [3, 4, 5, 6]
        others = oracle.random_words(dice, dice.randint(1, 7), lengths, letters)
    elif name == "distle":
        answers = oracle.random_words(dice, dice.randint(1, 11), [1, 2, 2, 3], "abcd")
        others = oracle.random_words(dice, dice.randint(0, 5), [1, 2, 3, 4], "abcd")
    else:
        answers = oracle.families(dice, dice.randint(1, 14), 3, "abcdefgh")
        others = oracle.random_words(dice, dice.randint(0, 6), [3], "abcdefgh")
    fold = "b=c" if dice.random() < 0.15 else ""
    rules = Rules(name, mode, dice.choice([1, 2, 2, 3, 3, 4, 6]), dice.choice(["wins", "score", "worst"]), fold)
    if dice.random() < 0.25:  # some letters become digraphs, and some get vowel signs
        long_tiles = str.maketrans({"a": "ll", "d": "ny", "e": "lly", "f": "क", "g": "कि", "t": "किं"})
        answers, others = ([word.translate(long_tiles) for word in words] for words in (answers, others))
        rules = replace(rules, long_tiles="ll,ny,lly")
    game = Game.of(answers, others, rules)
    if len(game.answers) > 2 and dice.random() < 0.15:
        game = game.without({dice.choice(game.guesses)})
    length = min(len(game.guesses), dice.choice([0, 0, 0, 1, 2, 3] if mode == "easy" else [0, 0, 1]))
    if opening := dice.sample(game.guesses, length):
        game = replace(game, opener=opening[0], follow_ups=tuple(opening[1:]))
    return with_weights(game, dice.randrange(100)) if dice.random() < 0.45 else game


def check_strategy(truth, db, counts):
    game = truth.game
    strategy, tree = stored_tree(game, db)
    verify(game, db)
    own, start = truth.figures(tree.paths()), truth.position(())
    assert (strategy.lost_weight, strategy.score, strategy.worst) == (own.lost, own.score, own.worst)
    plays = truth.plays(*start, strategy.opening)
    with_opener = truth.plays(*start, strategy.opening or (strategy.opener,))
    for optimal, bound, rivals in (
        (strategy.optimal, strategy.lower_bound, plays),
        (strategy.opener_optimal, strategy.opener_bound, with_opener),
    ):
        assert not optimal or truth.rank(own) == truth.best(rivals)
        assert bound <= min(play.score for play in truth.rivals(rivals, own))
    assert strategy.worst_bound <= min(play.worst for play in plays)
    if not strategy.fixed_opener:
        better = [word for word in game.guesses if truth.best(truth.plays(*start, (word,))) < truth.rank(own)]
        assert len(set(better) - {strategy.opener}) <= strategy.openers_left
    for history, node in tree.walk():
        if 0 < len(history) < game.rules.max_guesses:
            part = truth.figures(node.paths(), len(history))
            rivals = truth.plays(*truth.position(history), game.fixed_after(history))
            if game.rules.objective == "worst":
                rivals = [play for play in rivals if play.worst + len(history) <= own.worst]
                assert node.claim.bound <= min(play.score for play in rivals)
            else:
                assert not node.claim.optimal or truth.rank(part) == truth.best(rivals)
                assert node.claim.bound <= min(play.score for play in truth.rivals(rivals, part))
            counts["nodes"] += 1
    counts["strategies"] += 1
    counts["unproved"] += not strategy.optimal
    return strategy


def check_ranking(truth, count, db, seconds, counts):
    game, start = truth.game, truth.position(())
    plays = {word: truth.plays(*start, game.opening or (word,)) for word in game.opening[:1] or game.guesses}
    ranked, proved = best_openers(game, count, db=db, time_limit=seconds)
    assert proved or seconds < math.inf
    assert len({each.opener for each in ranked}) == len(ranked) > 0
    for each in ranked:
        assert any(play.score <= each.score and play.worst <= each.worst for play in plays[each.opener])
        assert each.lower_bound <= truth.best(plays[each.opener])[1]
        if each.optimal:
            assert truth.best(plays[each.opener])[1] == each.score
            assert game.rules.objective != "worst" or truth.best(plays[each.opener])[0] == each.worst
    if proved:
        assert all(each.optimal for each in ranked)
        assert [truth.best(plays[each.opener]) for each in ranked] == sorted(map(truth.best, plays.values()))[:count]
    counts["rankings"] += 1
    counts["unproved"] += not proved


def check_advice(truth, advice, history, opening, counts):
    """The tree is not shown, so some tree that is good enough for the claim must have the advice's figures."""
    secrets, legal, played = truth.position(history)
    weight, rules = sum(map(truth.weights.get, secrets)), truth.rules
    lost, guesses = round(advice.risk * weight), round(advice.expected * weight)
    plays = truth.plays(secrets, legal, played, opening)
    with_guess = truth.plays(secrets, legal, played, opening or (advice.guess,))
    assert advice.guess in legal and opening[:1] in ((), (advice.guess,)) and advice.remaining == len(secrets)
    assert any(play.lost <= lost and play.guesses <= guesses for play in with_guess)
    if rules.objective != "worst":
        assert advice.lower_bound * weight <= min(play.guesses for play in plays if play.lost <= lost) * (1 + ROUNDING)
    if advice.optimal and (rules.objective != "worst" or advice.source == "live"):
        assert truth.best(with_guess) == truth.best(plays)
        assert rules.objective != "wins" or lost == truth.best(plays)[0]
        assert lost or guesses == truth.best(plays)[1]
    counts["advice"] += 1
    counts["unproved"] += not advice.optimal


def check_live(truth, dice, db, seconds, counts):
    game, secret, history = truth.game, dice.choice(truth.game.answers), []
    for _ in range(dice.randint(0, min(2, game.rules.max_guesses - 1))):
        guess = dice.choice(game.fixed_after(history)[:1] * 9 + truth.position(history)[1])
        if guess != secret:
            history.append(Turn(guess, truth.marks(guess, secret)))
    opening, count = game.fixed_after(history), dice.randint(2, 5)
    advice = advise(game, history, db, seconds)
    check_advice(truth, advice, history, opening, counts)
    assert advice.fixed == bool(opening)
    if advice.source == "live" and seconds == math.inf:  # heavy weights leave no room to break ties past the limit
        assert advice.optimal or (game.weights and advice.lost)

    (first, *others), proved = best_guesses(game, history, count, db, seconds)
    check_advice(truth, first, history, opening, counts)
    for other in others:
        check_advice(truth, other, history, (other.guess,), counts)
    if proved and (game.rules.objective != "worst" or first.source == "live"):
        position = truth.position(history)
        ranks = {word: truth.best(truth.plays(*position, (word,))) for word in position[1]}
        assert [ranks[each.guess] for each in (first, *others)] == sorted(ranks.values())[:count]

    played = review(game, [*(turn.guess for turn in history), secret], db, seconds)
    assert math.isclose(played.par + played.choice + played.luck, len(played.moves))


def check_seed(seed, folder, counts):
    dice = random.Random(seed)
    truth, (ours, theirs) = Truth(draw_game(dice)), (Path(folder, f"{seed}{side}.db") for side in "ab")
    game = truth.game

    @contextmanager
    def instalment(*limits):
        seconds = dice.choice(limits or [0, 0, 0.002, 0.01, math.inf])
        with hardship(dice, seconds):
            yield seconds

    check_ranking(truth, 2, theirs, 0, counts)
    with instalment() as seconds:
        check_live(truth, dice, ours, seconds, counts)
    count = dice.choice([1, 2, 3, len(game.guesses), None])
    for db in theirs, ours:
        with instalment() as seconds:
            check_ranking(truth, count, db, seconds, counts)
    if dice.random() < 0.3:  # a tree for other rules, which the searches may start from
        other_rules = Rules(game.rules.game, fold=game.rules.fold, long_tiles=game.rules.long_tiles)
        build(Game.of(game.answers, game.guesses, other_rules), ours, time_limit=0)
    if dice.random() < 0.3 and len(game.answers) > 2:  # a tree for a list that has since been edited
        dropped, extra = dice.choice(game.answers), dice.choice(game.guesses)
        build(Game.of({*game.answers, extra} - {dropped}, game.guesses, game.rules), ours, time_limit=0)
    for db in ours, theirs, ours:
        with instalment(0, 0, 0.002, 0.01) as seconds:
            build(game, db, time_limit=seconds, jobs=dice.choice([1, 2, 5]))
        check_strategy(truth, db, counts)
    with instalment(0):
        merge([theirs], ours)
    check_strategy(truth, ours, counts)
    with instalment() as seconds:
        check_live(truth, dice, ours, seconds, counts)
    with instalment(math.inf) as seconds:
        check_ranking(truth, count, ours, seconds, counts)
        build(game, ours, time_limit=seconds)
    assert check_strategy(truth, ours, counts).optimal
    counts["games"] += 1


if __name__ == "__main__":
    totals = Counter()
    for number in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as scratch:
            try:
                check_seed(number, scratch, totals)
            except Exception as fault:
                fault.add_note(f"Seed {number}: {draw_game(random.Random(number))}")
                raise
    print(dict(totals))
