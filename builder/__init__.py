"""Building, ranking, importing and certifying strategies. Numba is loaded only when a search begins."""

from .building import DEFAULT_SECONDS, Interrupted, Opener, Progress, best_openers, build
from .certifying import certify
from .stored import export_tree, import_tree, remove, verify

__all__ = [
    "DEFAULT_SECONDS",
    "Interrupted",
    "Opener",
    "Progress",
    "best_openers",
    "build",
    "certify",
    "export_tree",
    "import_tree",
    "remove",
    "verify",
]
