"""The searcher of an install without Numba. Its work is counted, so a position always gets the same move."""

from collections.abc import Sequence

from ..games.plain import Choice
from ..games.proofs import cost_of, unsearched_claim
from ..games.tree import Path
from .plays import Play, Plays
from .situations import Situation

_SPLITS_A_SECOND = 25  # of a game's `plain_words`, on a slow machine
_MOVE_SECONDS = 0.2  # for an agent
_MOST_SECONDS = 5  # one step of looking ahead gains nothing from more
_LEVELS = 5  # of a tree, each of which may take as much work as its first guess
_PAIRS_AN_ANSWER = 15  # in a tree that is given no time


def _pairs_in(situation: Situation, seconds: float) -> int:
    return int(min(seconds, _MOST_SECONDS) * _SPLITS_A_SECOND * situation.rules.variant.plain_words)


def _choice(situation: Situation, seconds: float) -> Choice:
    pairs = _pairs_in(situation, seconds)
    others = situation.legal[:: 1 + len(situation.legal) // max(pairs, situation.rules.variant.plain_words)]
    return Choice(situation.rules, situation.answers, situation.weights, situation.turns, others, pairs)


def quick_guess(situation: Situation) -> str:
    return _choice(situation, _MOVE_SECONDS).ranked()[0]


def trees_in(situation: Situation, seconds: float) -> float:
    return _pairs_in(situation, seconds) / (_PAIRS_AN_ANSWER * len(situation.answers))


def search(situation: Situation, seconds: float, jobs: int | None, opening: Sequence[str], wanted: int) -> Plays:
    choice = _choice(situation, seconds / _LEVELS)
    if opening:
        trees = [choice.tree(opening)]
    else:
        weighed = choice.ranked(wanted)
        shared = choice._replace(others=weighed, pairs=choice.pairs // wanted)
        trees = [shared.tree([guess]) for guess in weighed[:wanted]]
    best: dict[str, Play] = {}
    for paths in sorted([*trees, *situation.trees_with(opening)], key=lambda paths: _rank(situation, paths)):
        best.setdefault(paths[0][0], _play(situation, paths))
    ranked = list(best.values())[:wanted]
    return Plays(ranked, ranked[0].claim, is_final=False)


def _rank(situation: Situation, paths: Sequence[Path]) -> tuple[object, ...]:
    return cost_of(situation.root_of(paths), situation.rules.tariff, counts_late=True)


def _play(situation: Situation, paths: Sequence[Path]) -> Play:
    rules = situation.rules
    claim = unsearched_claim(situation.root_of(paths), rules.tariff, rules.max_guesses - situation.turns)
    return Play(paths, claim._replace(optimal=False))
