"""A plain solver for up to a few hundred answers. It shares no code with the product.

Its only shortcut is the one that needs no argument: an answer that is not guessed next takes two guesses or more.
"""

from collections import defaultdict
from functools import cache

import oracle


class Reference:
    """A cost is (games lost, score, guesses past the limit) from a position on, in the objective's order.

    Losses count only under `wins`, and late guesses only if ties are broken.
    """

    def __init__(self, game, breaks_ties=False):
        self.game, self.rules, self.breaks_ties = game, game.rules, breaks_ties
        self.best, self.legal_after = cache(self._best), cache(self._legal_after)
        self.can_win = cache(self._can_win)
        self.weights = oracle.weights_of(game)
        self.allowed_by = cache(self._allowed_by)
        self.marks = cache(lambda guess: {word: oracle.feedback(game.rules, guess, word) for word in game.answers})

    def _legal_after(self, legal, guess, marks):
        return legal if self.rules.mode == "easy" else legal & self.allowed_by(guess, marks)

    def _allowed_by(self, guess, marks):
        return frozenset(word for word in self.game.guesses if oracle.is_legal(self.rules.mode, word, guess, marks))

    def position(self, secrets, played=()):
        """The arguments of `best` for those answers, after those guesses."""
        legal, secrets = frozenset(self.game.guesses), frozenset(secrets)
        for guess in played:
            legal = self.legal_after(legal, guess, oracle.feedback(self.rules, guess, min(secrets)))
        return secrets, legal, self.rules.max_guesses - len(played)

    def _turn(self, count, turns):
        if turns > 0:
            return 0, count, 0
        first_late = count * (turns == 0)
        return (
            first_late * (self.rules.objective == "wins"),
            first_late * self.rules.max_guesses,
            count * self.breaks_ties,
        )

    def weigh(self, secrets):
        return sum(map(self.weights.get, secrets))

    def _at_least(self, secrets, turns):
        total = self.weigh(secrets)
        return plus(self._turn(total, turns), self._turn(total - max(map(self.weights.get, secrets)), turns - 1))

    def groups(self, guess, secrets):
        groups, marks = defaultdict(list), self.marks(guess)
        for secret in secrets - {guess}:
            groups[marks[secret]].append(secret)
        return groups

    def after(self, guess, secrets, legal, turns, to_beat=None):
        """The cost of the best play that starts with a guess; or anything that is not under `to_beat`."""
        groups = self.groups(guess, secrets)
        cost = plus(
            self._turn(self.weigh(secrets), turns), *(self._at_least(each, turns - 1) for each in groups.values())
        )
        for marks, group in groups.items():
            if to_beat and cost >= to_beat:
                break
            if len(group) > 2:
                best = self.best(frozenset(group), self.legal_after(legal, guess, marks), turns - 1)
                cost = plus(cost, best, [-figure for figure in self._at_least(group, turns - 1)])
        return cost

    def _can_win(self, secrets, legal, turns):
        """Every game. This is far quicker to tell than a cost."""
        if len(secrets) == 1 or turns <= 1:
            return len(secrets) <= turns
        return any(
            all(
                self.can_win(frozenset(group), self.legal_after(legal, guess, marks), turns - 1)
                for marks, group in self.groups(guess, secrets).items()
            )
            for guess in sorted(legal)
        )

    def _best(self, secrets, legal, turns):
        least = self._at_least(secrets, turns)
        if len(secrets) <= 2 or (turns <= 1 and not self.breaks_ties):
            return least
        best, total, lightest_first = None, self.weigh(secrets), sorted(secrets, key=self.weights.get)
        weights, counts = [self.weights[word] for word in lightest_first], {}
        for guess in legal:
            heaviest = dict(zip(map(self.marks(guess).get, lightest_first), weights, strict=True))
            if len(heaviest) > 1:
                counts[guess] = sum(heaviest.values()), self.weights[guess] * (guess in secrets)
        ahead = range(turns, turns - 3, -1)
        bounds = cache(lambda caught, won: plus(*map(self._turn, (total, total - won, total - caught), ahead)))
        for bound, guess in sorted((bounds(*counts[guess]), guess) for guess in counts):
            if best and bound >= best:
                break
            cost = self.after(guess, secrets, legal, turns, best)
            best = min(cost, best or cost)
        return best


def plus(*costs):
    return tuple(map(sum, zip(*costs, strict=True)))
