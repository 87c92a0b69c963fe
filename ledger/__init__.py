"""What is proved, and the only code that may say "optimal" or give a bound.

This much is plain Python, for lookups. `ledger.entries` and `ledger.records`, which a search uses, need NumPy.
"""

from .bounds import Mass
from .claims import Claim, Contradiction, Verdict
from .cost import ONE_LOSS, UNBOUNDED, Cost, Tariff
from .versions import PROOF_VERSION, is_trusted

__all__ = [
    "ONE_LOSS",
    "PROOF_VERSION",
    "UNBOUNDED",
    "Claim",
    "Contradiction",
    "Cost",
    "Mass",
    "Tariff",
    "Verdict",
    "is_trusted",
]
