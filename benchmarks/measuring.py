"""Running one process, and printing one row."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

GUESSTREE = Path(sys.executable).parent / "guesstree"
SSE = "+sse2,+sse3,+ssse3,+sse4.1,+sse4.2,+popcnt"

# Users' Pythons keep their bytecode, and start-up is several times slower without it.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


class Run(NamedTuple):
    output: str
    seconds: float
    megabytes: int  # peak resident memory
    status: int


def run(command, typed="", statuses=(0,)) -> Run:
    with (
        tempfile.TemporaryFile("w+") as keys,
        tempfile.TemporaryFile("w+") as output,
        tempfile.TemporaryFile("w+") as notes,
    ):
        print(typed, file=keys, flush=True)
        keys.seek(0)
        began = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdin=keys, stdout=output, stderr=notes)
        _, result, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - began, os.waitstatus_to_exitcode(result)
        output.seek(0)
        notes.seek(0)
        if process.returncode not in statuses:
            sys.exit(f"{command} ended with status {process.returncode}:\n{notes.read()}")
        return Run(output.read(), seconds, usage.ru_maxrss >> 10, process.returncode)


def print_row(*cells) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
