"""Building, ranking, importing and checking strategies. Numba is loaded only when a search begins."""

from .building import DEFAULT_SECONDS, Interrupted, Opener, Progress, best_openers, build
from .stored import export_tree, import_tree, remove, verify

__all__ = [
    "DEFAULT_SECONDS",
    "Interrupted",
    "Opener",
    "Progress",
    "best_openers",
    "build",
    "export_tree",
    "import_tree",
    "remove",
    "verify",
]
