"""Nothing is called optimal, and no bound is given, that is not so."""

import asyncio
import json
import random
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

import httpx
import oracle
import pytest
from guesstree.builder import build, export_tree, import_tree, verify
from guesstree.builder.scheduling.tuning import Tuning, tuned
from guesstree.db import SHIPPED, Reader, Stored, key_of, list_strategies, stored_tree
from guesstree.db.writer import Writer
from guesstree.games import Game, Rules, Turn, load_game
from guesstree.games.proofs import attach_claims
from guesstree.ledger import Claim, Verdict, seals
from guesstree.service import create_app
from guesstree.solver import WordleAgent, advise, alternatives, review
from reference import Reference
from searching import MODES, OBJECTIVES, medium_game
from test_search import small_game

WASTED = ["fuzzy", "vivid", "qajaq", "mamma", "xylyl"]


def change(db, *statements):
    with closing(sqlite3.connect(db)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


def shortest_by_losses(reference):
    """For a position, the fewest guesses as played for each number of games lost, by trying every tree."""

    @cache
    def best(secrets, legal, turns):
        return merged(after(guess, secrets, legal, turns) for guess in legal if useful(guess, secrets))

    def useful(guess, secrets):
        return guess in secrets or len(reference.groups(guess, secrets)) > 1

    def after(guess, secrets, legal, turns):
        totals = {int(turns <= 0 and guess in secrets): len(secrets)}
        for marks, group in reference.groups(guess, secrets).items():
            below = best(frozenset(group), reference.legal_after(legal, guess, marks), max(turns - 1, 0))
            totals = merged(
                {lost + more: guesses + extra} for lost, guesses in totals.items() for more, extra in below.items()
            )
        return totals

    def merged(tables):
        pairs = sorted((pair for table in tables for pair in table.items()), reverse=True)
        return dict(pairs)

    return best, after


def assert_true_to(advice, lengths, objective_cost, best_cost, game):
    guesses = round(advice.expected * advice.remaining)
    assert round(advice.lower_bound * advice.remaining) <= min(n for lost, n in lengths.items() if lost <= advice.lost)
    assert guesses >= min(n for lost, n in lengths.items() if lost == advice.lost)
    assert advice.optimal and objective_cost == best_cost
    assert best_cost[0] == advice.lost or game.rules.objective == "score"
    assert guesses == best_cost[1] - advice.lost * game.rules.max_guesses + best_cost[2]


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("mode", MODES)
def test_live_advice_agrees_with_brute_force_where_games_are_lost(mode, objective):
    lossy = past_the_limit = 0
    for seed in range(45):
        dice = random.Random(seed)
        words = oracle.families(dice, 16, 4, "abcdefgh")
        game = Game.of(words[::2] + words[1::4], words, Rules("wordle", mode, dice.randint(1, 3), objective))
        secret, wasted = (
            dice.choice(game.answers),
            ["".join(dice.choices("wxyza", k=4)) for _ in range(dice.randint(0, 3))],
        )
        history = [Turn(guess, oracle.tiles(guess, secret)) for guess in wasted]
        left = [word for word in game.answers if all(oracle.tiles(guess, word) == marks for guess, marks in history)]
        reference = Reference(game, breaks_ties=True)
        secrets, legal, turns = reference.position(left, wasted)
        position, (best, after) = (secrets, legal, max(turns, 0)), shortest_by_losses(reference)

        advice = advise(game, history, time_limit=60)
        assert_true_to(
            advice, best(*position), reference.after(advice.guess, *position), reference.best(*position), game
        )
        ranked = sorted(reference.after(guess, *position) for guess in legal)
        for other, cost in zip(alternatives(game, history, 3, 60), ranked, strict=False):
            assert_true_to(other, after(other.guess, *position), reference.after(other.guess, *position), cost, game)
        lossy, past_the_limit = lossy + bool(advice.lost), past_the_limit + (turns <= 0 and len(left) > 2)
    assert lossy > 20 and past_the_limit > 5


def test_advice_after_five_wasted_turns(cli):
    turns = [item for guess in WASTED for item in (guess, oracle.tiles(guess, "flint"))]
    advice = cli.json("next", *turns, "--top", 5)
    assert advice["optimal"] and advice["lost"] == advice["remaining"] - 1 > 1
    for other in advice["alternatives"]:
        assert other["lower_bound"] <= other["expected"]
        assert (other["lost"], other["expected"]) >= (advice["lost"], advice["expected"])
        assert other["lost"] > advice["lost"] or other["expected"] >= advice["lower_bound"]
    assert f"{advice['lost']} lost" in cli("next", *turns).stdout


def test_a_review_of_a_lost_game_has_no_negative_choice():
    game = load_game()
    played = review(game, [*WASTED, "fresh", "flint"], time_limit=0.1)
    assert min(move.choice for move in played.moves) >= 0
    assert played.par + played.choice + played.luck == pytest.approx(7)
    # A guess that cannot win is the shortest play here, and loses every game.
    trap = Game.of(["drill", "frill", "grill", "krill", "prill"], ["fudgy"], Rules(max_guesses=1))
    first = review(trap, ["fudgy", "drill"]).moves[0]
    assert (first.choice, first.lost, first.best_lost) == (0, 5, 4) and first.expected < first.best_expected


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("mode", MODES)
def test_stored_nodes_claim_only_what_brute_force_confirms(mode, objective):
    exact_in_unproved = 0
    for seed in range(12):
        game = (
            small_game(seed, mode, objective, answers=16)
            if seed % 2
            else medium_game(seed + 1, mode, objective, 36, 6, 3)
        )
        game = replace(game, opener=game.guesses[seed % len(game.guesses)] if seed % 3 else None)
        with tuned(Tuning(whole_answers=0)):
            strategy, reference = build(game, time_limit=0), Reference(game)
        for history, node in stored_tree(game).tree.walk():
            left = [
                word for word in game.answers if all(oracle.tiles(guess, word) == marks for guess, marks in history)
            ]
            secrets, legal, turns = reference.position(left, [turn.guess for turn in history])
            if (history or not game.opener) and turns > 0:
                best = reference.best(secrets, legal, turns)
                assert node.claim.cost == best or not node.claim.optimal
                assert node.claim.bound <= best[1]
                exact_in_unproved += node.claim.optimal and node.cost >= 2 * node.answers and not strategy.optimal
            if history and node.answers <= 8:
                advice = advise(game, history)
                lengths = shortest_by_losses(reference)[0](secrets, legal, max(turns, 0))
                assert (advice.source, advice.lost) == ("stored", sum(n > turns for n in node.game_lengths()))
                assert (
                    advice.lower_bound * len(left)
                    <= min(n for lost, n in lengths.items() if lost <= advice.lost) + 1e-9
                )
    assert exact_in_unproved


@pytest.fixture(scope="module")
def raise_tree(tmp_path_factory):
    folder, game = tmp_path_factory.mktemp("raise"), load_game(opener="raise")
    build(game, folder / "db.sqlite")
    (folder / "raise.csv").write_text(export_tree(game, folder / "db.sqlite"))
    return folder / "raise.csv"


def test_every_interface_answers_from_the_same_tree(cli, raise_tree, db):
    assert "7920, goes on answering" in cli("import", raise_tree).stderr
    assert cli.json("list")["score"] == 8014
    assert [cli.json(command)["score"] for command in ("show", "verify")] == [7920, 7920]
    assert cli.json("simulate", "--games", "all")["score"] == 7920
    assert cli("export").stdout.startswith("salet")
    assert (
        cli.json("next")["guess"]
        == WordleAgent(load_game().guesses, "", 5, 6, "easy").AgentFunction((0, [], []))
        == "salet"
    )
    assert cli.json("next", "raise", "bbbbb")["source"] == "stored"

    async def ask(query):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(create_app(db)), base_url="http://localhost") as api:
            return (await api.get(f"/api/strategies/{key_of(load_game())}/next?{query}")).json()

    # The browser tests keep an event loop on this thread. One other will do: FastAPI cannot make two apps at once.
    with ThreadPoolExecutor(1) as pool:
        opening, later = pool.map(asyncio.run, map(ask, ["", "guess=raise&feedback=bbbbb"]))
    assert (opening, later) == (cli.json("next"), cli.json("next", "raise", "bbbbb"))


def test_a_tree_that_beats_a_proved_bound_is_kept_and_the_claim_dropped(cli, raise_tree, db):
    game, salet = load_game(), export_tree(load_game(), SHIPPED)
    import_tree(game, raise_tree)
    with Reader.open(db) as reader:
        strategy = reader.strategy(key_of(game))
        tree = reader.tree(strategy)
    false = Verdict.of(*[Claim.of(strategy.rank, strategy.rank)] * 2, 0)
    attach_claims(tree, game.rules, false)
    assert Writer(db).store(game, Stored(strategy.with_verdict(false), tree)).lower_bound == 8014

    Path("salet.csv").write_text(salet)
    assert (
        "scores 7,920 beats a proved bound of 8,014, which means damage or a bug" in cli("import", "salet.csv").stderr
    )
    (kept,) = list_strategies()
    assert (kept.score, kept.optimal, kept.lower_bound, kept.opener_bound) == (7920, False, 4629, 4629)


def test_saved_floors_that_a_tree_beats_are_dropped(db, caplog):
    game = medium_game(0, "easy")
    floors = [1000] * len(game.guesses)
    Writer(db).save_progress(
        key_of(game), {"": {"summary": seals.seal(key_of(game), "summary", [[0], floors, floors])}}
    )
    assert build(game) == build(game, "fresh.sqlite")
    assert "damage or a bug. The earlier search is dropped" in caplog.text


def test_floors_from_rules_that_are_no_longer_trusted_are_withdrawn(cli, word_file, db, monkeypatch):
    words = word_file(medium_game(1, "easy").answers)
    game, unfinished = load_game(words), load_game("spanish", length=4)
    proved, partial = build(game), build(unfinished, time_limit=0.5)
    for module in "ledger.book", "db.strategy":
        monkeypatch.setattr(f"guesstree.{module}.is_trusted", lambda *_, **__: False)
    assert proved.optimal and partial.lower_bound > 2 * partial.answers
    assert [(each.score, each.optimal, each.lower_bound) for each in list_strategies()] == [
        (each.score, False, 2 * each.answers - 1) for each in (proved, partial)
    ]
    assert not advise(game).optimal
    assert not any(node.claim.optimal for _, node in stored_tree(game).tree.walk() if node.cost >= 2 * node.answers)
    assert "out of date" in cli("build", "--words", "spanish", "--length", 4, "--time-limit", 0).stderr


@pytest.mark.parametrize("damage", ["x'00'", "substr(record, 1, 30)", "'text'", "(SELECT max(record) FROM progress)"])
def test_a_record_that_cannot_be_used_costs_only_work(db, damage):
    game = Game.of(load_game().answers[::3])
    assert not build(game, time_limit=0).optimal
    change(db, f"UPDATE progress SET record = {damage}")
    finished = build(game)
    assert finished.optimal and finished.score == build(game, "fresh.sqlite").score


def test_a_record_names_its_proof_version():
    assert json.loads(zlib.decompress(seals.seal("key", "name", [7])[16:])) == [3, [7]]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE nodes SET guess = 'zebra' WHERE id = 2",
        "UPDATE nodes SET cost = cost - 1 WHERE id = 2",
        "UPDATE nodes SET lower_bound = lower_bound + 1 WHERE id = 1",
        "UPDATE nodes SET (guess, answers, cost, lower_bound, checksum) = "
        "(SELECT guess, answers, cost, lower_bound, checksum FROM nodes WHERE id = 3) WHERE id = 2",
        "UPDATE strategies SET lower_bound = 0",
    ],
)
def test_a_change_on_disk_is_never_served_and_a_build_mends_it(cli, word_file, db, statement):
    words = "--words", word_file(medium_game(0, "easy").answers)
    built, root = cli.json("build", *words), stored_tree(load_game(words[1])).tree
    change(db, statement)
    for command in ["next", root.guess, min(root.children)], ["show"], ["verify"], ["export"], ["simulate"]:
        assert "changed on disk. To mend it, build it again" in cli.error(*command, *words)
    assert cli.json("next")["source"] == "stored"
    assert "claims are dropped" in cli("build", *words).stderr
    assert verify(load_game(words[1])).summary() == built
    change(db, statement)
    cli("remove", *words)
    assert cli.lines("list") == []


def test_a_missing_node_is_noticed(cli, word_file, db):
    words = "--words", word_file(medium_game(0, "easy").answers)
    cli("build", *words)
    change(db, "DELETE FROM nodes WHERE id = (SELECT max(id) FROM nodes)")
    assert "nodes missing" in cli.error("export", *words)
