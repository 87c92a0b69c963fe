"""The commands, as users call them."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import oracle
import pexpect
import pytest
from conftest import COMMAND
from guesstree import InputError
from guesstree.games import Game, Rules, load_game
from guesstree.solver import advise

BUILD_KEYS = {"answers", "opener", "score", "lost", "mean", "worst", "lower_bound", "optimal"}
DISTLE = "at ate eat tea tee teen neat ten net"


def test_a_strategy_from_build_to_remove(cli, word_file, db):
    game = "--words", word_file("drill frill grill krill prill"), "--guesses", word_file("fudgy", "extra.txt")
    assert cli.lines("list") == []
    assert cli.json("next", *game)["source"] == "live"
    assert not db.exists()
    built = cli.json("build", *game)
    assert built.keys() >= BUILD_KEYS
    assert (built["opener"], built["score"], built["optimal"]) == ("fudgy", 11, True)
    assert cli.json("list").items() > (built | {"unfinished": "", "names": ""}).items()
    assert cli.json("verify", *game) == built | {"database": str(db)}
    assert cli.json("show", *game) == built | {"histogram": {"2": 4, "3": 1}}
    advice = cli.json("next", *game)
    assert (advice["guess"], advice["source"], advice["remaining"], advice["expected"]) == ("fudgy", "stored", 5, 2.2)
    assert cli("export", *game).stdout.splitlines()[0] == "fudgy,drill"
    assert cli.json("remove", *game) == built
    assert "guesstree build" in cli.error("show", *game)
    assert "no strategy" in cli.error("remove", *game)
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("SELECT (SELECT count(*) FROM nodes), count(*) FROM word_lists").fetchone() == (0, 0)


def test_a_proved_strategy_is_known_by_content_and_not_built_twice(cli, word_file, monkeypatch):
    built = cli.json("build", "--words", word_file("crane slate trace"))
    monkeypatch.delattr("guesstree.builder.scheduling.search.Search")
    assert cli.json("build", "--words", word_file("TRACE crane slate crane", "other.txt")) == built


def test_one_command_builds_several_lengths_and_modes(cli, word_file):
    words = word_file("cat cot dog cart dart planet")
    built = cli.lines("build", "--words", words, "--length", "3-6", "--mode", "easy", "--mode", "hard")
    assert [(each["length"], each["mode"]) for each in built] == [(n, m) for n in (3, 4, 6) for m in ("easy", "hard")]


@pytest.mark.parametrize(("words", "mode"), [(w, m) for w in ("wordle", "nyt") for m in ("easy", "hard")])
def test_shipped_strategies_are_valid_and_proved(cli, words, mode):
    options = "--words", words, "--mode", mode
    verified = cli.json("verify", *options)
    paths = [line.split(",") for line in cli("export", *options).stdout.split()]
    assert oracle.judge(paths, load_game(words, mode=mode)) == (0, verified["score"])
    assert verified["optimal"] and verified["key"] in [each["key"] for each in cli.lines("list", "--shipped")]
    published = {"easy": 7920, "hard": 8122}[mode]
    assert verified["score"] == published if words == "wordle" else verified["weight"] > verified["answers"]
    assert cli.json("next", *options)["source"] == "stored"


def test_verify_catches_a_changed_tree(cli, word_file, db):
    words = word_file("crane slate trace react")
    cli("build", "--words", words)
    for change in "UPDATE strategies SET score = score - 1", "UPDATE nodes SET guess = 'zebra' WHERE id = 2":
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.execute(change)
        assert "build it again" in cli.error("verify", "--words", words)


@pytest.mark.parametrize("feedback", ["-y---", "--y--", "-----", "-g-y-"])
def test_feedback_that_looks_like_an_option(cli, feedback):
    assert cli.json("next", "salet", feedback) == cli.json("next", "salet", feedback.replace("-", "b"))


def test_two_hyphens_as_feedback(cli, word_file):
    assert cli.json("next", "--words", word_file("at be"), "at", "--")["guess"] == "be"


def test_the_players_own_word(cli, word_file):
    answers = "--words", word_file("crank sloth")
    assert cli("next", "crane", "ggggb", *answers, "--guesses", word_file("crane", "extra")).stdout.startswith("crank")
    assert cli.json("next", "crani", "ggggb", *answers)["guess"] == "crank"


def test_a_secret_that_is_not_a_listed_answer(cli, word_file):
    result = cli(
        "next", "crane", "bbbby", "--words", word_file("crane sloth"), "--guesses", word_file("emoji", "extra")
    )
    assert result.stdout.startswith("emoji")
    assert "No listed answer fits" in result.stderr


@pytest.mark.parametrize("mode", ["easy", "hard", "strict"])
def test_live_advice_is_the_optimum_of_what_is_left(cli, word_file, mode):
    words = load_game().answers[1000:1040]
    left = [word for word in words if oracle.tiles("audio", word) == "bbbyb"]
    legal = [word for word in words if oracle.is_legal(mode, word, "audio", "bbbyb")]
    game = Game.of(left, legal, Rules(mode=mode, max_guesses=5))
    advice = cli.json("next", "audio", "bbbyb", "--words", word_file(words), "--mode", mode, "--top", 3)
    assert (advice["remaining"], advice["optimal"], advice["source"]) == (len(left), True, "live")
    ranked = [advice, *advice["alternatives"]]
    best = sorted(oracle.optimum(game, guess)[1] for guess in legal)[:3]
    assert [round(each["expected"] * len(left)) for each in ranked] == best


def test_a_tree_with_a_fixed_opener_serves_games_that_start_with_it(cli):
    assert cli.json("next", "raise", "bbbbb")["source"] == "live"
    cli("build", "--opener", "raise")
    assert cli.json("next", "raise", "bbbbb")["source"] == "stored"
    assert cli.json("next", "--opener", "raise")["guess"] == "raise"
    assert cli.json("next")["guess"] == "salet"


def test_excluded_answers_are_not_suggested(cli, word_file):
    advice = cli.json("next", "--words", word_file("crane slate"), "--exclude", word_file("CRANE zebra", "past"))
    assert (advice["guess"], advice["remaining"]) == ("slate", 1)


@pytest.mark.parametrize("turns", [["--max-guesses", 7], ["qajaq", "bbbbb"]])
def test_top_gives_every_row_and_says_that_the_order_is_not_proved(cli, turns):
    result = cli("next", *turns, "--top", 7, "--time-limit", 0)
    assert len({line.split()[0] for line in result.stdout.splitlines()}) == 7
    assert "order is not proved" in result.stderr


def test_top_says_when_the_order_is_proved(cli):
    assert "It is proved" in cli("next", "salet", "ggbbb", "--top", 3, "--time-limit", 60).stderr
    assert cli.json("next", "salet", "ggbbb", "--top", 3, "--time-limit", 60)["ranking_proved"]


def test_a_named_database_that_does_not_exist(cli):
    assert "typo.sqlite does not exist" in cli("next", "--db", "typo.sqlite").stderr
    assert not cli("next").stderr


def test_a_files_name_cannot_drive_the_terminal(cli, word_file):
    words = word_file("crane slate it's", "\x1b[2J\x9bx.txt")
    results = cli("build", "--words", words), cli("list"), cli("next", "--words", f"{words}2", status=2)
    assert all("\\x1b[2J\\x9bx.txt" in each.output and each.output.replace("\n", "").isprintable() for each in results)


def test_remove_gives_the_space_back(cli, db):
    cli("build", "--opener", "salet")
    size = db.stat().st_size
    cli("remove", "--opener", "salet")
    assert db.stat().st_size < size / 4


@pytest.mark.parametrize(
    "turns", [[("salet", 5)], [("salet", None)], ["salet"], [("a", "b", "c")], "salet", 7, [(b"a", b"b")]]
)
def test_a_turn_of_the_wrong_type(turns):
    with pytest.raises(InputError, match="turn"):
        advise(load_game(), turns)


def test_a_host_that_breaks_distles_ties_its_own_way(cli, word_file):
    game = "--game", "distle", "--words", word_file("quiz fizz buzz at")
    advice = cli.json("next", *game, "quiz", "IRD")
    assert advice["guess"] == "fizz" and "breaks ties" in advice["note"]
    assert cli.json("next", *game, "quiz", "IRD", "fizz", "win") == {"solved": True, "guess": "fizz"}
    assert "No word fits" in cli.error("next", *game, "quiz", "TT")


def test_a_won_game(cli):
    assert cli.json("next", "salet", "bbbbb", "mourn", "ggggg") == {"solved": True, "guess": "mourn"}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("next rigor ygggg", r"turn 1 \(rigor ygggg\)"),
        ("next salet bbbbb salet gbbbb", "turn 2"),
        ("next salet bbbbb slate ggggg", "does not fit turn 1"),
        ("next salet ggggg crane bbbbb", "won the game"),
        ("nxet", "Did you mean next"),
        ("next --jsno", "--json"),
        ("next --mode hrad", "Did you mean hard"),
        ("next --words wordel", "Did you mean wordle"),
        ("next --mode easy --mode hard", "Only `build`"),
        ("next --length 4-6", "Only `build`"),
        ("next --words wordle --words nyt", "Only `build` takes --words"),
        ("next --length 4 --length 5", "--length is given 2 times"),
        ("next salet -y--- --top 2 --top=3", "--top is given 2 times"),
        ("list --db a --db b", "--db is given 2 times"),
        ("next --words ~nosuchuser/x", "user who does not exist"),
        ("list --db ~nosuchuser/x", "user who does not exist"),
        ("import ~nosuchuser/x", "user who does not exist"),
        (f"next --words {'a' * 300}", "neither a file"),
        ("next --fold ab=c", "pairs of single characters"),
        ("report -o r.txt", "must end in .html"),
        ("build --length six", "neither a number"),
        ("build --length 32", "1 to 31"),
        ("build --length 6-4", "shorter first"),
        ("build --words wordle --length 6", "no words of length 6"),
        ("build --opener salte", "not an allowed guess.*Did you mean"),
        ("build --max-guesses 0", "from 1 to 100"),
        ("build --jobs 0", "jobs"),
        ("build --time-limit nan", "seconds"),
        ("build --game distle --mode hard", "Only Wordle"),
        ("build --words . ", "Cannot read"),
        ("build --db .", "is a folder"),
        ("import nowhere.csv", "Cannot read"),
        ("simulate --games many", "a number or `all`"),
        ("simulate --games 0", "number of games"),
        ("simulate --secret zzzzz", "not an allowed word"),
        ("review crane mourn slate crane", "goes on after"),
        ("review --mode hard salet mourn slate", "Turn 2 .* breaks hard mode"),
    ],
)
def test_bad_input_names_its_cause(cli, args, cause):
    assert re.search(cause, cli.error(*args.split()))


def test_simulating_every_game_gives_the_stored_score(cli, word_file):
    assert cli.json("simulate", "--games", "all", "--mode", "hard")["score"] == 8122
    trap = "--words", word_file("bills dills fills gills hills kills mills pills"), "--mode", "hard"
    cli("build", *trap)
    totals = cli.json("simulate", "--games", "all", *trap)
    assert (totals["games"], totals["lost"], totals["score"], totals["histogram"]["lost"]) == (8, 2, 45, 2)


@pytest.mark.parametrize("mode", ["easy", "hard"])
def test_baseline_agents_are_repeatable_and_worse(cli, word_file, mode):
    """On a sample of the games, greedy may beat the tree by luck."""
    game = "--words", word_file(load_game().answers[::3]), "--mode", mode
    cli("build", *game)
    tree, greedy, random, again = (
        cli.json("simulate", "--agent", agent, "--games", games, "--seed", 1, *game)
        for agent, games in (("tree", "all"), ("greedy", "all"), ("random", 300), ("random", 300))
    )
    assert tree["mean"] < greedy["mean"] < random["mean"]
    assert again == random


def test_simulate_settings(cli, word_file):
    game = "--game", "distle", "--words", word_file(DISTLE)
    assert cli.json("simulate", *game, "--games", 50)["games"] == 9
    assert cli.json("simulate", *game, "--games", 50, "--repeats", "--verbose")["games"] == 50
    assert re.search(
        r"Game 1: net\n(.*distance.*\n)+  net  correct\n  Won",
        cli("simulate", *game, "--secret", "net", "--verbose").stdout,
    )


def test_play_refuses_illegal_wordle_guesses_for_free(cli):
    shown = cli("play", "--secret", "mourn", "--mode", "hard", typed="zzzzz\ncat\nround\nsalet\n?\nmourn\n").stdout
    assert "(R)[O][U](N) D " in shown
    assert all(
        text in shown for text in ("not in the dictionary", "3 letters", "breaks hard", "Hint: mourn", "Won in 2")
    )


def test_play_charges_for_unknown_distle_words(cli, word_file):
    game = "--game", "distle", "--words", word_file(DISTLE), "--max-guesses", 2
    shown = cli("play", *game, "--secret", "tea", typed="zzz\nate\n").stdout
    assert all(text in shown for text in ("costs a turn", "distance 2: I D", "Lost. The word was tea"))


def test_review_splits_the_result_into_choice_and_luck(cli):
    result = cli.json("review", "raise", "cloud", "mound")
    first = result["moves"][0]
    assert (first["best"], first["remaining"], first["optimal"]) == ("salet", 2315, True)
    assert first["choice"] == pytest.approx((8014 - 7920) / 2315)
    assert result["par"] + result["choice"] + result["luck"] == pytest.approx(3)
    assert all(move["choice"] >= 0 for move in result["moves"])
    assert "luck saved 2.421" in cli("review", "salet", "salet").stdout


def test_openers(cli, word_file):
    ranked = cli.lines("openers", "--top", 2, "--words", word_file("drill frill grill krill prill fudgy"))
    assert [(each["opener"], each["score"], each["optimal"]) for each in ranked[:1]] == [("fudgy", 12, True)]
    assert len(ranked) == 2


@pytest.mark.parametrize(
    ("game", "secret", "own", "typo"), [("wordle", "mourn", "quick", "bbq"), ("distle", "neat", "tent", "RX")]
)
def test_a_whole_game_through_assist_in_a_terminal(cli, word_file, game, secret, own, typo):
    options = ["--game", game] + (["--words", word_file(DISTLE)] if game == "distle" else [])
    if game == "distle":
        cli("build", *options)
    rules, terminal = Rules(game), pexpect.spawn(COMMAND, ["assist", *options], encoding="utf-8", timeout=90)

    def prompt():
        terminal.expect(r"(\d+) (\w+)> ")
        return int(terminal.match[1]), terminal.match[2]

    opening = prompt()
    assert "stored tree" in terminal.before
    for line in typo, f"{own} {rules.feedback(own, secret)}", "undo":
        terminal.sendline(line)
        assert (prompt() == opening) == (line in (typo, "undo"))
        assert ("Try again" if line == typo else "stored tree" if line == "undo" else "live search") in terminal.before
    terminal.sendline(f"{own} {rules.feedback(own, secret)}")
    while (word := prompt()[1]) != secret:
        terminal.sendline(rules.feedback(word, secret))
    terminal.sendline(rules.winning(secret) or "win")
    terminal.expect("Solved in.*Another game")
    terminal.sendline("no")
    assert terminal.wait() == 0


def test_assist_shows_what_is_left_and_takes_a_word_before_its_feedback(cli):
    shown = cli("assist", typed="crane\nggbbb\nleft\ntop\nsalet ggggg\nquit\n").stdout
    assert "1 crane> " in shown
    assert re.search("Left: .*crick", shown, re.DOTALL)
    assert "does not fit turn 1" in shown


def test_report_is_one_file_with_every_section(cli, word_file):
    words = "--words", word_file("cat cot dog dig cart dart part", "<b>&.txt")
    cli("build", *words, "--length", "3-4", "--mode", "easy", "--mode", "hard")
    assert cli("report", *words, "--length", 3).stdout == "guesstree-report.html\n"
    page = Path("guesstree-report.html").read_text()
    assert page.count("<svg") == 4
    assert all(text in page for text in ("&lt;b&gt;&amp;.txt", "greedy", "random", "Hardest words", "proved optimal"))
    assert not re.search(r"<b>|<script|<link|src=|href=\"[^#]", page)


def test_a_second_process_uses_the_compiled_kernels(spawn, word_file):
    for mode in "easy", "hard":
        output, notes = spawn(
            "build", "--words", word_file(load_game().answers[::20]), "--mode", mode, "--json"
        ).communicate()
        assert json.loads(output)["optimal"]
    assert "Compiling" not in notes
