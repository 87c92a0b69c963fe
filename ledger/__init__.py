"""What is proved, and the only code that may say "optimal" or give a bound.

This much is plain Python, for lookups. The rest, which a search uses, needs NumPy: read `positions`, `entries`, `book`
and `questions` in that order.
"""

from .bounds import Mass
from .claims import Claim, Contradiction, Verdict
from .cost import LOSSES_ONLY, UNBOUNDED, Cost, Tariff
from .objectives import OBJECTIVES, Objective
from .versions import PROOF_VERSION, is_trusted

__all__ = [
    "LOSSES_ONLY",
    "OBJECTIVES",
    "PROOF_VERSION",
    "UNBOUNDED",
    "Claim",
    "Contradiction",
    "Cost",
    "Mass",
    "Objective",
    "Tariff",
    "Verdict",
    "is_trusted",
]
