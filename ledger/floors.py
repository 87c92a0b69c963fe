"""The only proofs that the ledger takes.

Only `builder.complete`, whose searches see every legal guess, may import this from outside the ledger. import-linter
holds that. Everything else can pass a floor along, but cannot make one.
"""

from dataclasses import dataclass

from .cost import Cost, Tariff
from .plans import Array


@dataclass(frozen=True, slots=True)
class Floor:
    """No play from a position costs less."""

    cost: Cost


@dataclass(frozen=True, slots=True, eq=False)
class GuessFloors:
    """For each of some guesses, no play that starts with it costs less."""

    guesses: Array
    packed: Array
    tariff: Tariff


def require_proof(floor: object) -> None:
    if not isinstance(floor, Floor | GuessFloors):
        raise TypeError(f"Only a search that saw every legal guess can make a floor, and {floor!r} is not one.")
