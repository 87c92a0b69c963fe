"""Make the table of the course's 90 dictionaries. Run it again, or with more seconds, and it carries on.

    python benchmarks/course.py --data DIR --seconds 300 FOLDER

DIR is as for `solver.py`. FOLDER keeps each cell's database, and the time that it has had.
"""

import json
from pathlib import Path

import click
from measuring import GUESSTREE, print_row, run

LANGUAGES = {
    "english": "English",
    "deutsch": "German",
    "espanol": "Spanish",
    "francais": "French",
    "italiano": "Italian",
}
_INSTALMENT = 300  # seconds; a cell's time is noted after each


def result_for(words: Path, length: int, mode: str, seconds: float, folder: Path) -> dict:
    name = f"{words.stem}-{length}-{mode}"
    record = folder / f"{name}.json"
    result = json.loads(record.read_text()) if record.exists() else {"optimal": False, "time_had": 0}
    while not result["optimal"] and (left := seconds - result["time_had"]) > 0:
        game = "--cosc343", "--words", words, "--length", length, "--mode", mode
        limit = "--time-limit", min(left, _INSTALMENT)
        built = run([GUESSTREE, "build", *game, *limit, "--db", folder / f"{name}.sqlite", "--json"])
        result = json.loads(built.output) | {"time_had": result["time_had"] + built.seconds}
        record.write_text(json.dumps(result))
    return result


def cell(result: dict) -> str:
    if result["optimal"]:
        return f"{result['score']:,}, **{result['time_had']:.0f} s**"
    return f"{result['score']:,}, {1 - result['lower_bound'] / result['score']:.1%}"


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@click.option("--data", type=click.Path(path_type=Path), default=".", help="The folder of word lists.")
@click.option("--seconds", type=click.FloatRange(0, min_open=True), default=300, help="For each cell, in all runs.")
@click.option("--length", "lengths", type=int, multiple=True, default=range(4, 13), help="Make only these rows.")
def main(folder, data, seconds, lengths):
    folder.mkdir(parents=True, exist_ok=True)
    run([GUESSTREE, "build", "--opener", "crane", "--time-limit", 1, "--db", folder / "compiling.sqlite"])
    print_row("Length, mode", *LANGUAGES.values())
    for length in lengths:
        for mode in "easy", "hard":
            lists = [data / f"cosc343/{language}.txt" for language in LANGUAGES]
            print_row(f"{length}, {mode}", *(cell(result_for(each, length, mode, seconds, folder)) for each in lists))


if __name__ == "__main__":
    main()
