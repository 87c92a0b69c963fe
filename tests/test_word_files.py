"""Word files as people save them."""

import json
import random
import re
import unicodedata

import pytest
from guesstree import InputError
from guesstree.dictionaries import LONGEST_WORD, MOST_WORDS, load_words
from guesstree.dictionaries.files import find_past
from guesstree.dictionaries.lists import load_history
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
    "a mostly empty column": lambda words: f"word,share,day\n{words[0]},0.5,1\n" + table(words[1:], ",", count="0.1,"),
    "ragged rows": lambda words: f"word;share;day\n{words[0]};5;1\n" + table(words[1:], ";"),
    "an empty first count": lambda words: table(words, ",", count="") + f"{words[-1]},4\n",
    "an empty first column": lambda words: "\tword\tcount\n" + table([f"\t{word}" for word in words], "\t"),
    "definitions": lambda words: table(words, ",", "word,meaning\n", "a kind of thing"),
    "cells of several lines": lambda words: table(words, ",", "word,count,meaning\n", '3,"a ""bird""\nlifts\n\nit"'),
    "markdown": lambda words: "| Word | Count |\n|---|--:|\n" + "".join(f"| {word} | 7 |\n" for word in words),
    "a total of shares": lambda words: table(words, ",", "word,share\n", "0.25") + f"Total,{len(words) / 4}\n",
    "bars": " | ".join,
    "hunspell": lambda words: f"{len(words)}\n\tA comment\n{words[0]}\n" + table(words[1:], "/", count="MS po:noun"),
    "dated": lambda words: "".join(f"2021-06-1{n} {word}\n" for n, word in enumerate(words)),
    "dated in prose": lambda words: "".join(f"Wordle #{n}, March 6, 2022: {word}\n" for n, word in enumerate(words)),
    "dated columns": lambda words: table([f"1/7/21\t9\t{word}" for word in words], "\t", "Date\t#\tAnswer\tBy\n", "me"),
    "json by date": lambda words: json.dumps({f"2021-06-1{n}": word for n, word in enumerate(words)}),
    "json by year": lambda words: json.dumps({"2021": words[:2], "2022": words[2:]}),
    "json by word": lambda words: json.dumps({word.upper(): [[12, "7/1/21"]] for word in words}),
    "json by letter": lambda words: json.dumps({a[0]: [b for b in words if b[0] == a[0]] for a in words}),
    "json definitions": lambda words: json.dumps(dict.fromkeys(words, "a kind of thing")),
    "json with settings": lambda words: json.dumps({"about": {"version": 2, "by": "me"}, "data": {"list": words}}),
    "json records": lambda words: json.dumps([{"id": 1, "solution": word, "editor": "Tracy"} for word in words]),
    "json records by word": lambda words: json.dumps({word: {"kind": "noun", "count": 3} for word in words}),
    "json in a fence": lambda words: f"```json\n{json.dumps(words)}\n```\n",
    "json pairs": lambda words: json.dumps([[word, 3] for word in words]),
    "source around": lambda words: (
        f"import {{ A }} from './a'\nexport const WORDS = {words!r}\nlet tried = []\n"
        "// const OLD = ['older']\nif (A.mix) { WORDS.reverse() }"
    ),
    "a tuple": lambda words: f'"""It\'s mine."""\nimport os\n\nWORDS = {tuple(words)!r}  # all of them\n',
    "java": lambda words: f"class A {{\n  static String[] WORDS = {{{json.dumps(words)[1:-1]}}};\n}}",
    "a split string": lambda words: "const WORDS = `\n" + "\n".join(words) + "\n`.trim().split('\\n');",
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


@pytest.mark.parametrize("form", FORMS)
def test_every_option_reads_every_form(saved, word_file, form):
    named, others = ["brick", "crane", "flame", "ghost", "mound"], ["total", "words"]
    words, file = word_file(named + others), saved(FORMS[form](named))
    assert load_game(words, exclude=file).answers == tuple(others)
    assert load_game(words, past=file).weights == (1, 1, 1, 1, 1, 16, 16)
    assert load_game(word_file(others, "others"), guesses=file).guesses == (*named, *others)


@pytest.mark.parametrize(
    "text",
    [
        '{"common": ["crane", "sloth"], "other": ["aahed"]}',
        '{"common": {"crane": 1, "sloth": 2}, "other": {"aahed": 1}}',
        'var common = ["crane", "sloth"], other = ["aahed"];',
        "export const COMMON: string[] = ['crane', 'sloth']\nexport const OTHER = ['aahed']",
        "common,other,rank\ncrane,aahed,1\nsloth,,2\n",
    ],
)
def test_one_of_several_lists_is_chosen_by_name(saved, text):
    path = saved(text)
    for option in "words", "exclude", "past":
        with pytest.raises(InputError, match=r"(?i)'common', 'other'.*list:common"):
            load_game(**{option: path})
    game = load_game(f"{path}:common", guesses=f"{path}:Other")
    assert (game.answers, game.guesses) == (("crane", "sloth"), ("aahed", "crane", "sloth"))
    assert (game.name, game.files) == ("list:common", [path, path])
    assert load_game(past=f"{path}:common").weight_of("sloth") == 1
    with pytest.raises(InputError, match=r"(?i)no list or column named 'rare'"):
        load_game(f"{path}:rare")


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ('{"en": {"easy": ["crane", "sloth"]}, "de": {"easy": ["kranz"]}}', "en.easy"),
        ('[["aahed", "aalii"], ["crane", "sloth"]]', "2"),
        ('{"crane": ["bird", "lift"], "sloth": ["idleness"]}', "keys"),
        ('{"first": "crane", "second": "sloth"}', "values"),
        ("const A = ['crane'];\nconst ALL = [...A, 'sloth'];", "all"),
        ("const A = ['crane', 'sloth'];\nconst ALL = ['aahed', other()];", "A"),
        ("word,meaning\ncrane,bird\nsloth,beast\n", "word"),
        ("bird,crane,1\nbeast,sloth,2\n", "2"),
    ],
)
def test_every_refusal_to_choose_has_a_way_out(saved, text, part):
    with pytest.raises(InputError, match="after a colon"):
        load_words(saved(text))
    assert load_words(f"{saved(text)}:{part}").answers == ["crane", "sloth"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("5\nbrick/MS\ncrane/DSG\nflame/S po:noun\naloud\nsloth/M", "affixes are not applied"),
        ("ghost,n/a\naloud,1\nbrick,5\ncrane,2\nflame,9\nsloth,4", "Skipped 'ghost,n/a' in list, as a heading"),
        ("aloud 1\nbrick 5\nnew york 7\ncrane 2\nflame 9\nsloth 4", "Skipped 1 entry .* 'new york 7'"),
        ("2021-06-19 x2\n1/1/22 aloud\n1/2/22 brick\n1/3/22 crane\n1/4/22 flame\n1/5/22 sloth", "Skipped 1 entry"),
    ],
)
def test_whatever_is_left_out_has_a_note(saved, caplog, text, note):
    assert load_words(saved(text)).answers == ["aloud", "brick", "crane", "flame", "sloth"]
    assert re.search(note, caplog.text)


def test_a_mostly_empty_column(saved, caplog):
    path = saved("word,share,day\nbrick,0.5,1\ncrane,0.1,\nflame,0.2,\nghost,0.1,\nmound,0.9,2\nsloth,0.3,")
    assert len(load_game(path).answers) == 6 and "Skipped" not in caplog.text
    with pytest.raises(InputError, match=r"'share', 'day'.*head the right column `weight`"):
        load_game(path, weights=path)


@pytest.mark.parametrize(
    ("text", "past"),
    [
        ("", ""),
        ("# 2027 games\n\n# 2027-01-01 crane\n#2027-01-02 sloth\n", ""),
        ("Date,#,Answer\n", ""),
        ("[]", ""),
        ("2027-01-02 crane\n", "crane"),
        ("2027-01-02 crane # 3 tries\n2027-01-03 sloth #2 today\n", "crane sloth"),
        ("cigar rebut\nsissy\n2027-01-02 crane\n", "cigar rebut sissy crane"),
        ("cigar rebut\nsissy\nhumph\nawake blush\n", "cigar rebut sissy humph awake blush"),
        ("Day 1 cigar\nDay 2 rebut\n", "cigar rebut"),
        ("cigar\nrebut\n412 sissy\n", "cigar rebut sissy"),
        ("My first games\n2027-01-02 crane\n2027-01-03 today\n", "crane today"),
        ("date,first,answer\n2027-01-02,slate,crane\n", "crane"),
        ('{"id": 7, "solution": "crane", "print_date": "2027-01-02", "editor": "Tracy"}', "crane"),
        ('{"CRANE": [[12, "7/1/21"]], "SLOTH": [[40, "7/29/21"]]}', "crane sloth"),
    ],
)
def test_histories(saved, text, past):
    allowed = {*past.split(), "crane", "sloth", "slate", "first", "games", "tries", "today", "which", "date", "answer"}
    assert load_history(saved(text), None, str.lower, allowed) == set(past.split())
    assert find_past(text.replace("\n", "\r\n"), str.lower, allowed) == set(past.split())


def test_pasted_text_has_no_file_to_choose_from():
    with pytest.raises(InputError, match=r"several lists .*; paste just one"):
        find_past('{"mine": ["crane"], "yours": ["sloth"]}', str.lower, {"crane", "sloth"})


def test_a_history_says_what_it_could_not_use(saved, caplog):
    load_game(past=saved("June 2021\n2021-06-19 cigar\n2021-06-20 rebtu\n"))
    assert "Skipped 1 entry of list with no word of this game, such as '2021-06-20 rebtu'" in caplog.text
    with pytest.raises(InputError, match="none of the game's words"):
        load_game(past=saved("planet\nstream\n"))
    with pytest.raises(InputError, match="none of the game's words"):
        load_game(past=saved("date,number\n2021-06-19,0\n2021-06-20,1\n"))


def test_a_bundled_list_can_be_excluded():
    assert set(load_game(exclude="english").answers) == set(load_game().answers) - load_game("english").allowed


def test_banned_words_are_neither_guesses_nor_answers(cli, word_file, caplog):
    words, weights = word_file("brick crane sloth <support> fudgy"), word_file(["brick 3", "crane 2", "sloth 1"], "w")
    game = load_game(words, ban="CRANE, fudgy zzzzz", weights=weights)
    assert (game.answers, game.guesses, game.weights) == (("brick", "sloth"), ("brick", "sloth"), (3, 1))
    assert "'zzzzz' is not in the word list" in caplog.text
    assert load_game(words, ban=["crane"]) == load_game(word_file("brick sloth <support> fudgy", "rest"))
    assert "crane is banned" in cli.error("next", "--words", words, "--ban", "crane", "--opener", "crane")
    assert "no possible answers" in cli.error("next", "--words", words, "--ban", "brick,crane,sloth")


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


def test_course_lists_are_read_as_the_engine_does(saved, caplog):
    game = load_game(saved("Buße\nKäfig\nwaage \no'der\n<support>\nStraß\nfüßt\n".encode("iso-8859-15")), cosc343=True)
    assert (game.answers, game.guesses) == (("busse", "käfig"), ("busse", "füsst", "käfig"))
    assert (game.rules.objective, game.word("Buße")) == ("score", "busse")
    assert not caplog.text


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
        ("import a from './a.js';\nexport default [...a, 'crane', 'slate'];", "line 2: its array takes in a"),
        ("const A = ['crane'].concat(B)", "code changes its array"),
        ("A = ['crane']\nA.append('slate')", "code adds to A"),
        ("let a = ['crane']\n" + "a = [...a, ...a]\n" * 300, "too many arrays"),
        ('["crane"]\n["slate"]', "line 1: more follows"),
        ("brick/MS\ncrane/DSG\nflame/S\naloud", "3 of its 4 entries are not"),
        ("a" + "\u0301\u0316" * 300, "hundreds of accents"),
        ("SINIR\nDAĞCI\nYAĞLI\n", "could be i or ı"),
        ("word,count\n", "words or a heading"),
        ('["slate", {"word": "crane"}]', "only strings"),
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
    assert loaded > 300


def test_an_option_of_0_cannot_go_with_a_stored_game():
    with pytest.raises(InputError, match="cannot go with --max-guesses"):
        load_game(strategy="wordle", max_guesses=0)
