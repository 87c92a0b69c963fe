"""Scoring a user's agent file, and the report."""

import json
import random
import re
import statistics
from pathlib import Path

import oracle
import pypdf
import pytest
from guesstree.builder import build
from guesstree.games import Game, Turn, load_game
from guesstree.report import make_report
from guesstree.solver import compare, play_games
from guesstree.solver.hosting import engines

WORDS = "krill drill frill grill prill drill fudgy"
WORDLE = """
import json
from helper import log

class WordleAgent:
    def __init__(self, *, dictionary, letters, word_length, num_guesses, mode):
        log([dictionary, letters, word_length, num_guesses, mode])
        self.words, self.letters = list(dict.fromkeys(dictionary)), letters

    def AgentFunction(self, percepts):
        log(percepts)
        print("thinking")
        turn = percepts[0]
        {move}
        return self.words[turn % len(self.words)]
"""
DISTLE = """
from helper import log

class DistlePlayer:
    def start_new_game(self, dictionary, max_guesses):
        log([type(dictionary).__name__, sorted(dictionary), max_guesses])
        self.words = ["no such word", *sorted(dictionary)]
        dictionary.clear()

    def make_guess(self):
        return self.words.pop(0)

    def get_feedback(self, *feedback):
        log(feedback)
"""
HELPER = """
import json

def log(item):
    with open("calls.txt", "a") as file:
        print(json.dumps(item), file=file)
"""


def agent(move="", source=WORDLE, folder="course"):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "helper.py").write_text(HELPER)
    Path(folder, "my_agent.py").write_text(source.replace("{move}", move))
    return f"{folder}/my_agent.py"


def calls():
    return list(map(json.loads, Path("course/calls.txt").read_text().splitlines()))


@pytest.fixture
def words(word_file):
    return "--words", word_file(WORDS)


def test_a_wordle_agent_is_called_as_its_engine_calls_it(cli, words):
    rejected_once = 'if turn == 1 and not hasattr(self, "tried"): self.tried = 1; return "LLLLL"'
    result = cli.json("simulate", *words, "--agent", agent(rejected_once), "--secret", "drill")
    letters = sorted(set(WORDS.upper()) - {" "})
    krill, drill = ([letters.index(letter) for letter in word] for word in ("KRILL", "DRILL"))
    miss = [1, krill, [0, 1, 1, 1, 1]]
    setup = [WORDS.upper().split(), letters, 5, 6, "easy"]
    assert calls() == [setup, [0, [-1] * 5, [0] * 5], miss, miss, [2, drill, [1] * 5]]
    assert (result["score"], result["games"], result["interval"]) == (2, 1, None)


@pytest.mark.parametrize(
    ("move", "score"),
    [("return None", 12), ('return [self.letters.index(c) for c in "DRILL"]', 1), ('return "FUDGY"', 12)],
)
def test_other_replies_that_the_engine_takes(cli, words, move, score):
    assert cli.json("simulate", *words, "--agent", agent(move), "--secret", "drill")["score"] == score


def test_the_engines_looser_hard_mode():
    passes = engines._passes_loose_check
    assert not passes(Turn("AB", "gb"), Turn("CB", "bb")) and not passes(Turn("AB", "yb"), Turn("CD", "bb"))
    assert passes(Turn("AAB", "gyb"), Turn("ACD", "gbb"))  # the green A stands for the yellow one too
    words = oracle.random_words(random.Random(0), 40, [4], "abc")
    for secret in words[:8]:
        for last, new in ((last, new) for last in words for new in words):
            marks = oracle.tiles(last, secret)
            assert passes(Turn(last, marks), Turn(new, oracle.tiles(new, secret))) >= oracle.is_legal(
                "hard", new, last, marks
            )


def test_a_distle_player_is_called_as_its_engine_calls_it(caplog):
    game, file = Game.of(["at", "cat", "ta"], rules=load_game(game="distle", length=2).rules), agent(source=DISTLE)
    assert [match.length for match in play_games(game, ["ta", "at"], file)] == [4, 2]
    start = ["set", ["at", "cat", "ta"], 10]
    assert calls() == [start, ["at", 1, ["T"]], ["cat", 2, list(oracle.edits("cat", "ta"))], start]
    assert "'no such word' on turn 1, with the secret ta" in caplog.text
    own = "get_edit_dist_table = lambda a, b: [[7]]\nget_transformation_list_with_table = lambda *_: ['I']"
    Path("course/edit_dist_utils.py").write_text(own)
    next(play_games(game, ["cat"], file))
    assert calls()[-1] == ["at", 7, ["I"]]


@pytest.mark.parametrize(
    ("move", "cause", "trace"),
    [
        ("if turn == 2: 1 / 0", "raised an exception on turn 3", "ZeroDivisionError"),
        ("if turn == 4: raise SystemExit", "raised an exception in the call after the game", "my_agent.py"),
        ("if turn: input()", "raised an exception on turn 2", "EOFError"),
        ("while turn: pass", "took over 1 s on turn 2", "in AgentFunction"),
        ("if turn: import re; re.match('(a+)+b', 'a' * 99)", "took over 1 s on turn 2", "in AgentFunction"),
        ("if turn: import os; os._exit(0)", "ended its own process on turn 2", ""),
        ("if turn: return 'LLLLL'", "gave 100 illegal words in a row on turn 2", "not in the dictionary"),
        ("if turn: return 'FUDGY'", "gave 100 illegal words in a row on turn 2", "breaks hard mode"),
        ("return 'drill'", "returned 'drill' on turn 1", "in their case"),
    ],
)
def test_a_faulty_agent_gets_a_message_and_the_others_still_play(cli, words, move, cause, trace):
    options = "--secret", "grill", "--mode", "hard", "--move-limit", 1, "--json"
    result = cli("simulate", *words, "--agent", agent(move), "--agent", "greedy", *options, status=1)
    assert f"course/my_agent.py {cause}, with the secret grill" in result.stderr
    assert trace in result.stderr and "guest_script" not in result.stderr
    finished, failed = map(json.loads, result.stdout.splitlines())
    assert (finished["agent"], finished["status"], failed["status"]) == ("greedy", "ok", "failed")
    assert failed["cause"].startswith(cause)


def test_files_that_are_no_agents(cli, words):
    assert "does not exist" in cli.error("simulate", *words, "--agent", "missing.py")
    assert "Did you mean greedy" in cli.error("simulate", *words, "--agent", "gredy")
    assert "no class WordleAgent" in cli.error("simulate", *words, "--agent", agent(source=DISTLE))
    assert "SyntaxError" in cli("simulate", *words, "--agent", agent("(("), status=1).stderr


def test_agents_beside_the_optimum_on_the_same_secrets(cli, words):
    game = load_game(words[1])
    best = build(game)
    random_agent = agent("import random; return random.choice(list(set(self.words)))", folder="other")
    agents = "--agent", agent(), "--agent", random_agent, "--agent", "tree", "--games", "all", "--seed", 3
    tree, own, chance = cli.lines("simulate", *words, *agents)
    assert (own["score"], own["optimum"]["score"], own["optimum"]["optimal"], tree["excess"]) == (
        21,
        best.score,
        True,
        0,
    )
    margin = 1.96 * statistics.stdev(range(1, 7)) / 6**0.5
    assert own["interval"] == pytest.approx([3.5 - margin, 3.5 + margin]) and 0 < own["move_seconds"] < 1
    worst = max(own["mistakes"], key=lambda mistake: mistake["extra"] * mistake["games"])
    assert worst == own["mistakes"][0] and all(each["extra"] > 0 and each["proved"] for each in own["mistakes"])
    (opening,) = (each for each in own["mistakes"] if not each["turns"])
    assert opening["extra"] == pytest.approx((oracle.optimum(game, "krill")[1] - best.score) / 6)
    assert cli.lines("simulate", *words, *agents)[2]["histogram"] == chance["histogram"]
    text = cli("simulate", *words, *agents).stdout
    assert "Where course loses most" in text and "proved optimal" in text and "thinking" not in text
    assert not compare(game, ["drill"], ["greedy"], "empty.db").is_optimal


def test_a_report_with_an_agent_in_every_form(cli, words):
    cli("build", *words)
    file = agent(folder="<b>$x$")
    cli("report", *words, "--agent", file, "--seed", 5, "-o", "r.pdf", "--plots", "plots", "--plot-format", "png")
    text = "".join(page.extract_text() for page in pypdf.PdfReader("r.pdf").pages)
    assert f"Where {file} loses most" in text and "The seed is 5" in text and "Hardest words" in text
    assert Path("plots/agents.png").read_bytes().startswith(b"\x89PNG")
    page = cli("report", *words, "--agent", file, "-o", "-", "--plots", "plots", "--plot-format", "pdf").stdout
    assert "&lt;b&gt;$x$/my_agent.py" in page and "<b>" not in page
    assert len(pypdf.PdfReader("plots/agents.pdf").pages) == 1
    assert ".html or .pdf" in cli.error("report", *words, "-o", "r.txt")
    cli("report", *words, "--agent", agent("1 / 0"), "-o", "r.html", status=1)
    assert "raised an exception" in Path("r.html").read_text()


def test_the_report_matches_other_modes_and_lengths_by_content(cli, word_file):
    Path("other").mkdir()
    mine, namesake = word_file("at it cat cot cut"), word_file("be by dog dig dug den", "other/words.txt")
    cli("build", "--words", mine, "--length", 3)
    cli("build", "--words", namesake, "--length", "2-3", "--mode", "easy", "--mode", "hard")
    assert "lengths" not in make_report(load_game(mine, length=3)).plots
    cli("build", "--words", word_file("at it cat cot cut", "copy.txt"), "--length", "2-3", "--mode", "hard")
    table = make_report(load_game(mine, length=3)).sections[-1].table
    assert [row[:3] for row in table[1:]] == [["2", "hard", "2"], ["3", "easy", "3"], ["3", "hard", "3"]]


def test_the_report_says_how_many_hard_words_it_leaves_out(cli):
    longest = cli.json("show")["histogram"]["5"]
    assert re.search(f"20 of the {longest} answers that take 5 guesses", cli("report", "--games", 2, "-o", "-").stdout)
