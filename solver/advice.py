"""The best next guess: from a stored tree if the game is on one, else from a live search."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .. import InputError
from ..db import Location, Strategy, stored_node
from ..dictionaries.commonness import PLAUSIBLE, likelihoods
from ..games import Game, Node, Rules, Turn
from ..games.proofs import cost_of
from ..games.tree import Path
from ..games.typed import as_turns
from ..ledger import Claim
from .searchers import searcher
from .situations import Situation, fitting_any_tie_break, situation_after, unlisted_fitting

LIVE_SECONDS = 1.5
MOST_ALTERNATIVES = 100
_NEAR_THE_END, _NAMED = 2, 3  # listed answers, and other words
UNLISTED = "No listed answer fits, so the secret is one of the other allowed guesses, or some feedback is mistyped."
OTHER_TIES = "This feedback fits only if the host breaks ties between edits in its own way, or some is mistyped."


class Advice(NamedTuple):
    guess: str  # once solved, the secret
    source: str  # stored or live
    remaining: int  # answers that still fit
    expected: float  # guesses from now, this one included
    optimal: bool  # proved
    lower_bound: float  # on `expected`, for all play that loses no more games; proved
    solved: bool = False
    note: str = ""
    lost: int = 0  # of those answers, the ones that the advised play finds too late
    risk: float = 0.0  # the chance of that
    unlisted: int = 0  # other allowed words that fit too
    fixed: bool = False  # whether the game's opening fixes the guess, so that the claims speak only of play with it

    @classmethod
    def of(cls, node: Node, claim: Claim, source: str, rules: Rules, turns: int) -> "Advice":
        """To play a tree with `turns` left before the limit."""
        bound = claim.fewest_guesses(node.mass, node.lost_weight, turns, rules.max_guesses) / node.weight
        risk = node.lost_weight / node.weight
        return cls(node.guess, source, node.answers, node.expected, claim.optimal, bound, lost=node.lost, risk=risk)

    def with_unlisted(self, game: Game, history: Sequence[Turn]) -> "Advice":
        """A list may lack the secret, so count the other words that fit, and near the end name the plausible ones."""
        if self.note == UNLISTED:
            return self
        others, note = unlisted_fitting(game, history), self.note
        if not note and others and self.remaining <= _NEAR_THE_END:
            weights = likelihoods(others)
            if named := sorted(
                (word for word in others if weights[word] >= PLAUSIBLE), key=lambda word: -weights[word]
            ):
                note = f"The secret may be a word that the list lacks, such as {' or '.join(named[:_NAMED])}."
        return self._replace(unlisted=len(others), note=note)

    @classmethod
    def from_node(cls, game: Game, strategy: Strategy, node: Node, history: Sequence[Turn]) -> "Advice":
        claim = strategy.verdict.opener if game.opener and not history else node.claim
        turns = game.rules.max_guesses - len(history)
        advice = cls.of(node, claim, "stored", game.rules, turns)._replace(fixed=bool(game.fixed_after(history)))
        return advice.with_unlisted(game, history)

    def summary(self) -> dict[str, Any]:
        """The fields that JSON output shows."""
        return {"solved": True, "guess": self.guess} if self.solved else self._asdict()


def advise(
    game: Game,
    turns: Iterable[tuple[str, str]] = (),
    db: Location = None,
    time_limit: float = LIVE_SECONDS,
    jobs: int | None = None,
) -> Advice:
    """`time_limit` is for a live search, which always finishes its first complete tree."""
    history = as_turns(game, turns)
    return solved(game, history) or stored_advice(game, history, db) or live_advice(game, history, db, time_limit, jobs)


def solved(game: Game, history: Sequence[Turn]) -> Advice | None:
    """The end of a game that is won. Raises InputError if the win contradicts an earlier turn."""
    for played, (guess, feedback) in enumerate(history, 1):
        if feedback == game.rules.winning(guess):
            if played < len(history):
                raise InputError(f"Turn {played} ({guess}) won the game, but more turns follow it.")
            for number, turn in enumerate(history, 1):
                if not fitting_any_tie_break(game.rules, [guess], turn):
                    raise InputError(f"The secret {guess} does not fit turn {number} ({turn.guess} {turn.feedback}).")
            return Advice(guess, "stored", 0, 0.0, optimal=True, lower_bound=0.0, solved=True)
    return None


def stored_advice(game: Game, history: Sequence[Turn], db: Location = None) -> Advice | None:
    found = stored_node(game, history, db)
    return Advice.from_node(game, *found, history) if found else None


def live_advice(
    game: Game, history: Sequence[Turn], db: Location = None, time_limit: float = LIVE_SECONDS, jobs: int | None = None
) -> Advice:
    situation, fixed = situation_after(game, history).with_stored_trees(game, history, db), game.fixed_after(history)
    advice = search_situation(situation, time_limit, jobs, fixed)._replace(fixed=bool(fixed))
    return advice.with_unlisted(game, history)


def search_situation(
    situation: Situation, time_limit: float, jobs: int | None = None, opening: Sequence[str] = ()
) -> Advice:
    """With an `opening`, the advice is about the best play that starts with those guesses."""
    return live_summary(situation, *best_play(situation, time_limit, jobs, opening))


def best_play(
    situation: Situation, time_limit: float, jobs: int | None = None, opening: Sequence[str] = ()
) -> tuple[Sequence[Path], Claim | None]:
    """A tree, and the claim for it if it took a search."""
    if len(situation.answers) <= 2:
        answers = sorted(situation.answers, key=lambda word: (-situation.weights.get(word, 1), word not in opening))
        if list(opening) in ([], answers[:1]):
            return [answers[: found + 1] for found in range(len(answers))], None
    found = searcher().search(situation, time_limit, jobs, opening, 1)
    return found.ranked[0].paths, found.overall


def words_left(game: Game, turns: Iterable[tuple[str, str]] = ()) -> list[str]:
    """The words that fit, likeliest first: the listed answers, and then any other allowed words."""
    answers, others = split_words_left(game, as_turns(game, turns))
    return answers + others


def split_words_left(game: Game, history: Sequence[Turn]) -> tuple[list[str], list[str]]:
    """Those that advice plays for, and the other allowed words."""
    if won := solved(game, history):
        return [won.guess], []
    situation = situation_after(game, history)
    unlisted = unlisted_fitting(game, history) if situation.listed else ()
    others = situation._replace(answers=unlisted, listed=False, weights={}).weighed()
    return situation.likeliest_first(), others.likeliest_first()


def live_summary(situation: Situation, paths: Sequence[Path], searched: Claim | None) -> Advice:
    rules, turns, node = situation.rules, situation.turns, situation.root_of(paths)
    cost = cost_of(node, rules.tariff, counts_late=True)
    if searched is None or not rules.aim.has_deadline:  # whose search breaks no ties
        searched = Claim.with_ties_broken(cost, rules.tariff, node.mass, turns, searched)
    note = UNLISTED if not situation.listed else "" if situation.our_ties else OTHER_TIES
    return Advice.of(node, searched, "live", rules, turns)._replace(note=note)
