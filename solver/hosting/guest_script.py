"""Runs a user's agent in a process of its own, so that nothing it does can hang or end the host.

It is run by its path, and imports only the standard library. Requests and replies are lines of JSON.
"""

import faulthandler
import importlib.util
import json
import os
import random
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Calls:
    """What the host may ask for. Only the agent's own calls are timed."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._module: Any = None
        self._agent: Any = None
        self._edits: Any = None
        self._words: list[str] = []

    def _timed(self, method: Callable[..., Any], *args: Any) -> Any:
        began = time.perf_counter()
        result = method(*args)
        self.seconds += time.perf_counter() - began
        return result

    def load(self, file: str, class_name: str, imports: list[str], seed: int | None) -> bool:
        path = Path(file)
        sys.path[:] = [str(path.parent), *sys.path, *imports]  # a stray file in those must not hide a library
        sys.argv[:] = [file]
        os.chdir(path.parent)
        random.seed(seed)
        spec: Any = importlib.util.spec_from_file_location(path.stem, path)
        self._module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(path.stem, self._module)
        spec.loader.exec_module(self._module)
        if seed is not None and "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(seed % 2**32)
        return hasattr(self._module, class_name)

    def make_wordle_agent(self, keywords: dict[str, Any]) -> None:
        self._agent = self._module.WordleAgent(**keywords)

    def perceive(self, *percepts: Any) -> Any:
        action = self._timed(self._agent.AgentFunction, percepts)
        is_indexes = isinstance(action, list) and all(isinstance(item, int) for item in action)
        return action if action is None or is_indexes or isinstance(action, str) else {"other": repr(action)[:60]}

    def make_distle_player(self, words: list[str]) -> None:
        self._words, self._agent = words, self._module.DistlePlayer()
        if Path("edit_dist_utils.py").is_file() or "edit_dist_utils" in sys.modules:
            self._edits = importlib.import_module("edit_dist_utils")

    def start_new_game(self, limit: int) -> None:
        self._timed(self._agent.start_new_game, set(self._words), limit)

    def make_guess(self) -> str:
        guess = self._timed(self._agent.make_guess)
        return guess if isinstance(guess, str) else f"<{repr(guess)[:60]}>"

    def give_feedback(self, guess: str, secret: str, edits: list[str]) -> None:
        """The course's engine works feedback out with the student's own functions, where it has them."""
        distance = len(edits)
        if self._edits:
            table = self._edits.get_edit_dist_table(guess, secret)
            distance, edits = table[-1][-1], self._edits.get_transformation_list_with_table(guess, secret, table)
        self._timed(self._agent.get_feedback, guess, distance, edits)


def serve(seconds: float, stack_file: str) -> None:
    """A call that takes longer, or crashes, ends the process and leaves its stack in the file."""
    requests, replies = os.fdopen(os.dup(0), encoding="ascii"), os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what the agent prints is not a reply
    # Standard error escapes what its encoding lacks, where standard output would raise.
    sys.stdout = sys.__stdout__ = sys.__stderr__  # type: ignore[misc]
    stacks = os.open(stack_file, os.O_WRONLY | os.O_APPEND)
    faulthandler.enable(stacks)
    calls = Calls()
    for line in requests:
        (name, *args), calls.seconds = json.loads(line), 0.0
        os.ftruncate(stacks, 0)  # Windows also reports native exceptions that a library goes on to handle
        faulthandler.dump_traceback_later(seconds, file=stacks, exit=True)
        try:
            reply = {"value": getattr(calls, name)(*args), "seconds": calls.seconds}
        except BaseException as error:
            report = traceback.TracebackException.from_exception(error)
            report.stack[:] = [
                each for each in report.stack if each.filename != __file__ and "<frozen" not in each.filename
            ]
            # A syntax error's lines start with its place, indented.
            summary = next(text for text in report.format_exception_only() if not text.startswith(" "))
            reply = {"error": summary, "trace": "".join(report.format())}
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    serve(float(sys.argv[1]), sys.argv[2])
