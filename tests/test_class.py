"""Marking a folder of submissions."""

import csv
import io
import json
import re
import shlex
import statistics
from pathlib import Path

import oracle
import pypdf
import pytest
from guesstree.games import load_game
from guesstree.report import Report
from guesstree.report.sections import Section
from guesstree.solver import choose_secrets, play_games
from guesstree.solver.hosting.ranking import short_names

MANUAL = (Path(__file__).parent.parent / "docs/course.md").read_text("utf-8")
WORDS = ["krill", "drill", "frill", "grill", "prill", "fudgy"]
AGENT = """
{imports}

class WordleAgent:
    def __init__(self, dictionary, letters, **settings):
        self.words, self.letters, self.games = dictionary, letters, 0

    def AgentFunction(self, percepts):
        turn = percepts[0]
        self.games += turn == 0
        return {move}
"""
IN_ORDER = "self.words[turn % len(self.words)]"


def write(name, text=""):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def submit(name, move=IN_ORDER, imports=""):
    return write(name, AGENT.format(move=move, imports=imports))


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def game(word_file):
    return "--words", word_file(WORDS), "--games", "all"


@pytest.mark.installed
def test_the_teachers_path_in_the_manual(spawn):
    words = load_game().answers[::100]
    write("dictionaries/english.txt", "\n".join(words))
    write("helper.py", "FIRST = 0")
    example = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    write("submissions/ana/my_agent.py", "import helper\n" + example.replace("left[0]", "left[helper.FIRST]"))
    submit("submissions/bo.py", "None")  # it gives up
    submit("submissions/al.py", "None if self.games < 3 else [][0]")
    submit("submissions/cy/agent.py")
    section = MANUAL.split("## Mark a class\n")[1].split("\n## ")[0]
    commands = re.findall(r"^guesstree (.*?)(?: > (.*))?$", section, re.MULTILINE)
    for (line, file), status in zip(commands, [0, 1, 1], strict=True):
        output, notes = (process := spawn(*shlex.split(line))).communicate()
        assert process.returncode == status, notes
        if file:
            write(file, output)
            assert "Left out of submissions: cy" in notes

    def guesses_for(secret, left=words):
        fits = [word for word in left if oracle.tiles(left[0], word) == oracle.tiles(left[0], secret)]
        return 1 if left[0] == secret else 1 + guesses_for(secret, fits)

    ana, bo, al = rows_of(Path("marks.csv").read_text("utf-8"))
    assert set(ana) <= set(re.findall(r"`(\w+)`", section))
    assert [(row["rank"], row["name"], row["status"], row["games"]) for row in (ana, bo, al)] == [
        ("1", "ana", "ok", "24"),
        ("2", "bo", "ok", "24"),
        ("", "al", "failed", "2"),
    ]
    assert float(ana["mean"]) == pytest.approx(statistics.mean(map(guesses_for, words)))
    assert (int(bo["score"]), int(bo["lost"])) == (24 * 12, 24)
    assert "IndexError: list index out of range" in al["cause"]
    first_page = pypdf.PdfReader("class.pdf").pages[0].extract_text()
    assert re.search(rf"1\sana\s{ana['score']}\s.*2\sbo\s{bo['score']}\s.*IndexError", first_page, re.DOTALL)


def test_every_form_has_a_row_for_each_submission_best_first_and_failures_last(cli, game):
    submit("class/a-crash.py", f"{IN_ORDER} if self.games < 4 else 1 / 0")
    write("class/b-syntax.py", "class WordleAgent(")
    write("class/c-no-class/my_agent.py", "import os")
    submit("class/d-stubborn.py", "'KRILL'")
    submit("class/e-tied/my_agent.py")
    submit("class/f-tied.py")
    command = "simulate", *game, "--agent", "class"
    rows = rows_of(cli(*command, "--csv", status=1).stdout)
    assert [[row[field] for field in ("rank", "name", "status", "games", "score", "lost")] for row in rows] == [
        ["1", "e-tied", "ok", "6", "21", "0"],
        ["1", "f-tied", "ok", "6", "21", "0"],
        ["3", "d-stubborn", "ok", "6", "61", "5"],
        ["", "a-crash", "failed", "3", rows[3]["score"], "0"],
        ["", "b-syntax", "failed", "0", "", ""],
        ["", "c-no-class", "failed", "0", "", ""],
    ]
    assert int(rows[3]["score"]) == sum(WORDS.index(word) + 1 for word in load_game(game[1]).answers[:3])
    causes = ["", "", "", "ZeroDivisionError", "SyntaxError", "no class WordleAgent"]
    assert all(
        cause in row["cause"] and bool(cause) == bool(row["cause"]) for cause, row in zip(causes, rows, strict=True)
    )

    lines = map(json.loads, cli(*command, "--json", status=1).stdout.splitlines())
    fields = [field for field in rows[0] if field != "move_seconds"]
    for line, row in zip(lines, rows, strict=True):
        assert ["" if line[field] is None else str(line[field]) for field in fields] == [row[field] for field in fields]

    table = cli(*command, status=1).stdout
    assert re.findall(r"^(?:\d|failed) +(\w-\S+)", table, re.MULTILINE) == [row["name"] for row in rows]
    assert re.search(r"^a-crash +3 .*ZeroDivisionError", table, re.MULTILINE)
    assert "loses most" not in table


def test_what_is_no_submission_is_named(cli, game):
    for name in "class/helper.py", "class/cy/agent.py", "class/dee.zip", "class/.DS_Store", "class/__MACOSX/x.py":
        write(name)
    assert "class has no submissions" in cli.error("simulate", *game, "--agent", "class")
    write("class/ours.py", "from helper import WordleAgent")
    submit("class/helper.py")
    write("class/notes.py", "# WordleAgent")
    result = cli("simulate", *game, "--agent", "class", "--csv")
    assert [row["name"] for row in rows_of(result.stdout)] == ["helper", "ours"]
    assert re.search(r"Left out of class: cy., dee.zip, notes.py\. ", result.stderr)


def test_a_name_stays_text_in_a_spreadsheet(cli, game):
    for name in "=1+1", "@a,b":
        submit(f"-class/{name}.py")
    rows = rows_of(cli("simulate", *game, "--agent=-class", "--csv").stdout)
    assert [row["name"] for row in rows] == ["'=1+1", "'@a,b"]
    assert all(row["agent"].startswith("'-class") for row in rows)


def test_one_built_in_agent_has_a_row_too(cli, game):
    (row,) = rows_of(cli("simulate", *game, "--csv").stdout)
    assert (row["agent"], row["status"], row["games"]) == ("tree", "ok", "6")
    assert "not both" in cli.error("simulate", *game, "--csv", "--json")


def test_short_names_tell_agents_apart():
    files = ["x/ana/my_agent.py", "x/bo.py", "x/bo/my_agent.py", "x/tree.py", "tree"]
    assert list(short_names(files).values()) == ["ana", *files[1:]]


def test_a_submission_imports_its_own_modules_then_the_engines(cli):
    words = write("engine/dictionaries/english.txt", "\n".join(WORDS))
    write("engine/wordle.py")
    write("engine/helper.py", "WORD = 'DRILL'")
    write("engine/statistics.py", "raise SystemExit")
    for name in "ana", "bo":
        submit(f"class/{name}/my_agent.py", "helper.WORD", "import helper, statistics, wordle")
    write("class/bo/helper.py", "WORD = 'FUDGY'")
    rows = cli.lines("simulate", "--words", words, "--agent", "class", "--secret", "drill")
    assert [(row["name"], row["score"]) for row in rows] == [("ana", 1), ("bo", 12)]


def test_a_class_of_distle_players_with_the_engines_modules(cli):
    words = write("engine/dat/words.txt", "at\ncat\nta")
    write("engine/src/distle_game.py", "WORDS = ['ta', 'cat', 'at']")
    player = """
from distle_game import WORDS

class DistlePlayer:
    def start_new_game(self, dictionary, max_guesses): self.words = WORDS[:]
    def make_guess(self): return self.words.pop()
    def get_feedback(self, *feedback): pass
"""
    write("class/ana/distle_player.py", player)
    write("class/bo.py", player.replace("pop()", "pop(0)"))
    rows = cli.lines("simulate", "--game", "distle", "--words", words, "--agent", "class", "--secret", "ta")
    assert [(row["name"], row["score"]) for row in rows] == [("bo", 1), ("ana", 3)]


@pytest.fixture
def engines_file():
    lines = "zebra Buße crane it's o'tis über Crane éclat busse école œuvre èches cat slate <support> aahed"
    Path("list.txt").write_bytes(lines.replace(" ", "\n").encode("iso-8859-15"))
    return "list.txt"


# The expected values in the next two tests were printed by COSC343's engine, for that file.
@pytest.mark.parametrize(
    ("seed", "games", "secrets"),
    [(0, 4, "crane èches éclat slate"), (2022, 100, "éclat œuvre crane busse crane école slate èches busse zebra")],
)
def test_a_seed_gives_the_engines_secrets(cli, engines_file, seed, games, secrets):
    options = "--cosc343", "--words", engines_file, "--length", 5, "--agent", "random", "--verbose"
    shown = cli("simulate", *options, "--seed", seed, "--games", games).stdout
    assert re.findall(r"Game \d+: (\w+)", shown) == secrets.split()


def test_an_agent_gets_the_engines_letters_and_words(engines_file, capfd):
    file = submit("agent.py", "print(ascii([''.join(self.letters), ' '.join(self.words)]))")
    list(play_games(load_game(engines_file, length=5, cosc343=True), ["crane"], file))
    expected = ["ABCDEÉÈHLNOŒRSTUVZ", "ZEBRA BUSSE CRANE CRANE ÉCLAT BUSSE ÉCOLE ŒUVRE ÈCHES SLATE AAHED"]
    assert ascii(expected) in capfd.readouterr().err


def test_a_note_says_when_the_secrets_cannot_be_the_engines(engines_file, word_file, caplog):
    game = load_game(engines_file, length=5, cosc343=True, exclude=word_file("crane"))
    assert sorted(choose_secrets(game, 100, seed=0)) == sorted(game.answers)
    assert "other secrets" in caplog.text


def test_a_report_on_a_large_class_leads_with_it_and_plots_every_agent(cli, game):
    names = [f"student-{number:02}" for number in range(15)]
    for name in names:
        submit(f"class/{name}/my_agent.py", "'KRILL'" if name == names[0] else IN_ORDER)
    submit("class/broken.py", "1 / 0")
    cli("build", *game[:2])
    page = cli("report", *game, "--agent", "class", "-o", "-", status=1).stdout
    headings = re.findall("<h2>(.*)</h2>", page)
    assert headings[:4] == ["Agents, best first", "Agents that failed", "Mean scores", "Mean scores, part 2"]
    ranks = [*(("1", name) for name in names[1:]), ("15", names[0]), ("failed", "broken")]
    assert re.findall(r"<tr><td>(\d+|failed)</td><td>(student-\d+|broken)<", page) == ranks
    assert all(page.count(f">{rank}. {name}</text>") == 2 for rank, name in ranks[:-1])


def test_a_ranking_longer_than_a_page_starts_on_the_first():
    table = [["agent"], *([f"student-{number}"] for number in range(100))]
    pages = pypdf.PdfReader(io.BytesIO(Report("Title", [Section("Agents", [], None, table)], []).pdf())).pages
    assert "student-0" in pages[0].extract_text() and "student-99" in pages[-1].extract_text()


def test_a_report_on_an_unproved_tree_gives_its_bound(cli, word_file):
    game = "--words", word_file(load_game().answers[::8])
    cli("build", *game, "--time-limit", 0, "--db", "other.sqlite")
    cli("import", write("tree.txt", cli("export", *game, "--db", "other.sqlite").stdout), *game)  # without its proof
    built = cli.json("show", *game)
    page = cli("report", *game, "--games", 2, "-o", "-").stdout
    assert f"cannot score under {built['lower_bound']:,}" in page
    assert (
        f"its mean is {built['mean']:.4f}, and the lower bound is {built['lower_bound'] / built['answers']:.4f}" in page
    )
