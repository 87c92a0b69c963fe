"""Play that looks one guess ahead, by the plain rules. It needs no kernel, and proves nothing."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from .rules import Rules
from .tree import Path
from .variant import Feedback, Turn

_LARGEST_SAMPLE = 256  # of the answers, to weigh a guess on
_FEWEST_TRIED = 3  # guesses, where the sample is small enough for that to take no time


class Choice(NamedTuple):
    """A position, and the work that may go into its guess."""

    rules: Rules
    answers: Sequence[str]
    weights: Mapping[str, int]  # an answer that is not in it weighs 1
    turns: int  # left before the limit
    others: Sequence[str] = ()  # legal guesses to try beside the answers
    pairs: int = 0  # of a guess and an answer, whose feedback may be worked out

    def ranked(self, fewest: int = _FEWEST_TRIED) -> list[str]:
        """The guesses that there was time to weigh, best first."""
        likeliest = sorted(self.answers, key=lambda word: -self.weights.get(word, 1))
        if (len(likeliest) <= 2 or self.turns == 1) and fewest <= _FEWEST_TRIED:
            return likeliest
        sample = likeliest[:: 1 + len(likeliest) // _LARGEST_SAMPLE]
        tried = self._promising(sample)[: max(fewest, self.pairs // len(sample))]
        return sorted(tried, key=lambda guess: self._outlook(guess, sample))

    def _promising(self, sample: Sequence[str]) -> list[str]:
        """Answers and other guesses by turns. A letter that half of the answers have tells most."""
        holders = Counter(letter for word in sample for letter in set(word))
        worth = defaultdict(int, {letter: count * (len(sample) - count) for letter, count in holders.items()})

        def in_order(words: Sequence[str]) -> list[str]:
            return sorted(words, key=lambda word: -sum(map(worth.__getitem__, set(word))))

        by_turns = chain.from_iterable(zip_longest(in_order(sample), in_order(self.others)))
        return list(dict.fromkeys(filter(None, by_turns)))

    def _outlook(self, guess: str, sample: Sequence[str]) -> tuple[int, float]:
        """The weight that is sure to be lost after it, and a rough count of the guesses to come."""
        lost, guesses = 0, 0.0
        groups = self._groups(guess, sample)
        if len(groups) == 1 and guess not in sample:
            return 1 + sum(self.weights.get(word, 1) for word in sample), math.inf  # it tells nothing
        for group in groups.values():
            weights = [self.weights.get(word, 1) for word in group]
            guesses += sum(weights) * (1 + math.log2(len(group)) / 2)  # exact for one or two equal answers
            if self.turns == 1:
                lost += sum(weights)
            elif self.turns == 2:
                lost += sum(weights) - max(weights)
        return lost, guesses

    def _groups(self, guess: str, answers: Sequence[str]) -> dict[Feedback, list[str]]:
        groups = defaultdict[Feedback, list[str]](list)
        for answer in answers:
            if answer != guess:
                groups[self.rules.feedback(guess, answer)].append(answer)
        return groups

    def tree(self, opening: Sequence[str] = ()) -> list[Path]:
        """Its groups share as much work again, and try only the guesses that were weighed here."""
        paths: list[Path] = []
        waiting: list[tuple[Choice, Path]] = [(self, ())]
        while waiting:
            choice, played = waiting.pop()
            fixed = opening[len(played) : len(played) + 1]
            weighed = choice.others if fixed else choice.ranked()
            guess = fixed[0] if fixed else weighed[0]
            path = (*played, guess)
            if guess in choice.answers:
                paths.append(path)
            for feedback, group in choice._groups(guess, choice.answers).items():
                waiting.append((choice._after(Turn(guess, feedback), group, weighed), path))
        return paths

    def _after(self, turn: Turn, group: Sequence[str], weighed: Sequence[str]) -> "Choice":
        pairs = self.pairs * len(group) // len(self.answers)
        kept = weighed[: pairs // len(group)] if len(group) > 2 else ()
        others = [word for word in kept if self.rules.allows(word, [turn])]
        return self._replace(answers=group, turns=self.turns - 1, others=others, pairs=pairs)
