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

    def _legal_after(self, legal, guess, marks):
        mode = self.rules.mode
        return legal if mode == "easy" else frozenset(w for w in legal if oracle.is_legal(mode, w, guess, marks))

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

    def _at_least(self, count, turns):
        return plus(self._turn(count, turns), self._turn(count - 1, turns - 1))

    def groups(self, guess, secrets):
        groups = defaultdict(list)
        for secret in secrets - {guess}:
            groups[oracle.feedback(self.rules, guess, secret)].append(secret)
        return groups

    def after(self, guess, secrets, legal, turns, to_beat=None):
        """The cost of the best play that starts with a guess; or anything that is not under `to_beat`."""
        groups = self.groups(guess, secrets)
        cost = plus(
            self._turn(len(secrets), turns), *(self._at_least(len(each), turns - 1) for each in groups.values())
        )
        for marks, group in groups.items():
            if to_beat and cost >= to_beat:
                break
            if len(group) > 2:
                best = self.best(frozenset(group), self.legal_after(legal, guess, marks), turns - 1)
                cost = plus(cost, best, [-figure for figure in self._at_least(len(group), turns - 1)])
        return cost

    def _best(self, secrets, legal, turns):
        least = self._at_least(len(secrets), turns)
        if len(secrets) <= 2 or (turns <= 1 and not self.breaks_ties):
            return least
        best, splits = None, {guess: len(self.groups(guess, secrets)) + (guess in secrets) for guess in legal}
        for guess in sorted(legal, key=lambda guess: (-splits[guess] - (guess in secrets), guess)):
            if splits[guess] > 1 and best != least:
                cost = self.after(guess, secrets, legal, turns, best)
                best = min(cost, best or cost)
        return best


def plus(*costs):
    return tuple(map(sum, zip(*costs, strict=True)))
