"""Tiles of several characters: digraphs, and letters with their vowel signs."""

import random
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import oracle
import pytest
from guesstree import InputError
from guesstree.builder import build, certify, export_tree, import_tree, verify
from guesstree.builder.tables.spelling import group_words
from guesstree.checker import FalseProof, check
from guesstree.db import key_of, list_strategies
from guesstree.games import Game, Rules, Turn, load_game
from guesstree.games.formats import FORMATS
from guesstree.games.typed import parse_played, parse_turns
from guesstree.solver import advise
from searching import KINDS

HINDI = "किताब कहानी महिला बादल"
WELSH = "llen chwa ddyn"
DIGRAPHS = "ll,ch,dd"
# A release whose tiles were single code points wrote this database and certificate for HINDI. Never make them again.
EARLIER = Path(__file__).parent / "codepoints"


def tiles_of(game):
    return sorted(" ".join(game.rules.spelled_tiles(word)) for word in game.guesses)


def test_vowel_signs_belong_to_their_consonant(word_file):
    game = load_game(word_file(HINDI))
    assert game.length == 3 and game == Game.of(HINDI.split())
    assert tiles_of(game) == ["क हा नी", "कि ता ब", "बा द ल", "म हि ला"]
    assert game.rules.feedback("किताब", "कहानी") == "bbb"


@pytest.mark.parametrize("spaced", ["த மி ழ்", "น้ำ ใ จ", "क्ष मा", "ကာ လ", "שָׁ ל וֹ ם", "ọ̀ r ọ̀", "👍🏽 🇳🇿 a"])
def test_letters_of_other_scripts(spaced):
    assert tiles_of(Game.of([spaced.replace(" ", "")], tiles="characters")) == [spaced]


def test_digraphs(word_file):
    game = load_game(word_file(f"{WELSH} cath allan"), digraphs=DIGRAPHS, length=3)
    assert tiles_of(game) == ["ch w a", "dd y n", "ll e n"]
    assert game == load_game(word_file(WELSH), digraphs=["DD", "ll", "Ch, ll"])
    assert game == Game.of(WELSH.split(), rules=Rules(long_tiles=DIGRAPHS))
    assert key_of(game) != key_of(load_game(word_file(WELSH)))


@pytest.mark.parametrize(
    ("digraphs", "fold", "spaced"),
    [
        ("dz,dzs,zs", "", "dzs dz zs"),
        ("ab,bc", "", "ab c"),
        ("ll", "", "ll l"),
        ("aa", "á=a", "áa b"),
        ("gb", "", "gb̀ a"),
    ],
)
def test_the_longest_digraph_is_taken_from_the_left(digraphs, fold, spaced):
    game = Game.of([spaced.replace(" ", "")], rules=Rules(fold=fold, long_tiles=digraphs))
    assert tiles_of(game) == [spaced]


@pytest.mark.parametrize("typed", ["l", "ll,c-h", "l" * 32])
def test_a_digraph_is_several_letters(cli, typed):
    assert "--digraphs takes runs of 2 to 31 letters" in cli.error("next", "--digraphs", typed)


def test_code_points_have_no_digraphs(cli):
    assert "cannot go with --digraphs" in cli.error("next", "--tiles", "codepoints", "--digraphs", "ll")


def test_a_typed_word_may_have_letters_that_no_listed_word_has():
    game = Game.of(HINDI.split())
    assert advise(game, [("कोमला", "byg")]).guess == "महिला"
    assert group_words(game.rules, "कोमला", game.answers) == [["कहानी", "किताब", "बादल"], ["महिला"]]
    with pytest.raises(InputError, match="has 2 letters, but this game's words have 3"):
        game.word("कोला")


@pytest.mark.parametrize(("name", "mode"), KINDS)
def test_a_game_with_long_tiles_is_its_plain_twin(name, mode):
    long_tiles = str.maketrans({"a": "ll", "b": "lly", "c": "क", "d": "कि"})
    for seed in range(4):
        dice, rules = random.Random(seed), Rules(name, mode, 3)
        words = oracle.random_words(dice, 14, [4] if name == "wordle" else [2, 3, 4], "abcde")
        twin = Game.of(words, rules=rules)
        game = Game.of([word.translate(long_tiles) for word in words], rules=replace(rules, long_tiles="ll,lly"))
        for guess, secret, later in (dice.choices(words, k=3) for _ in range(50)):
            turn = Turn(guess.translate(long_tiles), oracle.feedback(rules, guess, secret))
            assert game.rules.feedback(turn.guess, secret.translate(long_tiles)) == turn.feedback
            is_legal = oracle.is_legal(mode, later, guess, turn.feedback)
            assert game.rules.allows(later.translate(long_tiles), [turn]) == is_legal
        strategy = build(game, time_limit=float("inf"))
        assert (strategy.lost, strategy.score) == oracle.optimum(twin)
        certify(game, "proof.cert")
        assert check("proof.cert", game).score == strategy.score
        assert load_game(strategy=strategy.key) == game


def test_typed_turns_and_grids_have_a_mark_for_each_tile(word_file):
    game = load_game(word_file(WELSH), digraphs=DIGRAPHS, mode="hard")
    assert parse_turns(game, ["LLEN", "b", "b", "g", "ddyn", "ggg"]) == [("llen", "bbg"), ("ddyn", "ggg")]
    assert parse_played(game, ["Gair 2/6\n⬛⬛🟩\n🟩🟩🟩", "llen", "ddyn"]) == ["llen", "ddyn"]
    assert game.rules.breach("chwa", [Turn("llen", "gbb")]) == "letter 1 must be ll"
    with pytest.raises(InputError, match="has 4 tiles, but llen has 3 letters"):
        parse_turns(game, ["llen", "bbbg"])


def test_commands_take_digraphs(cli, word_file):
    game = "--words", word_file(WELSH), "--digraphs", DIGRAPHS
    built = cli.json("build", *game, "--opener", "llen")
    assert (built["length"], built["score"], built["long_tiles"]) == (3, 5, "ch,dd,ll")
    assert "3 letters, limit 6, objective wins, digraphs ch,dd,ll" in cli("show", *game, "--opener", "llen").stdout
    assert cli.json("next", "--strategy", built["key"], "llen", "bbg")["guess"] == "ddyn"
    assert " LL  E [N]" in cli("export", *game, "--opener", "llen", "--format", "sheet").stdout
    assert " LL  E [N]" in cli("assist", *game, typed="llen bbg\n").stdout
    assert "llen   bbg" in cli("review", *game, "llen", "ddyn").stdout
    cli("certify", *game, "--opener", "llen", "-o", "proof.cert")
    assert "long tiles ch,dd,ll" in cli("check", "proof.cert").stdout
    assert "differs in its long tiles" in cli("check", "proof.cert", *game[:2], "--opener", "llen", status=1).stderr
    cli("report", *game, "--opener", "llen", "-o", "report.html")
    assert "3 letters, limit 6, objective wins, digraphs ch,dd,ll" in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["wordle", "distle"])
def test_an_agent_is_shown_one_character_for_each_tile(cli, word_file, name):
    Path("agent.py").write_text(f"from guesstree.solver import {'WordleAgent' if name == 'wordle' else 'DistlePlayer'}")
    game = "--game", name, "--words", word_file(f"{WELSH} llan chwe"), "--digraphs", DIGRAPHS
    played = cli.lines("simulate", *game, "--agent", "agent.py")[0]
    assert played["mean"] == cli.json("build", *game)["mean"]


@pytest.mark.parametrize("form", FORMATS)
def test_trees_come_back(form):
    game = Game.of(HINDI.split())
    build(game)
    Path("tree").write_text(export_tree(game, form=form), "utf-8")
    import_tree(game, "tree", "other.sqlite")
    assert export_tree(game, "other.sqlite") == export_tree(game)


def test_what_was_stored_earlier_keeps_its_reading(db, word_file):
    shutil.copy(EARLIER.with_suffix(".sqlite"), db)
    (stored,) = list_strategies()
    old, new = load_game(word_file(HINDI), tiles="codepoints"), load_game(word_file(HINDI))
    assert (old.length, key_of(old)) == (5, stored.key)
    assert build(new).length == 3
    assert load_game(strategy=stored.key) == old and verify(old) == stored
    assert advise(old, [(stored.opener, old.rules.feedback(stored.opener, "महिला"))]).source == "stored"
    assert check(EARLIER.with_suffix(".cert"), old).score == stored.score
    with pytest.raises(FalseProof, match="another game"):
        check(EARLIER.with_suffix(".cert"), new)


def test_a_course_engine_plays_by_code_points(word_file):
    assert load_game(word_file(HINDI), cosc343=True, encoding="utf-8").length == 5
    assert load_game(word_file(WELSH), cosc343=True, digraphs=DIGRAPHS).length == 3


def test_latin_lists_need_no_tables_of_clusters(spawn):
    code = "import sys, guesstree.games as g; g.load_game('spanish', digraphs='ll'); print(*sys.modules)"
    loaded = spawn("-c", code, command=sys.executable).communicate()[0].split()
    assert "guesstree.games" in loaded and not {"regex", "numpy", "guesstree.dictionaries.files"} & set(loaded)


def test_a_near_miss_names_the_option_for_its_tiles(cli, word_file):
    welsh = "--game", "distle", "--words", word_file(WELSH, "welsh")
    hindi = "--game", "distle", "--words", word_file(HINDI, "hindi")
    cli("build", *welsh, "--digraphs", "ll")
    cli("build", *hindi, "--tiles", "codepoints")
    assert "it has --digraphs ll." in cli.error("show", *welsh)
    assert "it has --tiles codepoints." in cli.error("show", *hindi)


def test_assist_takes_an_unlisted_word_with_vowel_signs(cli, word_file):
    assert "Play महिला" in cli("assist", "--words", word_file(HINDI), typed="कोमला byg\n").stdout.split("[ला]")[1]


def test_the_examples_in_the_manuals_prose():
    assert tiles_of(Game.of(["dzsem"], rules=Rules(long_tiles="dz,dzs,zs"))) == ["dzs e m"]
    assert Rules("distle").feedback("hack", "fkc") == "TRD"
