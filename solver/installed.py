"""Whether this is the whole install, or the light one."""

import logging
from functools import cache


@cache
def has_kernels() -> bool:
    try:
        import numba  # noqa: F401
    except ModuleNotFoundError:
        logging.getLogger(__name__).info("Numba is not installed, so live moves look only one guess ahead.")
        return False
    return True
