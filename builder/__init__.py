"""Building, ranking, merging, importing and certifying strategies. Numba is loaded only when a search begins."""

from .building import Interrupted, build
from .certifying import Certified, certify
from .merging import merge
from .openers import Opener, best_openers
from .running import DEFAULT_SECONDS, Progress
from .stored import export_tree, import_tree, remove, verify

__all__ = [
    "DEFAULT_SECONDS",
    "Certified",
    "Interrupted",
    "Opener",
    "Progress",
    "best_openers",
    "build",
    "certify",
    "export_tree",
    "import_tree",
    "merge",
    "remove",
    "verify",
]
