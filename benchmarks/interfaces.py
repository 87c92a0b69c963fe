"""Time every way of calling guesstree, on a tiny and a large input for each game.

    python benchmarks/interfaces.py [width] [everyday] [scale]

The HTTP rate needs `wrk`.
"""

import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase
from urllib.parse import urlencode

from guesstree.db import key_of
from guesstree.games import Game, Turn, load_game
from guesstree.solver import DistlePlayer, WordleAgent, advise
from measuring import GUESSTREE, print_row, run

INPUTS = {
    "Wordle, tiny": {"words": "spanish", "length": 2},
    "Wordle, large": {"words": "spanish", "length": 9},
    "Distle, tiny": {"game": "distle", "words": "spanish", "length": 2},
    "Distle, large": {"game": "distle", "words": "spanish"},
}
AGENT_GAMES = 30
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def shown(seconds: float) -> str:
    if seconds >= 0.1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.1f} ms" if seconds >= 1e-4 else f"{seconds * 1e6:.1f} µs"


def timed(action, repeats: int = 1) -> float:
    began = time.perf_counter()
    for _ in range(repeats):
        action()
    return (time.perf_counter() - began) / repeats


def play_hosted(game: Game, secrets: list[str], db: Path) -> list[float]:
    """The time of each of an agent's moves, the host's own work left out."""
    rules, times = game.rules, []
    letters, words = sorted(set("".join(game.guesses))), set(game.guesses)
    agent = WordleAgent(words, letters, game.length, 6, rules.mode, db) if game.length else DistlePlayer(db)
    for secret in secrets:
        if not game.length:
            agent.start_new_game(words, rules.max_guesses)
        guess, feedback = "", ""
        for turn in range(rules.max_guesses + 1):
            percepts = turn, list(map(letters.index, guess)), ["ybg".find(tile) - 1 for tile in feedback]
            began, last = time.perf_counter(), guess
            if game.length:
                guess = agent.AgentFunction(percepts)
            elif last != secret:
                if turn:
                    agent.get_feedback(guess, len(feedback), list(feedback))
                guess = agent.make_guess()
            if last == secret:
                break
            times.append(time.perf_counter() - began)
            feedback = rules.feedback(guess, secret)
    return times


@contextmanager
def service(db: Path):
    with subprocess.Popen([GUESSTREE, "serve", "--port", "0", "--db", db], stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+/", server.stderr.readline())[0] + "api/strategies"
        finally:
            server.terminate()


def get(url: str):
    with DIRECT.open(url) as reply:
        return json.load(reply)


def light_command(folder: Path) -> list:
    """It sees only the packages of a light install."""
    for package in "guesstree", "click", "platformdirs", "regex":
        (folder / package).symlink_to(Path(find_spec(package).origin).parent)
    return ["env", f"PYTHONPATH={folder}", sys.executable, "-S", "-c", "from guesstree.cli import main; main()"]


def width_column(settings: dict, folder: Path) -> dict[str, str]:
    game, db, times = load_game(**settings), folder / "db.sqlite", {}
    options = [*(f"--{name}={value}" for name, value in settings.items()), "--db", db]
    secrets = random.Random(0).choices(game.answers, k=AGENT_GAMES)

    def command(label, *args, typed=""):
        result = run([GUESSTREE, *args, *(options[-2:] if args[0] == "list" else options)], typed)
        times[f"`{label}`"] = result.seconds
        return result.output

    def turn(guess):
        return Turn(guess, game.rules.feedback(guess, secrets[0]))

    on_tree = turn(json.loads(command("build --time-limit 0", "build", "--time-limit=0", "--json"))["opener"])
    off_tree = turn(next(word for word in secrets[1:] if word not in (on_tree.guess, secrets[0])))
    edited = "build", "--name=edited", "--time-limit=0"
    command("next`, `stored", "next", *on_tree)
    command("next`, `live", "next", *off_tree)
    command("next`, `with a near match", "next", "--max-guesses=9", *off_tree)
    command("next --ban", "next", f"--ban={on_tree.guess}", *off_tree)
    light = [*light_command(folder), "next", *off_tree, *options]
    times["`next`, live in a light install"] = run(light).seconds
    won = " ".join(turn(secrets[0]))
    command("assist`, `a game of two turns and its review", "assist", typed=f"{' '.join(on_tree)}\n{won}")
    command("review", "review", on_tree.guess, off_tree.guess, secrets[0])
    command("openers --time-limit 2", "openers", "--time-limit=2")
    command("next --top 5`, `at the start", "next", "--top=5")
    command("build --name --time-limit 0`, `with one word gone", *edited, f"--ban={secrets[3]}")
    for name in "list", "show", "verify":
        command(name, name)
    (folder / "tree").write_text(command("export", "export"))
    command("simulate", "simulate")
    command("play`, `one hint", "play", typed="?")
    command("report --games 100", "report", "--games=100", "--output=-")
    command("report`, `the same as a PDF", "report", "--games=100", "--output", folder / "report.pdf")
    (folder / "agent.py").write_text("from guesstree.solver import DistlePlayer, WordleAgent")
    command("simulate --agent FILE.py --games 20", "simulate", "--agent", folder / "agent.py", "--games=20", "--seed=0")
    (folder / "class").mkdir()
    for number in range(12):
        shutil.copy(folder / "agent.py", folder / f"class/{number}.py")
    marking = "simulate", "--agent", folder / "class", "--csv", "--games=20", "--seed=0"
    command("simulate --agent FOLDER --csv --games 20`, `12 agents", *marking)
    command("export --format html --depth 3", "export", "--format=html", "--depth=3")
    command("export`, `from a stored position", "export", *on_tree)
    command("build --objective worst --time-limit 2", "build", "--objective=worst", "--time-limit=2")
    command("build --opener A,B --time-limit 2", "build", f"--opener={secrets[1]},{secrets[2]}", "--time-limit=2")
    command("openers --top all --time-limit 2", "openers", "--top=all", "--time-limit=2")
    times["`show --strategy NAME`"] = run([GUESSTREE, "show", "--strategy=edited", "--db", db]).seconds
    times["`merge`, all of those"] = run([GUESSTREE, "merge", db, "--db", folder / "merged.sqlite"]).seconds

    times["Python `advise`, stored"] = timed(lambda: advise(game, [on_tree], db), 20)
    advise(game, [off_tree], db, 0)
    times["Python `advise`, live"] = timed(lambda: advise(game, [off_tree], db))
    times["Agent, a stored move"] = statistics.median(play_hosted(game, secrets, db))
    times["Agent, a live game"] = timed(lambda: play_hosted(game, secrets, folder / "none")) / AGENT_GAMES
    with service(db) as api:
        route, stored, live = f"{api}/{key_of(game)}/", urlencode(on_tree._asdict()), urlencode(off_tree._asdict())
        get(f"{route}next?{stored}")
        get(f"{route}next?{urlencode(turn(secrets[-1])._asdict())}")  # starts a worker
        times["HTTP `next`, stored"] = timed(lambda: get(f"{route}next?{stored}"), 200)
        played = urlencode({"guess": [on_tree.guess, off_tree.guess, secrets[0]]}, doseq=True)
        for label, path in {
            "`next`, live": f"next?{live}",
            "`next`, the same again": f"next?{live}",
            "`left`": f"left?{stored}",
            "`top`": f"top?{stored}",
            "`path`": f"path?{urlencode({'word': secrets[0]})}",
            "`review`": f"review?{played}",
        }.items():
            times[f"HTTP {label}"] = timed(lambda path=path: get(route + path))
    command("remove", "remove")
    command("import", "import", folder / "tree")
    return {"Words": f"{len(game.answers):,}"} | {re.sub(r"`, `(.*)`", r"`, \1", k): shown(v) for k, v in times.items()}


def width(folder: Path) -> None:
    columns = [width_column(settings, Path(tempfile.mkdtemp(dir=folder))) for settings in INPUTS.values()]
    print_row("", *INPUTS)
    for label in columns[0]:
        print_row(label, *(column[label] for column in columns))


def everyday(folder: Path) -> None:
    db = folder / "none"

    def median(*command, runs):
        return shown(statistics.median(run(command).seconds for _ in range(runs)))

    print_row('`python -c "import click"`', median(sys.executable, "-c", "import click", runs=30))
    print_row("`next salet bybbg`, stored", median(GUESSTREE, "next", "salet", "bybbg", runs=30))
    for args in "next crane bybbb", "next qajaq bbbbb", "review adieu story mourn", "review fuzzy vivid qajaq those":
        print_row(f"`{args}`", median(GUESSTREE, *args.split(), "--db", db, runs=3))
    print_row("`next --top 20`", median(GUESSTREE, "next", "--top=20", "--db", db, runs=3))
    print_row(
        "`next --game distle --top 30`", median(GUESSTREE, "next", "--game=distle", "--top=30", "--db", db, runs=3)
    )
    (folder / "past").write_text("\n".join(load_game().answers[:1500]))
    for label, past in ("no", []), ("1,500", ["--past", folder / "past"]):
        daily = ["env", f"XDG_DATA_HOME={folder / label}", GUESSTREE, "daily", *past]
        print_row(f"`daily`, to its first advice, with {label} past answers", shown(run(daily, "quit").seconds))
    compiling = ["env", f"NUMBA_CACHE_DIR={folder / 'kernels'}", GUESSTREE, "compile"]
    print_row("`compile`; and again", median(*compiling, runs=1), median(*compiling, runs=1))
    game = load_game()
    print_row("`WordleAgent`, a stored move", shown(statistics.median(play_hosted(game, list(game.answers), db))))
    if shutil.which("wrk"):
        with service(db) as api:
            get(url := f"{api}/{key_of(game)}/next?guess=salet&feedback=bybbg")
            report = run(["wrk", "--threads=1", "--connections=16", "--duration=5s", url]).output
        errors = "some errors" if re.search("Non-2xx|errors", report) else "no errors"
        rate = float(re.search(r"Requests/sec:\s*(\S+)", report)[1])
        print_row("HTTP, stored lookups", f"{rate:,.0f} a second, {errors}")


def scale(folder: Path) -> None:
    """Random words, in tenfold steps, and then files that are past the limits."""
    dice = random.Random(0)
    print_row("Words", "Game", "First tree", "Memory", "`verify`", "`import`")
    for count, game in product((3_560, 35_600, 356_000), ("wordle", "distle")):
        lengths = [8] if game == "wordle" else range(4, 15)
        words = {"".join(dice.choices(ascii_lowercase, range(26, 0, -1), k=dice.choice(lengths))) for _ in range(count)}
        (folder / "words").write_text("\n".join(words))
        options = "--words", folder / "words", "--game", game, "--db", folder / "db.sqlite"
        built = run([GUESSTREE, "build", "--time-limit=0", *options])
        (folder / "tree").write_text(run([GUESSTREE, "export", *options]).output)
        checks = (
            shown(run([GUESSTREE, *args, *options]).seconds) for args in (["verify"], ["import", folder / "tree"])
        )
        print_row(f"{count:,}", game.capitalize(), shown(built.seconds), f"{built.megabytes} MB", *checks)
    too_many = "\n".join(map("".join, islice(product(ascii_lowercase, repeat=5), 1_900_000)))
    for label, text in ("1.9 million words", too_many), ("a 33 MB file", "a" * (33 << 20)):
        (folder / "words").write_text(text)
        refused = run([GUESSTREE, "build", "--words", folder / "words"], statuses=(2,))
        print_row(f"Refusing {label}", "", shown(refused.seconds), f"at most {refused.megabytes} MB", "", "")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("everyday", "width", "scale"):
        with tempfile.TemporaryDirectory() as temporary:
            {"width": width, "everyday": everyday, "scale": scale}[name](Path(temporary))
