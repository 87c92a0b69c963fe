"""A user's own agent file, at arm's length."""

import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
from collections.abc import Iterator, Sequence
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
_LONGEST_REASON = 200  # characters


class AgentFault(GuesstreeError):
    """An agent raised, hung, or could not go on. `cause` says which and when, and `trace` is its own traceback."""

    def __init__(self, agent: str, cause: str, trace: str = "") -> None:
        super().__init__(agent, cause, trace)
        self.agent = agent
        self.cause = printable(cause)
        self.trace = "\n".join(map(printable, trace.splitlines()))

    def __str__(self) -> str:
        return f"{printable(self.agent)} {self.cause}"


class NoAgent(AgentFault, InputError):
    """A file that lacks the class that the engine would call."""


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
            reason = textwrap.shorten(reply["error"], _LONGEST_REASON)
            raise self.fault("raised an exception", reply["trace"], f" {reason}")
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
        return AgentFault(self.name, f"{deed} {self.moment}.{advice}", trace)


@contextmanager
def guest(name: str, class_name: str, imports: Sequence[Path], seconds: float, seed: int | None) -> Iterator[Guest]:
    """It runs in its file's folder, and can import from there and from the folders in `imports`.

    A seed also fixes its `random` and its sets' order.
    """
    seconds = min(seconds, _FOREVER)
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
        visitor = Guest(name, process, stack_file, seconds)
        if not visitor.call("load", str(user_path(name).absolute()), class_name, list(map(str, imports)), seed):
            raise NoAgent(name, f"has no class {class_name}, which this game needs.")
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
