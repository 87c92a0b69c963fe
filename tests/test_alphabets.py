"""Other alphabets, and games whose tiles are not letters."""

import random
import unicodedata
from pathlib import Path

import oracle
import pytest
from guesstree.builder import build, export_tree, import_tree
from guesstree.games import Game, Rules, load_game
from guesstree.games.formats import FORMATS
from guesstree.solver import advise
from test_agents import WordleHost, searches  # noqa: F401 (a fixture)

GREEK = ["σωμα", "νους", "σοσο", "οσος", "ισος", "μυες"]


def test_both_sigmas_are_one_letter(word_file, cli):
    game = load_game(word_file("ΣΩΜΑ ΝΟΥΣ"))
    assert game.rules.feedback(game.word("ΣΩΜΑ"), game.word("ΝΟΥΣ")) == "ybbb"
    assert game == load_game(word_file("σωμα νουσ νους")) == Game.of(["Σωμα", "νους"])
    assert cli.json("next", "--words", word_file(GREEK[:2]), "ΣΩΜΑ", "ybbb")["guess"] == "νους"


@pytest.mark.parametrize("mode", ["easy", "hard", "strict"])
@pytest.mark.parametrize("game_name", ["wordle", "distle"])
def test_a_folded_game_has_the_optimum_of_its_plain_twin(game_name, mode):
    for seed in range(8):
        dice = random.Random(seed)
        plain = oracle.random_words(dice, 14, [4], "abcd")
        accented = ["".join(dice.choice({"a": "aáà", "c": "cç"}.get(c, c)) for c in word) for word in plain]
        rules = game_name, mode if game_name == "wordle" else "easy", 3, "wins"
        strategy = build(Game.of(accented, rules=Rules(*rules, fold="Á=a, à=á,c=ç")))
        assert (strategy.lost, strategy.score) == oracle.optimum(Game.of(plain, rules=Rules(*rules)))
        assert strategy.opener in accented


def test_final_forms_fold_and_words_keep_their_spelling(cli, word_file):
    words = "--words", word_file("מלך כלב ספר")
    assert load_game(words[1], fold="ך=כ").rules.feedback("מלך", "כלב") == "bgy"
    assert cli.json("next", *words, "--fold", "ך=כ", "מלכ", "ggg")["guess"] == "מלך"
    assert cli.json("build", *words, "--fold", "ך=כ")["key"] == cli.json("build", *words, "--fold", "כ=ך")["key"]
    assert cli.json("build", *words)["key"] != cli.json("show", *words, "--fold", "ך=כ")["key"]


def test_words_with_the_same_tiles_are_one(word_file, caplog):
    game = load_game(word_file("papá mamá"), guesses=word_file("papa", "more"), fold="á=a")
    assert game.guesses == game.answers == ("mamá", "papá")
    assert "same tiles" in caplog.text


@pytest.mark.parametrize(
    "saved", ["sınır sinir", "SINIR SİNİR", "Sınır Sinir", unicodedata.normalize("NFD", "SINIR SİNİR")]
)
def test_dotted_and_dotless_i(word_file, saved):
    game = load_game(word_file(saved))
    assert game.answers == Game.of(saved.split()).answers == ("sinir", "sınır")
    assert [game.word(typed) for typed in ("SINIR", "SİNİR", "sinir")] == ["sınır", "sinir", "sinir"]


def test_one_turkish_name_does_not_make_a_list_turkish(word_file):
    game = load_game(word_file([*(word.upper() for word in load_game().answers[:300]), "İZMİR"]))
    assert {"abide", "izmir"} <= game.allowed and game.word("ABIDE") == "abide"


@pytest.mark.parametrize("words", [GREEK, ["sınır", "sinir", "sığır", "sihir", "kısır"]])
def test_the_agent_finds_the_tree_for_a_list_in_capitals(words, searches):  # noqa: F811
    strategy, capitals = build(Game.of(words)), [word.replace("i", "İ").upper() for word in words]
    assert sum(map(WordleHost(capitals).play, capitals)) == strategy.score
    assert not searches


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_korean_is_played_by_syllables_with_a_note_or_by_letters(cli, word_file, form):
    words = "--words", word_file(unicodedata.normalize(form, "한국 학교 사랑"))
    assert cli.json("build", *words)["length"] == 2
    assert "syllable block" in cli("next", *words).stderr and "--tiles jamo" in cli("next", *words).stderr
    game = load_game(words[1], tiles="jamo")
    assert game.answers == ("ㅅㅏㄹㅏㅇ", "ㅎㅏㄱㄱㅛ")
    assert advise(game, [("학교", "bgbbb")]).guess == game.word("사랑")


def test_an_apostrophe_is_a_letter(word_file):
    assert load_game(word_file("ta'am qa’ul"), tiles="characters").answers == ("qa'ul", "ta'am")


@pytest.mark.parametrize("text", ["'aba'\nqa'ul\nta'am", "'aba', qa'ul, ta'am", '"\'aba\'","qa\'ul","ta\'am"'])
def test_an_apostrophe_at_each_end_is_no_quote(word_file, text):
    assert load_game(word_file([text]), tiles="characters").answers == ("'aba'", "qa'ul", "ta'am")


def test_apostrophes_around_every_word_are_quotes(word_file):
    assert load_game(word_file("'1+2=3' '2+2=4'"), tiles="characters").answers == ("1+2=3", "2+2=4")


PRIMES = ["10007", "10009", "10037", "10039", "10061", "10067"]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PRIMES),
        ", ".join(PRIMES),
        " ".join(PRIMES[:3]) + "\n" + " ".join(PRIMES[3:]),
        f"const PRIMES = [{', '.join(PRIMES)}];",
        "word,count\n" + "".join(f"{prime},7\n" for prime in PRIMES),
    ],
)
def test_numbers_as_words(text):
    Path("primes").write_text(text)
    assert list(load_game("primes", tiles="characters").answers) == PRIMES


def mini_nerdle():
    """Every six-character equation with one sign, no leading zero, and no lone zero on the left."""
    sums = ((f"{a}{sign}{b}", eval(f"{a}{sign}{b}")) for a in range(1, 100) for b in range(1, 100) for sign in "+-*/")
    return [text for left, value in sums if value >= 0 and value % 1 == 0 and len(text := f"{left}={value:.0f}") == 6]


def test_mini_nerdle(cli, word_file):
    words = "--words", word_file(mini_nerdle()), "--tiles", "characters"
    built = cli.json("build", *words)
    assert (built["answers"], built["score"], built["optimal"]) == (206, 544, True)
    assert cli.json("next", *words, "4*7=28", oracle.tiles("4*7=28", "12/4=3"))["remaining"] < 10
    assert "Solved in 1" in cli("assist", *words, typed="1+9=10 gggggg\n").stdout


@pytest.mark.parametrize("form", FORMATS)
def test_trees_of_any_characters_come_back(form):
    game = Game.of(["ab1", "gg2", "1+2", "a'b", "b=1", "bb1", "222"], tiles="characters")
    build(game)
    Path("tree").write_text(export_tree(game, form=form))
    import_tree(game, "tree", "other.sqlite")
    assert export_tree(game, "other.sqlite") == export_tree(game)
