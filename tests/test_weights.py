"""Weighted answers: optima against brute force, and weight files as people save them."""

import json
import random
from dataclasses import replace
from pathlib import Path

import oracle
import pytest
from guesstree import InputError
from guesstree.builder import build, verify
from guesstree.db import stored_tree
from guesstree.games import Game, Rules, load_game
from guesstree.solver import advise, alternatives
from reference import Reference
from searching import MODES, OBJECTIVES, medium_game, search, with_weights
from test_search import assert_finds_optimum, route, small_game  # noqa: F401 (a fixture)

ILL = ["drill", "frill", "grill", "krill", "prill"]


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("mode", MODES)
def test_weighted_wordle_optima(mode, objective, route):  # noqa: F811
    for seed in range(25):
        game = with_weights(small_game(seed, mode, objective), seed)
        assert_finds_optimum(replace(game, opener=game.guesses[-1]) if seed % 7 == 0 else game)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_weighted_distle_optima(objective):
    for seed in range(30):
        dice = random.Random(seed)
        words = oracle.random_words(dice, 16, range(dice.randint(1, 4), 5), "abcdef"[: dice.randint(2, 6)])
        game = Game.of(words, rules=Rules("distle", "easy", dice.randint(1, 4), objective))
        assert_finds_optimum(with_weights(game, seed))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(5))
def test_weighted_optima_with_many_guesses(seed, mode):
    game = with_weights(medium_game(seed, mode, OBJECTIVES[seed % 2], answers=26, extra=130, limit=3 + seed % 2), seed)
    reference, claim = Reference(game), search(game).outcome().verdict.overall
    assert claim.optimal and claim.cost == reference.best(*reference.position(game.answers))


@pytest.mark.parametrize("mode", MODES)
def test_weighted_advice_and_stored_claims_agree_with_the_reference(mode):
    for seed in range(15):
        game = with_weights(small_game(seed, mode, "wins"), seed)
        reference, total = Reference(game, breaks_ties=True), sum(oracle.weights_of(game).values())
        lost, score, late = reference.best(*reference.position(game.answers))
        live, limit = advise(game, time_limit=60), game.rules.max_guesses
        assert live.risk == lost / total and live.lower_bound <= live.expected
        if live.optimal:
            assert round(live.expected * total) == score - lost * limit + late
        assert live.optimal or total > 10_000  # then ties cannot be broken
        assert alternatives(game, [], 2, 60)[0].risk == live.risk
        assert build(game) == verify(game)
        assert (advise(game).source, advise(game).risk) == ("stored", live.risk)
        for _, node in stored_tree(game).tree.walk():
            assert node.claim.bound <= node.claim.cost.score


def test_a_heavy_word_goes_first(cli, word_file):
    Path("weights").write_text("drill 50\nfrill 1\ngrill 1\n")
    game = "--words", word_file(ILL), "--guesses", word_file("fudgy", "more"), "--weights", "weights"
    assert "lacks 2 of the answers" in cli("next", *game).stderr
    built = cli.json("build", *game)
    assert (built["opener"], built["score"], built["mean"], built["optimal"]) == ("drill", 63, 63 / 54, True)
    assert cli.json("simulate", *game, "--games", "all")["mean"] == cli.json("next", *game)["expected"] == 63 / 54
    assert cli.json("simulate", *game, "--games", 300, "--repeats", "--seed", 1)["mean"] < 1.4
    assert cli.json("review", *game, "fudgy", "drill")["par"] == cli.lines("openers", *game)[0]["mean"] == 63 / 54
    assert "by its weight" in cli("report", *game, "-o", "-").stdout
    assert cli.json("build", *game[:4])["score"] == 11 and cli.json("show", *game)["score"] == 63
    cli("remove", *game[:4])
    assert cli.json("verify", *game).items() > built.items()


def weights_from(text):
    Path("weights").write_text(text, "utf-8", newline="")
    Path("words").write_text("crane\nslate\ntrace")
    return load_game("words", weights="weights").weights


@pytest.mark.parametrize(
    "text",
    [
        "crane 1200\nslate 30\ntrace 5",
        "\ufeffWord,Count\r\nCRANE,1200\r\n\r\nSlate,30\r\ntrace,5\r\nzebra,9\r\n",
        'Frequencies\nword,count\ncrane,"1,200"\nslate,30\ntrace,5\nTotal,1235\n',
        "crane 1,200\nslate 30\ntrace 5\n",
        "sep=;\nWort;Anteil\ncrane;12,0\nslate;0,3\ntrace;0,05\n",
        "# counts\n1200\tcrane\n30\tslate\n5\ttrace\n",
        "rank,word,count\n1,crane,1200\n2,slate,30\n3,trace,5\n",
        "word,year,weight\ncrane,2021,1200\nslate,2022,30\ntrace,2021,5\n",
        "crane 1000\nCrane 200\nslate 30.0\ntrace 5e0\nnew york 7\n",
        "crane;1 200\nslate;30\ntrace;5",
        json.dumps({"CRANE": 1200, "slate": 30, "trace": 5}),
        "crane 1200\nslate 30\nzebra 5",
        "crane 1200\nslate 30\ntrace 0\nzebra 5\nzymic 0",
        "word,weight,day\ncrane,1200,\nslate,30,7\ntrace,5,\n",
        "date,answer,count\n2021-06-19,crane,1200\n2021-06-20,slate,30\n2021-06-21,trace,5\n",
        json.dumps([["crane", 1200], ["slate", 30], ["trace", 5]]),
        json.dumps([{"word": "crane", "n": 1200}, {"word": "slate", "n": 30}, {"word": "trace", "n": 5}]),
        json.dumps({"crane": {"count": 1200, "rank": 1}, "slate": {"count": 30}, "trace": {"count": 5}}),
        json.dumps({"version": 1, "counts": {"crane": 1200, "slate": 30, "trace": 5}}),
        "import os\n\nCOUNTS = {'crane': 1200, 'slate': 30, 'trace': 5}  # by hand\n",
    ],
)
def test_every_form_gives_the_same_proportions(text):
    assert weights_from(text) in [(1200, 30, 5), (240, 6, 1)]


def test_a_weight_of_nothing(caplog):
    assert weights_from('{"crane": 0.5, "slate": 0.25, "trace": 0.25, "zymic": 0.0}') == (2, 1, 1)
    assert not caplog.text
    assert weights_from('{"crane": 0.5, "slate": 0.25, "trace": 0.0}') == (2, 1, 1)
    assert "weighs 1 of the answers at 0" in caplog.text


def test_the_rule_for_scaling():
    assert weights_from("crane 0.5\nslate 0.25\ntrace 12.5%") == (2, 1, 50)
    assert weights_from("crane 6\nslate 4\ntrace 2") == (6, 4, 2)
    assert weights_from("crane 7\nslate 7\ntrace 7") is None
    assert weights_from("crane 20000000000\nslate 10000000000\ntrace 3") == (6_000_000, 3_000_000, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (f"word,count\ncrane,4\n\nslate,{bad}\ntrace,5", "line 4: a weight must be")
            for bad in ("-2", "many", "", "nan", "inf")
        ),
        ("crane lots\nslate 4\ntrace 5", "line 1"),
        ("crane\nslate\n", "line 1: 'crane' is not a word and a number"),
        ("crane;1.200\nslate;30\ntrace;5", "line 1: 1.200 could have decimals or thousands"),
        ("crane,1,7\nslate,4,2\ntrace,5,1", "head the right column `weight`"),
        ('{"crane": null}', "'crane'"),
        ("zebra 4\nmourn 2", "none of the game's answers"),
        ("crane 0\nslate 0\nzebra 4", "gives no answer a weight over 0"),
        ('{"old": {"crane": 1, "slate": 2}, "newer": {"crane": 2, "slate": 1}}', "several lists"),
        ("", "empty"),
    ],
)
def test_a_bad_weight_names_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        weights_from(text)


def test_random_weight_and_history_files_give_a_game_or_a_clear_error():
    pieces = [
        *'\n\n\n\t ,,;;".#-%{}[]:0125e',
        "crane",
        "slate",
        "word",
        "weight",
        "crane 3\n",
        "slate,2\n",
        "9e999",
        "total",
    ]
    dice, loaded = random.Random(0), 0
    Path("words").write_text("crane\nslate\ntrace")
    for _ in range(4000):
        Path("file").write_text("".join(dice.choices(pieces, k=dice.randint(0, 16))))
        for option in "weights", "past":
            try:
                game = load_game("words", **{option: "file"})
            except InputError:
                continue
            loaded += option == "weights"
            assert all(isinstance(weight, int) and weight > 0 for weight in game.weights or ())
    assert loaded > 50


def test_a_column_of_counts_in_a_word_list_is_pointed_out(cli):
    Path("list").write_text("word,count\ncrane,9\nslate,1\n")
    assert "--weights" in cli("next", "--words", "list").stderr
    assert "--weights" not in cli("next", "--words", "list", "--weights", "list").stderr


def test_commonness():
    game = load_game("english", length=6, common=True)
    assert game.weight_of("people") == 16 > game.weight_of("zygote") and set(game.weights) <= {1, 4, 16}
    with pytest.raises(InputError, match="is for English"):
        load_game("spanish", length=8, common=True)


def test_a_game_with_no_past_answer_is_the_same_game():
    game = Game.of(["crane", "slate"], ["fudgy"], weights={"crane": 3, "slate": 2})
    assert game.with_past({"fudgy"}) is game
    assert game.with_past({"crane"}).weights == (3, 32)
