"""The best few guesses, in order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from .. import InputError
from ..db import Location
from ..games import Game, Node, Turn
from ..games.proofs import unsearched_claim
from ..games.typed import as_turns
from ..ledger import Claim
from .advice import LIVE_SECONDS, Advice, advise, live_advice, live_summary, solved, stored_advice
from .searchers import searcher
from .situations import situation_after

_GRACE_SECONDS = 1.5  # past the time limit, in which rough trees may still be finished


class Ranking(NamedTuple):
    guesses: list[Advice]
    proved: bool  # that they are the best there are, and in order


_NONE_STORED = None, Ranking([], False)


def alternatives(
    game: Game, turns: Iterable[tuple[str, str]], count: int, time_limit: float = LIVE_SECONDS, db: Location = None
) -> list[Advice]:
    """The best few guesses in order. Here `optimal` and `lower_bound` speak of play with that guess."""
    return _ranked(game, as_turns(game, turns), count, db, time_limit)[1].guesses


def best_guesses(
    game: Game,
    turns: Iterable[tuple[str, str]],
    count: int,
    db: Location = None,
    time_limit: float = LIVE_SECONDS,
    jobs: int | None = None,
) -> Ranking:
    """What `advise` gives, and then the next best as `alternatives` gives them.

    That is `count` in all, unless fewer are legal, or there is not time for even a rough tree under so many.
    """
    history = as_turns(game, turns)
    if count == 1 or solved(game, history):
        advice = advise(game, history, db, time_limit, jobs)
        return Ranking([advice], advice.optimal)
    best, (others, proved) = _ranked(game, history, count, db, time_limit, jobs)
    is_fixed = game.fixed_after(history)
    first = stored_advice(game, history, db) or (live_advice(game, history, db, time_limit, jobs) if is_fixed else best)
    rest = [other for other in others if other.guess != first.guess][: count - 1]
    return Ranking([first, *rest], proved and first.optimal and not is_fixed)


def _ranked(
    game: Game, history: Sequence[Turn], count: int, db: Location, time_limit: float, jobs: int | None = None
) -> tuple[Advice, Ranking]:
    """Also the first guess with its claim against all others."""
    if not (isinstance(count, int) and count >= 1):
        raise InputError("Ask for at least one guess.")
    free_game = replace(game, opener=None, follow_ups=())
    first, stored = _NONE_STORED if history else _stored_openers(free_game, db)
    if first and len(stored.guesses) >= min(count, len(game.guesses)):
        return first, Ranking(stored.guesses[:count], stored.proved)

    situation = situation_after(game, history)
    in_time = int(min(max(searcher().trees_in(situation, time_limit + _GRACE_SECONDS), 1), count))
    if first and in_time <= len(stored.guesses):
        return first, Ranking(stored.guesses, False)
    situation = situation.with_stored_trees(free_game, history, db)
    plays, overall, is_final = searcher().search(situation, time_limit, jobs, (), in_time)
    best = live_summary(situation, plays[0].paths, overall).with_unlisted(game, history)
    ranked = [live_summary(situation, *play)._replace(unlisted=best.unlisted) for play in plays]
    if first and stored.proved and not is_final:  # no other guess can come before those
        known = {each.guess for each in stored.guesses}
        best, ranked = first, stored.guesses + [each for each in ranked if each.guess not in known]
    return best, Ranking(ranked[:count], is_final and in_time >= min(count, len(situation.legal)))


def _stored_openers(game: Game, db: Location) -> tuple[Advice | None, Ranking]:
    from ..db.rankings import stored_ranking

    if not (found := stored_ranking(game, db)):
        return _NONE_STORED

    def advice_for(node: Node, claim: Claim) -> Advice:
        advice = Advice.of(node, claim, "stored", game.rules, game.rules.max_guesses)
        return advice._replace(unlisted=len(game.guesses) - len(game.answers))

    nodes = [root.node(game) for root in found.roots]
    # Unless the order is proved, what holds of the first guess says nothing of the others.
    against_all = nodes[0].claim if found.proved else unsearched_claim(nodes[0], game.rules.tariff, played=0)
    return advice_for(nodes[0], against_all), Ranking([advice_for(node, node.claim) for node in nodes], found.proved)
