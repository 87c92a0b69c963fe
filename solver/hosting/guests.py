"""A user's own agent file, at arm's length."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO, cast

from ... import GuesstreeError, InputError, printable, user_path

MOVE_SECONDS = 30.0

_SCRIPT = Path(__file__).with_name("guest_script.py")
_FOREVER = 1e6  # seconds
_START_SECONDS = 20
_LAST_WORDS_SECONDS = 0.2


class AgentFault(GuesstreeError):
    """An agent raised, hung, or could not go on. `trace` is its own traceback, if it has one."""

    def __init__(self, message: str, trace: str = "") -> None:
        super().__init__(message)
        self.trace = "\n".join(map(printable, trace.splitlines()))


def agent_file(name: str | Path) -> Path:
    if not (path := user_path(name)).is_file():
        raise InputError(f"The agent file {name} does not exist.")
    return path.absolute()


class Guest:
    """`moment` says where in the games it is, for messages."""

    def __init__(self, name: str, process: "subprocess.Popen[str]", seconds: float) -> None:
        self.name, self.moment, self.seconds = name, "while it was set up", 0.0
        self.move_limit, self._process = seconds, process
        self._lines = queue.SimpleQueue[str]()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        """A pipe has no timeout, and the agent's own children may hold it open."""
        with cast(TextIO, self._process.stdout) as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put("")

    def call(self, *request: object) -> Any:
        with suppress(OSError):  # if it has ended, the reply shows that
            print(json.dumps(request), file=self._process.stdin, flush=True)
        if not (line := self._next_line(self.move_limit + _START_SECONDS)).startswith("{"):
            trace = [line, *iter(lambda: self._next_line(_LAST_WORDS_SECONDS), "")]
            own = "".join(each for each in trace if not (_SCRIPT.name in each or "<frozen" in each))
            if line.startswith("Timeout") or (not line and self._is_alive()):
                raise self.fault(f"took over {self.move_limit:g} s", own, " If it needs longer, raise --move-limit.")
            raise self.fault("ended its own process", own)
        if "error" in (reply := json.loads(line)):
            raise self.fault("raised an exception", reply["error"])
        self.seconds += reply["seconds"]
        return reply["value"]

    def _next_line(self, seconds: float) -> str:
        with suppress(queue.Empty):
            return self._lines.get(timeout=seconds)
        return ""

    def _is_alive(self) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        return self._process.returncode is None

    def fault(self, deed: str, trace: str = "", advice: str = "") -> AgentFault:
        return AgentFault(f"{self.name} {deed} {self.moment}.{advice}", trace)


@contextmanager
def guest(name: str | Path, class_name: str, seconds: float = MOVE_SECONDS, seed: int | None = None) -> Iterator[Guest]:
    """It runs in its file's folder, which it can import from. A seed also fixes its `random` and its sets' order."""
    path, seconds = agent_file(name), min(seconds, _FOREVER)
    process = subprocess.Popen(
        [sys.executable, "-B", "-P", _SCRIPT, str(seconds)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env=os.environ | ({} if seed is None else {"PYTHONHASHSEED": str(seed % 2**32)}),
        start_new_session=True,
    )
    try:
        visitor = Guest(str(name), process, seconds)
        if not visitor.call("load", str(path), class_name, seed):
            raise InputError(f"{name} has no class {class_name}, which this game needs.")
        yield visitor
    finally:
        with suppress(OSError):
            cast(TextIO, process.stdin).close()
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)  # it may have files to close
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL) if sys.platform != "win32" else process.kill()
        process.wait()
