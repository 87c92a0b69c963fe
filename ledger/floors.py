"""The only proofs that the ledger takes. Each names its position by key, and costs are packed.

Only `builder.tables.complete`, whose searches see every legal guess, may import this from outside the ledger.
import-linter holds that. Everything else can pass a proof along, but cannot make one.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from .cost import LOSSES_ONLY, Tariff
from .plans import Array


@dataclass(frozen=True, slots=True)
class Floor:
    """No play from the position costs less."""

    key: bytes
    tariff: Tariff
    cost: int


@dataclass(frozen=True, slots=True, eq=False)
class GuessFloors:
    """For each of some guesses, no play that starts with it costs less."""

    key: bytes
    tariff: Tariff
    guesses: Array
    costs: Array


@dataclass(frozen=True, slots=True, eq=False)
class GroupCounts:
    """The groups that each of some guesses makes of all the position's answers."""

    key: bytes
    guesses: Array
    groups: Array
    late: Array | int  # for each, at least so many answers are left after it and two more guesses


Proof: TypeAlias = Floor | GuessFloors | GroupCounts


def repriced(floors: int | Array, given: Tariff, wanted: Tariff) -> Array:
    """A floor's losses are a floor wherever losses come first. No cost lies just under a whole loss."""
    if given != wanted and not (LOSSES_ONLY in (given, wanted) and given.counts_losses and wanted.counts_losses):
        raise ValueError("That proof is at other prices.")
    whole_losses = given.losses(floors) * wanted.one_loss  # type: ignore[arg-type]
    return np.asarray(np.maximum(whole_losses, floors) if given == wanted else whole_losses)
