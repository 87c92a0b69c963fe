"""Claims by rules that are no longer trusted. Release 0.2.0 wrote `format-2.sqlite`, which is never made again."""

import math
import shutil
from pathlib import Path

import pytest
from guesstree.builder import best_openers, build, merge, verify
from guesstree.db import Reader, list_strategies, stored_tree
from guesstree.db.searches import saved_searches
from guesstree.games import load_game
from guesstree.ledger import PROOF_VERSION
from test_migration import rows

RELEASED = Path(__file__).with_name("format-2.sqlite")
CLAIMS = "SELECT name, score, lower_bound, optimal, opener_bound, openers_left, worst_bound FROM strategies"
WITHDRAWN = {"weighted", "worst past the limit", "unfinished weighted"}


@pytest.fixture
def games(db):
    shutil.copy(RELEASED, db)
    with Reader.open(db) as reader:
        stored = [reader.game(each) for each in reader.strategies()]
        return {game.name: game for game in (*stored, *(each.game for each in saved_searches(reader)))}


def claims(strategy):
    names = "score", "lower_bound", "optimal", "opener_bound", "openers_left", "worst_bound"
    return tuple(getattr(strategy, name) for name in names)


@pytest.mark.parametrize("is_merged", [False, True])
def test_every_tree_stays_and_only_claims_that_may_be_false_go(games, db, is_merged):
    if is_merged:
        db.unlink()
        merge([RELEASED])
    written = {name: tuple(figures) for name, *figures in rows(RELEASED, CLAIMS)}
    for name, figures in written.items():
        strategy = verify(games[name])
        if name in WITHDRAWN:
            assert strategy.score == figures[0] and not strategy.optimal and strategy.lower_bound < figures[1]
            nodes = [node for _, node in stored_tree(games[name]).tree.walk()]
            assert not any(node.claim.optimal for node in nodes if node.cost > 2.2 * node.weight)
        else:
            assert claims(strategy) == figures and strategy.proof_version == 2
    assert len(written) == 10 == len([each for each in list_strategies() if each.name in written])


def test_a_withdrawn_proof_is_made_again_under_the_current_rules(games):
    for name in "weighted", "worst past the limit":
        assert build(games[name]).optimal and verify(games[name]).proof_version == PROOF_VERSION


@pytest.mark.parametrize("name", ["unfinished", "unfinished worst", "unfinished whole", "unfinished opening"])
def test_a_search_carries_on_with_its_floors_and_their_version(games, name):
    before, after = verify(games[name]), build(games[name], time_limit=0)
    assert after.rank <= before.rank and after.lower_bound >= before.lower_bound and after.proof_version == 2


def test_a_proof_that_rests_on_saved_floors_keeps_their_version(games):
    game = games["unfinished"]
    carried_on, fresh = build(game, time_limit=math.inf), build(game, "fresh.db", time_limit=math.inf)
    assert (carried_on.score, carried_on.optimal, carried_on.proof_version) == (fresh.score, True, 2)
    assert merge(["fresh.db"])[0].proof_version == fresh.proof_version == PROOF_VERSION


def test_saved_floors_that_may_be_false_are_not_used(games, db):
    game, (released,) = games["unfinished weighted"], rows(db, f"{CLAIMS} WHERE name = 'unfinished weighted'")
    again = build(game, time_limit=0)
    assert again.score <= released[1] and again.proof_version == PROOF_VERSION
    assert again.openers_left > released[5]


def test_saved_rankings_keep_only_the_proofs_that_are_trusted(games):
    kept, _ = best_openers(games["all"], None, time_limit=0)
    assert sum(each.optimal for each in kept) > 70
    withdrawn, _ = best_openers(games["all weighted"], None, time_limit=0)
    assert len(withdrawn) > 50 and sum(each.optimal for each in withdrawn) < 5


def test_the_shipped_strategies_are_proved_by_the_current_rules():
    for name in "wordle", "wordle-hard", "nyt", "nyt-hard", "distle":
        strategy = stored_tree(load_game(strategy=name)).strategy
        assert strategy.proof_version == PROOF_VERSION and strategy.optimal == (name != "distle")
