"""A user's own agent file, at arm's length."""

import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO, cast

from ... import GuesstreeError, InputError, printable, user_path
from ...signals import exiting_on_signals

MOVE_SECONDS = 30.0

_SCRIPT = Path(__file__).with_name("guest_script.py")
_FOREVER = 1e6  # seconds
_START_SECONDS = 20
_POLL_SECONDS = 0.1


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

    def __init__(self, name: str, process: "subprocess.Popen[str]", stack_file: Path, move_limit: float) -> None:
        self.name = name
        self.moment = "while it was set up"
        self.seconds = 0.0
        self.move_limit = move_limit
        self._process = process
        self._stack_file = stack_file
        self._lines = queue.SimpleQueue[str]()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        """A pipe has no timeout, and the agent's own children may hold it open."""
        with cast(TextIO, self._process.stdout) as lines:
            for line in lines:
                self._lines.put(line)

    def call(self, *request: object) -> Any:
        with suppress(OSError):  # if it has ended, the lack of a reply shows that
            print(json.dumps(request), file=self._process.stdin, flush=True)
        if "error" in (reply := json.loads(self._reply())):
            raise self.fault("raised an exception", reply["error"])
        self.seconds += reply["seconds"]
        return reply["value"]

    def _reply(self) -> str:
        end = time.monotonic() + self.move_limit + _START_SECONDS
        while time.monotonic() < end and self._process.poll() is None:
            with suppress(queue.Empty):
                return self._lines.get(timeout=_POLL_SECONDS)
        stack = self._stack_file.read_text("utf-8", "replace").splitlines()
        own = "\n".join(line for line in stack if not (_SCRIPT.name in line or "<frozen" in line))
        if self._process.returncode is None or any(line.startswith("Timeout") for line in stack):
            raise self.fault(f"took over {self.move_limit:g} s", own, " If it needs longer, raise --move-limit.")
        raise self.fault("ended its own process", own)

    def fault(self, deed: str, trace: str = "", advice: str = "") -> AgentFault:
        return AgentFault(f"{self.name} {deed} {self.moment}.{advice}", trace)


@contextmanager
def guest(name: str | Path, class_name: str, seconds: float = MOVE_SECONDS, seed: int | None = None) -> Iterator[Guest]:
    """It runs in its file's folder, which it can import from. A seed also fixes its `random` and its sets' order."""
    path, seconds = agent_file(name), min(seconds, _FOREVER)
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}  # a buffer would be lost when a hung agent is stopped
    if seed is not None:
        environment["PYTHONHASHSEED"] = str(seed % 2**32)
    with exiting_on_signals(), ExitStack() as cleanup:
        stack_file = Path(cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)), "stack")
        stack_file.touch()
        process = subprocess.Popen(
            [sys.executable, "-B", "-P", _SCRIPT, str(seconds), stack_file],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env=environment,
            start_new_session=True,
        )
        cleanup.callback(_kill, process)  # last, and even if the wait is interrupted
        cleanup.callback(_dismiss, process)
        visitor = Guest(str(name), process, stack_file, seconds)
        if not visitor.call("load", str(path), class_name, seed):
            raise InputError(f"{name} has no class {class_name}, which this game needs.")
        yield visitor


def _dismiss(process: "subprocess.Popen[str]") -> None:
    with suppress(OSError):
        cast(TextIO, process.stdin).close()
    with suppress(subprocess.TimeoutExpired):
        process.wait(1)  # it may have files to close


def _kill(process: "subprocess.Popen[str]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)  # with its children
    process.wait()
