"""Cleaning up when the process is told to end."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP raise SystemExit, so that `finally` blocks run as they do for Ctrl-C.

    A signal that the program handles itself, or ignores as under `nohup`, is left alone.
    """
    fatal = [number for number in _ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]

    def handle_with(handler: "signal._HANDLER") -> None:
        with suppress(ValueError):  # only the main thread may
            for number in fatal:
                signal.signal(number, handler)

    def leave(number: int, _frame: object) -> None:
        raise SystemExit(128 + number)

    handle_with(leave)
    try:
        yield
    finally:
        handle_with(signal.SIG_DFL)
