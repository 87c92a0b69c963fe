"""Time writing and checking certificates, as whole processes.

python benchmarks/certificates.py [COURSE_DICTIONARY LENGTH]
"""

import json
import sys
import tempfile
from pathlib import Path

from measuring import GUESSTREE, print_row, run

CASES = {
    "classic, salet": ["--opener", "salet"],
    "classic, easy": [],
    "classic, hard": ["--mode", "hard"],
    "classic, hard, `worst`": ["--mode", "hard", "--objective", "worst"],
    "`nyt`, easy": ["--words", "nyt"],
    "`nyt`, hard": ["--words", "nyt", "--mode", "hard"],
}


def measure(options: list[str], folder: Path) -> list[str]:
    file, options = folder / "proof.cert", [*options, "--db", folder / "db.sqlite"]
    if "--cosc343" in options or "worst" in options:  # the others are shipped
        run([GUESSTREE, "build", *options, "--time-limit", "inf"])
    written, checked = run([GUESSTREE, "certify", *options, "-o", file]), run([GUESSTREE, "check", file, "--json"])
    proved = json.loads(checked.output)
    figures = [f"{proved[name]:,}" for name in ("answers", "score", "positions")]
    times = f"{written.seconds:.1f} s", f"{checked.seconds:.1f} s"
    return [*figures, f"{file.stat().st_size / 1e6:.2f} MB", *times, f"{max(written.megabytes, checked.megabytes)} MB"]


if __name__ == "__main__":
    cases = CASES
    if sys.argv[1:]:
        cases = {" ".join(sys.argv[1:]): ["--cosc343", "--words", sys.argv[1], "--length", sys.argv[2]]}
    with tempfile.TemporaryDirectory() as temporary:
        measure(CASES["classic, salet"], Path(temporary))  # compiles
        print_row("Game", "Answers", "Score", "Positions", "Size", "Writing", "Checking", "Memory")
        for name, options in cases.items():
            print_row(name, *measure(options, Path(temporary)))
