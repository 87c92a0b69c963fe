"""The memory that each thread searches in."""

import threading

import numpy as np

from ...jit.pointers import aligned_zeros
from ..kernels.memo import BUCKET_BYTES
from ..kernels.precedents import MOST_BLOCKS
from ..kernels.requests import Workspace
from ..kernels.state import BLOCK, MOST_IDS

_MEMO_BUCKETS = 1 << 19
_STACK_BYTES = 128 << 20  # only the pages that are used take memory

_this_thread = threading.local()


def workspace_for(size: int, columns: int, traits: int, places: int, levels: int) -> Workspace:
    """The calling thread's own, kept from one search to the next, with room for a position of that size."""
    workspace: Workspace | None = getattr(_this_thread, "workspace", None)
    if workspace is None:
        memo, stamps = aligned_zeros(_MEMO_BUCKETS * BUCKET_BYTES, np.uint8), aligned_zeros(MOST_IDS + BLOCK, np.uint8)
        workspace = Workspace(memo, np.zeros(1, np.int64), np.zeros(MOST_IDS, np.int32), stamps, memo[:0])
    level_bytes = 8 * (columns + 4 * BLOCK) + (80 + 8 * places + traits // 4) * size + 16 * traits + 4096
    last_level_bytes = 64 * columns + (256 + 128 * places) * size + 2 * BLOCK * traits
    last_level_bytes += 8 * MOST_BLOCKS * (size + 2 * traits)  # for precedents
    stack_bytes = max(_STACK_BYTES, 2 * ((levels + 4) * level_bytes + last_level_bytes))
    if len(workspace.stack) < stack_bytes:
        _this_thread.workspace = workspace = workspace._replace(stack=np.empty(stack_bytes, np.uint8))
    return workspace
