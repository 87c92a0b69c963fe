"""Building, ranking, merging, importing and certifying strategies. Numba is loaded only when a search begins."""

from .actions.building import Interrupted, build
from .actions.certifying import Certified, certify
from .actions.compiling import compile_kernels
from .actions.merging import merge
from .actions.openers import Opener, best_openers
from .actions.running import DEFAULT_SECONDS, Progress
from .actions.stored import export_tree, import_tree, remove, verify

__all__ = [
    "DEFAULT_SECONDS",
    "Certified",
    "Interrupted",
    "Opener",
    "Progress",
    "best_openers",
    "build",
    "certify",
    "compile_kernels",
    "export_tree",
    "import_tree",
    "merge",
    "remove",
    "verify",
]
