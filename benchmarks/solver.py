"""Time the builder as whole processes, beside Alex Selby's solver if its binary is given.

    python benchmarks/solver.py --data DIR --selby BINARY [SUITE...]

DIR holds wordle/answers-N.txt, wordle/guesses-N.txt, cosc343/LANGUAGE.txt and
distle/dictionaryN.txt. Cases that need a missing file are left out.
"""

import json
import re
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

import click
from guesstree.games import load_game
from measuring import GUESSTREE, print_row, run

TIMED_OUT = 124


class Case(NamedTuple):
    name: str
    game: dict
    seconds: str = "inf"
    selby: tuple | None = None  # his further options, where he is to be run


def suites(data: Path) -> dict[str, list[Case]]:
    wide = {"words": data / "wordle/answers-3158.txt", "guesses": data / "wordle/guesses-14855.txt"}
    later = wide | {"words": data / "wordle/answers-2309.txt"}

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
        "proofs": [
            Case("classic, easy, all", {}, selby=("-n100",)),
            Case("classic, hard, all", {"mode": "hard"}),
            *(Case(f"2,309, {mode}, all", later | {"mode": mode}) for mode in modes),
            Case("3,158, easy, all", wide),
        ],
        "large": [
            *(Case(f"COSC343 English 5, {mode}", course("english", 5, mode), "120") for mode in modes),
            Case("COSC343 English 8, easy", course("english", 8, "easy"), "120"),
            *(
                Case(f"Distle dictionary{n}", {"game": "distle", "words": data / f"distle/dictionary{n}.txt"}, "120")
                for n in (6, 10, 14)
            ),
        ],
        "record": [Case("12,972 as answers, easy", {"words": data / "wordle/guesses-12972.txt"}, "600")],
        "languages": [
            Case(f"{language} {length}, {mode}", course(language, length, mode), "5")
            for language in ("english", "deutsch", "espanol", "francais", "italiano")
            for length in (4, 6, 9)
            for mode in modes
        ],
    }


def run_guesstree(case: Case, folder: Path):
    options = [f"--{name}" if value is True else f"--{name}={value}" for name, value in case.game.items()]
    return run([GUESSTREE, "build", *options, "--time-limit", case.seconds, "--db", folder / "db.sqlite", "--json"])


def run_selby(case: Case, binary: Path, patience: int, folder: Path):
    """His solver reads a to z only, so letters are renamed where the alphabet fits."""
    game = load_game(**case.game)
    letters = sorted(set("".join(game.guesses)))
    if len(letters) > 26:
        return None
    rename = {ord(letter): chr(ord("a") + index) for index, letter in enumerate(letters)}
    for name, words in ("answers", game.answers), ("guesses", game.guesses):
        (folder / name).write_text("".join(f"{word.translate(rename)}\n" for word in words))
    options = [*["-H"] * (game.rules.mode == "hard"), *(["-w", game.opener.translate(rename)] if game.opener else [])]
    lists = "-h", folder / "answers", "-a", folder / "guesses"
    return run(["timeout", patience, binary, *lists, *options, *case.selby], statuses=(0, TIMED_OUT))


@click.command()
@click.argument("names", nargs=-1, metavar="[SUITE]...")
@click.option("--data", type=click.Path(path_type=Path), default=".", help="The folder of word lists.")
@click.option("--selby", type=click.Path(exists=True, path_type=Path, resolve_path=True), help="His compiled solver.")
@click.option("--only", default="", help="Run the cases whose names contain this.")
@click.option("--patience", default=600, help="Seconds that his solver gets for a case.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder to keep each case's database in.")
def main(names, data, selby, only, patience, keep):
    """Suites: openers, untuned, proofs, large, record, languages. The default is openers and proofs."""
    for warm_up in {}, {"game": "distle", "length": "7"}, {"length": "8", "mode": "hard"}:
        with tempfile.TemporaryDirectory() as folder:
            run_guesstree(Case("", warm_up, "1"), Path(folder))
    print_row("Case", "Opener", "Score", "Lost", "Lower bound", "Time", "Memory", "Selby's score", "His time", "Ratio")
    for case in (case for name in names or ("openers", "proofs") for case in suites(data)[name] if only in case.name):
        if not all(value.exists() for value in case.game.values() if isinstance(value, Path)):
            continue
        with tempfile.TemporaryDirectory() as folder:
            ours = run_guesstree(case, Path(folder))
            his = run_selby(case, selby, patience, Path(folder)) if selby and case.selby is not None else None
            if keep:
                shutil.copy(Path(folder, "db.sqlite"), keep / f"{case.name}.sqlite")
        result = json.loads(ours.output)
        bound = "proved" if result["optimal"] else f"{result['lower_bound']:,}"
        cells = [
            result["opener"],
            f"{result['score']:,}",
            result["lost"],
            bound,
            f"{ours.seconds:.1f} s",
            f"{ours.megabytes} MB",
        ]
        if his and his.status == TIMED_OUT:
            cells += ["", f"over {patience} s", f"over {patience / ours.seconds:.0f}"]
        elif his:
            score = int(re.findall(r"Best first guess score\D*(\d+)", his.output)[-1])
            cells += [f"{score:,}", f"{his.seconds:.1f} s", f"{his.seconds / ours.seconds:.1f}"]
        print_row(case.name, *cells)


if __name__ == "__main__":
    main()
