"""How many threads to search with. Importing this does not load Numba."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath


def cores(root: Path = Path("/")) -> int:
    """That this process may use, within any container's quota. `root` is that of the file system."""
    present = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([present, *_quotas(root)])


def _quotas(root: Path) -> Iterator[int]:
    """In whole cores, of each Linux control group that holds this process. A group with none says `max` or -1."""
    for folder in _groups(root):
        for files in ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]:  # versions 2 and 1
            with suppress(OSError, ValueError):
                quota, period = (int(figure) for name in files for figure in (folder / name).read_text().split())
                if quota > 0:
                    yield math.ceil(quota / period)


def _groups(root: Path) -> Iterator[Path]:
    """A container sees its own group at the top, whatever path it is given, so every ancestor is tried."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text(errors="surrogateescape").splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                own = PurePosixPath(path.lstrip("/"))
                yield from (root / "sys/fs/cgroup" / controllers / each for each in (own, *own.parents))
