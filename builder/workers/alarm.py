"""When a search must stop."""

import math
import threading
import uuid
import weakref
from collections import deque
from typing import Any

import numpy as np

from ...jit.compiler import clock

_copies: weakref.WeakValueDictionary[str, "Alarm"] = weakref.WeakValueDictionary()  # on a worker, by name
_rung_names = deque[str](maxlen=100)  # for a task that arrives after its alarm has rung
_copying = threading.Lock()


class Alarm:
    """Rings at the time limit, or on demand. Kernels watch `flag`."""

    def __init__(self, seconds: float = math.inf) -> None:
        self.name = uuid.uuid4().hex
        self.flag = np.zeros(1, np.uint8)
        self._start = clock()
        self._deadline = self._start + seconds

    def elapsed(self) -> float:
        return clock() - self._start

    def left(self) -> float:
        return self._deadline - clock()

    def ring(self) -> None:
        self.flag[0] = 1

    def has_rung(self) -> bool:
        if clock() >= self._deadline:
            self.ring()
        return bool(self.flag[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return _copy_of, (self.name, self.left())


def _copy_of(name: str, seconds: float) -> Alarm:
    """On another machine nothing polls the alarm, so a timer rings it, or `ring_copy` does."""
    with _copying:
        if (alarm := _copies.get(name)) is None:
            alarm = _copies[name] = Alarm(seconds)
            alarm.name = name  # a cluster's scheduler passes its own copy on
            if name in _rung_names:
                alarm.ring()
            elif seconds < threading.TIMEOUT_MAX:
                timer = threading.Timer(seconds, alarm.flag.fill, [1])
                timer.daemon = True
                timer.start()
                weakref.finalize(alarm, timer.cancel)
        return alarm


def ring_copy(name: str) -> None:
    with _copying:
        _rung_names.append(name)
        if alarm := _copies.get(name):
            alarm.ring()
