"""Time the builder as whole processes, beside a released guesstree and Alex Selby's solver if they are given.

    python benchmarks/solver.py --data DIR --released COMMAND --selby BINARY [SUITE...]

DIR holds wordle/answers-N.txt, wordle/guesses-N.txt, cosc343/LANGUAGE.txt, hello/answers-6.txt, hello/guesses-6.txt,
distle/dictionaryN.txt, variants/nerdle.txt and variants/primel.txt.
Cases that need a missing file are left out.
"""

import codecs
import json
import os
import re
import shutil
import string
import tempfile
from pathlib import Path
from typing import NamedTuple

import click
from guesstree.games import load_game
from measuring import GUESSTREE, SSE, print_row, run

TIMED_OUT = 124
VECTORS = {"avx2": ("haswell", f"{SSE},+avx,+avx2,+bmi,+bmi2,+lzcnt,+fma"), "sse": ("nehalem", SSE)}


class Case(NamedTuple):
    name: str
    game: dict
    seconds: str = "inf"
    selby: tuple | None = None  # his further options, where he is to be run


def suites(data: Path) -> dict[str, list[Case]]:
    wide = {"words": data / "wordle/answers-3158.txt", "guesses": data / "wordle/guesses-14855.txt"}
    later = wide | {"words": data / "wordle/answers-2309.txt"}
    hello = {"words": data / "hello/answers-6.txt", "guesses": data / "hello/guesses-6.txt", "max_guesses": 4}
    every_word = {"words": data / "wordle/guesses-12972.txt"}

    def course(language, length, mode):
        return {"words": data / f"cosc343/{language}.txt", "cosc343": True, "length": length, "mode": mode}

    def fixed(lists, opener, mode="easy", **game):
        return Case(f"{lists}, {mode}, {opener}", game | {"opener": opener, "mode": mode}, selby=())

    modes = "easy", "hard"
    return {
        "openers": [
            *(fixed("classic", opener) for opener in ("salet", "raise", "adieu", "audio")),
            fixed("classic", "salet", "hard"),
            *(fixed("3,158", "tarse", mode, **wide) for mode in modes),
        ],
        "untuned": [
            fixed("classic", "lymph"),
            fixed("classic", "ouija", "hard"),
            fixed("2,309", "queen", **later),
            fixed("3,158", "crony", "hard", **wide),
            fixed("English 5", "plant", words="english"),
            fixed("Spanish 5", "corea", words="spanish"),
            Case("English 7, easy, all", {"words": "english", "length": 7}, "20"),
            Case("Spanish 12, hard, all", {"words": "spanish", "length": 12, "mode": "hard"}, "20"),
        ],
        "classic": [Case("classic, easy, all", {}, selby=("-n100",))],
        "proofs": [
            Case("classic, hard, all", {"mode": "hard"}),
            *(Case(f"2,309, {mode}, all", later | {"mode": mode}) for mode in modes),
            Case("3,158, easy, all", wide),
            Case("deutsch 4, easy", course("deutsch", 4, "easy")),
            *(Case(f"deutsch 5, {mode}", course("deutsch", 5, mode)) for mode in modes),
            *(Case(f"italiano 6, {mode}", course("italiano", 6, mode)) for mode in modes),
            Case("deutsch 8, easy", course("deutsch", 8, "easy")),
            Case("english 12, easy", course("english", 12, "easy")),
        ],
        "losses": [
            Case("classic, `worst`", {"objective": "worst"}),
            Case("classic, hard, `worst`", {"mode": "hard", "objective": "worst"}),
            Case("hello, limit 4", hello),
            Case("14,855 as answers", {"words": data / "wordle/guesses-14855.txt"}, "120"),
            Case("12,972 as answers, hard, limit 7", every_word | {"mode": "hard", "max_guesses": 7}, "120"),
            Case("12,972 as answers, hard, `worst`", every_word | {"mode": "hard", "objective": "worst"}, "60"),
        ],
        "daily": [Case(f"nyt, {mode}, all", {"words": "nyt", "mode": mode}) for mode in modes],
        "large": [
            Case("english 4, easy", course("english", 4, "easy"), "120"),
            Case("english 5, hard", course("english", 5, "hard"), "120"),
            Case("12,972 as answers, easy", every_word, "120"),
            Case("Primel", {"words": data / "variants/primel.txt", "tiles": "characters"}),
            Case("Nerdle", {"words": data / "variants/nerdle.txt", "tiles": "characters"}),
            *(
                Case(f"Distle dictionary{n}", {"game": "distle", "words": data / f"distle/dictionary{n}.txt"}, "120")
                for n in (6, 14)
            ),
        ],
    }


def disguised(options: dict, folder: Path) -> dict:
    """A Wordle list of a to z with its letters renamed, so that a build cannot start from a shipped tree."""
    if options.get("game") == "distle" or options.get("cosc343"):
        return options
    game = load_game(**options)
    if set("".join(game.guesses)) - set(string.ascii_lowercase):
        return options
    lists = {"words": game.answers, "guesses": game.guesses}
    if game.weights:
        lists["weights"] = [f"{word} {weight}" for word, weight in game.weights_by_word.items()]
    for name, lines in lists.items():
        (folder / f"{name}.txt").write_text(codecs.encode("\n".join(lines), "rot13"))
    opener = {"opener": codecs.encode(game.opener, "rot13")} if game.opener else {}
    return options | {name: folder / f"{name}.txt" for name in lists} | opener


def run_guesstree(case: Case, folder: Path, command=GUESSTREE):
    named = {f"--{name.replace('_', '-')}": value for name, value in disguised(case.game, folder).items()}
    options = [name if value is True else f"{name}={value}" for name, value in named.items()]
    database = folder / ("db.sqlite" if command == GUESSTREE else "released.sqlite")
    return run([command, "build", *options, "--time-limit", case.seconds, "--db", database, "--json"])


def run_selby(case: Case, binary: Path, patience: int, folder: Path):
    """His solver reads a to z only, so letters are renamed where the alphabet fits."""
    game = load_game(**case.game)
    letters = sorted(set("".join(game.guesses)))
    if len(letters) > 26:
        return None
    rename = {ord(letter): chr(ord("a") + index) for index, letter in enumerate(letters)}
    for name, words in ("answers", game.answers), ("guesses", game.guesses):
        (folder / name).write_text("".join(f"{word.translate(rename)}\n" for word in words))
    options = [
        *(["-H"] if game.rules.mode == "hard" else []),
        *(["-w", game.opener.translate(rename)] if game.opener else []),
    ]
    lists = "-h", folder / "answers", "-a", folder / "guesses"
    return run(["timeout", patience, binary, *lists, *options, *case.selby], statuses=(0, TIMED_OUT))


@click.command()
@click.argument("names", nargs=-1, metavar="[SUITE]...")
@click.option("--data", type=click.Path(path_type=Path), default=".", help="The folder of word lists.")
@click.option("--selby", type=click.Path(exists=True, path_type=Path, resolve_path=True), help="His compiled solver.")
@click.option("--only", default="", help="Run the cases whose names contain this.")
@click.option("--patience", default=600, help="Seconds that his solver gets for a case.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder to keep each case's database in.")
@click.option("--released", type=click.Path(exists=True), help="The `guesstree` command of a released version.")
@click.option("--vectors", type=click.Choice(list(VECTORS)), help="Compile for narrower vectors than this machine's.")
def main(names, data, selby, only, patience, keep, released, vectors):
    """Suites: openers, untuned, classic, proofs, losses, daily, large. By default, openers and classic."""
    if vectors:
        os.environ["NUMBA_CPU_NAME"], os.environ["NUMBA_CPU_FEATURES"] = VECTORS[vectors]
    for warm_up in [{}] if vectors else [{}, {"game": "distle", "length": "7-14"}, {"length": 8, "mode": "hard"}]:
        for command in filter(None, [GUESSTREE, released]):
            with tempfile.TemporaryDirectory() as folder:
                run_guesstree(Case("", warm_up, "1"), Path(folder), command)
    peers = (["Released", "Ratio"] if released else []) + (["Selby's score", "His time", "Ratio"] if selby else [])
    print_row("Case", "Opener", "Score", "Lost", "Lower bound", "Opener's bound", "Time", "Memory", *peers)
    for case in (case for name in names or ("openers", "classic") for case in suites(data)[name] if only in case.name):
        if not all(value.exists() for value in case.game.values() if isinstance(value, Path)):
            continue
        with tempfile.TemporaryDirectory() as folder:
            ours = run_guesstree(case, Path(folder))
            old = run_guesstree(case, Path(folder), released) if released else None
            his = run_selby(case, selby, patience, Path(folder)) if selby and case.selby is not None else None
            if keep:
                shutil.copy(Path(folder, "db.sqlite"), keep / f"{case.name}.sqlite")
        result = json.loads(ours.output)
        bound = "proved" if result["optimal"] else f"{result['lower_bound']:,}"
        cells = [
            codecs.encode(result["opener"], "rot13") if result["name"] == "words.txt" else result["opener"],
            f"{result['score']:,}",
            result["lost"],
            bound,
            "proved" if result["opener_optimal"] else f"{result['opener_bound']:,}",
            f"{ours.seconds:.1f} s",
            f"{ours.megabytes} MB",
        ]
        if old:
            same = json.loads(old.output)["score"] == result["score"]
            cells += [
                f"{old.seconds:.1f} s" + (f", {json.loads(old.output)['score']:,}" if not same else ""),
                f"{old.seconds / ours.seconds:.1f}",
            ]
        if his and his.status == TIMED_OUT:
            cells += ["", f"over {patience} s", f"over {patience / ours.seconds:.0f}"]
        elif his:
            score = int(re.findall(r"Best first guess score\D*(\d+)", his.output)[-1])
            cells += [f"{score:,}", f"{his.seconds:.1f} s", f"{his.seconds / ours.seconds:.1f}"]
        print_row(case.name, *cells)


if __name__ == "__main__":
    main()
