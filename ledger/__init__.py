"""What is proved, and the only code that may say "optimal" or give a bound.

This much is plain Python, for lookups. `ledger.entries` and `ledger.records`, which a search uses, need NumPy.
"""

from .bounds import Mass
from .claims import PROOF_VERSION, TRUSTED_VERSIONS, Claim, Contradiction, Verdict
from .cost import ONE_LOSS, UNBOUNDED, Cost, Tariff

__all__ = [
    "ONE_LOSS",
    "PROOF_VERSION",
    "TRUSTED_VERSIONS",
    "UNBOUNDED",
    "Claim",
    "Contradiction",
    "Cost",
    "Mass",
    "Tariff",
    "Verdict",
]
