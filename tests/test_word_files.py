"""Word files as people save them."""

import json
import random
import unicodedata

import pytest
from guesstree import InputError
from guesstree.dictionaries import LONGEST_WORD, MOST_WORDS, load_words
from guesstree.dictionaries.text import LARGEST_FILE
from guesstree.games import load_game

LISTS = {
    "latin": ["añejo", "crane", "käfig", "slate", "sueño", "trace", "zebra"],
    "greek": ["αγάπη", "δρόμος", "ήλιος", "κόσμος", "λόγος"],
    "cyrillic": ["ёжики", "йогурт", "книга", "слово"],
    "hindi": ["किताब", "पानी", "हिन्दी"],
}


def in_rows(words, gap):
    return "\n".join(gap.join(words[i : i + 3]) for i in range(0, len(words), 3))


def table(words, gap, top="", count="12"):
    return top + "".join(f"{word}{gap}{count}\n" for word in words)


FORMS = {
    "crlf": lambda words: "\r\n".join(words) + "\r\n",
    "cr": "\r".join,
    "byte-order mark": lambda words: "\ufeff" + "\n".join(words),
    "blank lines and spaces": lambda words: "\n\n" + " \u00a0\n\n\t ".join(words) + "  \n",
    "comments": lambda words: "# my list, 2027\n" + "\n  # more words\n".join(words) + " # the last",
    "upper case": lambda words: "\n".join(words).upper(),
    "title case": lambda words: "\n".join(word[0].upper() + word[1:] for word in words),
    "reversed with repeats": lambda words: "\n".join(words[::-1] * 2),
    "decomposed": lambda words: unicodedata.normalize("NFD", "\n".join(words)),
    "one line": " ".join,
    "spaces": lambda words: in_rows(words, " "),
    "commas": lambda words: in_rows(words, ","),
    "commas and spaces": lambda words: in_rows(words, ", "),
    "semicolons": lambda words: in_rows(words, ";"),
    "tabs": lambda words: in_rows(words, "\t"),
    "quoted": lambda words: in_rows([f'"{word}"' for word in words], ","),
    "commas under a title": lambda words: "My best words\n" + in_rows(words, ","),
    "spaces under a title": lambda words: "My best words:\n" + in_rows(words, " "),
    "a column under a title": lambda words: "My best words\n" + "\n".join(words),
    "a padded column": lambda words: table(words, ";", count=";"),
    "a phrase": lambda words: "\n".join([*words, "new york"]),
    "non-words": lambda words: "\n".join([*words, "it's", "x-ray", "r2d2", "a" * 32]),
    "json array": json.dumps,
    "a module": lambda words: f"export default [ {', '.join(map(repr, words))} ];",
    "a constant": lambda words: f"const WORDS = {json.dumps(words)}",
    "python": lambda words: f"# mine\nWORDS: list[str] = {words!r}\n",
    "typescript": lambda words: (
        "/* mine */\nexport const WORDS: readonly string[] = [\n"
        + "".join(f"  '{word}', // it's good\n" for word in words)
        + "] as const;\n"
    ),
    "json object": lambda words: json.dumps(dict.fromkeys(words, 1), indent=2, ensure_ascii=False),
    "csv": lambda words: table(words, ",", "word,count\n"),
    "csv without a header": lambda words: table(words, ","),
    "tsv": lambda words: table(words, "\t", "Word\tCount\n"),
    "decimal commas": lambda words: table(words, ";", "sep=;\nWort;Anteil\n", "0,25"),
    "thousands": lambda words: table(words, ",", '"word","count"\n', '"1,200"'),
    "a title": lambda words: table(words, ",", "Frequencies\nword,count\n"),
    "a padded title": lambda words: table(words, ";", "Lists;\n;\nword;count\n"),
    "a title with a year": lambda words: table(words, ",", "Words, 2027\nword,count\n"),
    "counts after spaces": lambda words: table(words, "   ", "word count\n"),
    "ranks first": lambda words: ",word,kind\n" + "".join(f"{n},{word},noun\n" for n, word in enumerate(words)),
    "a total": lambda words: table(words, ",", "word,count\n") + f"Total,{12 * len(words)}\n",
    "numbered": lambda words: "".join(f"{n}. {word}\n" for n, word in enumerate(words, 1)),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "list").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "list"

    return save


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("language", LISTS)
def test_every_form_gives_the_same_words(saved, language, form):
    assert load_words(saved(FORMS[form](LISTS[language]))).answers == sorted(LISTS[language])


def test_a_lone_column_heading_is_no_word_but_the_word_word_is(saved):
    assert load_game(saved("word\nplanet\nstream\nbridge\n")).length == 6
    assert "word" in load_words(saved("word\nward\nwird\nwork\n")).answers


def test_support_lines_are_guesses_only(saved):
    game = load_game(saved("crane\r\nslate\r\n<support>\r\nemoji\r\ncrane\r\n"))
    assert (game.answers, game.guesses) == (("crane", "slate"), ("crane", "emoji", "slate"))


def test_a_note_counts_skipped_entries(saved, caplog):
    assert load_game(saved("crane\nit's\ncat\nslate\nnew york\nplanet\n")).answers == ("crane", "slate")
    assert "Skipped 2 entries" in caplog.text
    assert """One is "it's". With --tiles characters""" in caplog.text


def test_course_lists_are_read_as_the_engine_does(saved):
    game = load_game(saved("Buße\nKäfig\nwaage \no'der\n<support>\nStraß\nfüßt\n".encode("iso-8859-15")), cosc343=True)
    assert (game.answers, game.guesses) == (("busse", "käfig"), ("busse", "füsst", "käfig"))
    assert (game.rules.objective, game.word("Buße")) == ("score", "busse")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "mac-roman"])
def test_other_encodings_are_named_and_never_guessed(saved, encoding):
    path = saved("\r\n".join(LISTS["latin"]).encode(encoding))
    assert load_words(path, encoding).answers == LISTS["latin"]
    with pytest.raises(InputError, match=r"--encoding.*--cosc343"):
        load_words(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("123\n456\n", "none of its 2 entries"),
        ("cat\ndogs\n", "no words of length 5.*3, 4"),
        ("<support>\ncrane\n", "no answers"),
        ('["crane", "slate"', "not valid JSON"),
        ('mine\n["crane", "slate", "trace"]', "text before its JSON"),
        ("import a from './a.js';\nexport default [...a, 'crane', 'slate'];", "text before its JSON"),
        ('var a = ["crane"], b = ["slate"];', "line 1: more follows"),
        ("SINIR\nDAĞCI\nYAĞLI\n", "could be i or ı"),
        ("word,count\n", "words or a heading"),
        ('[{"word": "crane"}]', "only strings"),
        ('{"words": ["crane", "slate"]}', "keys or the items"),
        ("crane,bird,1\nslate,rock,2\n", "one column of words"),
        ("word,meaning\ncrane,bird\nslate,rock\n", "words or a heading"),
        ("Five letter words\n" + "crane slate trace react\n" * 4, "words or a heading"),
        ("crane\nnew york\nslate\nsan diego\n", "one entry or more"),
        ("crane\nslate\n".encode("utf-16-le"), "not UTF-8"),
        ("a\n" * (MOST_WORDS + 1), "limit of 1,000,000 words"),
        ("a " * (5 * MOST_WORDS), "limit of 1,000,000 words"),
        (b"a" * (LARGEST_FILE + 1), "limit of 32 MB"),
    ],
    ids=lambda value: repr(value[:25]),
)
def test_unusable_files_name_the_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        load_game(saved(content))


def test_utf8_is_not_misread_as_the_course_encoding(saved):
    for text in "\ufeffkäfig\nsueño\n", "käfig\nsueño\n":
        with pytest.raises(InputError, match="--encoding"):
            load_words(saved(text), cosc343=True)


def test_bundled_lists():
    classic, nyt = load_game(), load_game("nyt")
    assert (len(classic.answers), len(classic.guesses), len(nyt.guesses)) == (2315, 12972, 14855)
    assert {word for word in nyt.answers if nyt.weight_of(word) == 16} == set(classic.answers)
    assert load_game(guesses="nyt").guesses == nyt.guesses
    assert "sueño" in load_game("spanish").answers
    assert load_game(length=6).name == load_game(game="distle").name == "english"


def test_random_files_give_words_or_a_clear_error(saved):
    pieces = [
        *"abÄß İ\n\n\r\t,;#\"'[]{}:1.\ufeff\u0301\u2028",
        "word",
        "crane",
        "<support>",
        "sep=",
        "export default [",
        "x = {",
        "//",
        "/*",
        "\\ud800",
        ",12\n",
    ]
    dice, loaded = random.Random(0), 0
    for _ in range(3000):
        try:
            words = load_words(saved("".join(dice.choices(pieces, k=dice.randint(0, 25)))))
        except InputError:
            continue
        loaded += 1
        assert all(word[0].isalpha() and word == word.lower() and len(word) <= LONGEST_WORD for word in words.answers)
        assert words.answers == sorted(set(words.answers))
    assert loaded > 500
