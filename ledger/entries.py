"""What the ledger holds. Costs and floors are packed by each entry's tariff.

An *entry* has a floor and a best tree for one position. One that is too hard to search whole has a *fork*, with a floor
and a cost for each guess. A guess that is *followed* has entries for the positions that it leaves: its *parts*.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from . import plans
from .claims import Contradiction
from .cost import UNBOUNDED, Tariff
from .floors import GuessFloors, Proof
from .plans import Array
from .positions import Position, Setting, Split, cost_of


class Tree(NamedTuple):
    plan: Array
    tariff: Tariff
    cost: int

    def at(self, tariff: Tariff, setting: Setting, position: Position) -> "Tree":
        """The same tree at those prices."""
        if tariff == self.tariff:
            return self
        return Tree(self.plan, tariff, cost_of(setting, self.plan, tariff, position.turns))


Finding: TypeAlias = Tree | Proof


class Outline(NamedTuple):
    """All that a ranking shows of a tree."""

    score: int
    lost: int  # games
    worst: int


class Reach(NamedTuple):
    """How far the searches of a whole position have got."""

    work: int = 0
    guesses: int = 0  # in the last table
    width: int = 1  # of the next narrow search on that table
    losses_width: int = 1  # the same, for a search that counts only losses
    proof_work: int = 0  # for the next try at a proof; 0 until one is due
    is_counted: bool = False  # whether every guess's groups have been, where no table holds them all


@dataclass(slots=True)
class Effort:
    """The scheduler's accounts for an entry. They are saved with it, and prove nothing."""

    reach: Reach = Reach()  # noqa: RUF009 (a tuple)
    spent: int = 0  # work, on it and on all below it
    is_shared: bool = False  # whether it has given way to its guesses
    entrants: int = 0  # guesses that have been followed
    first_tree_work: int = 0  # that the last of them took
    swept: int = 0  # work on floors for the others
    explored: int = 0  # on trees for them
    sifted: int = 0  # and on games that they must lose


@dataclass(eq=False, slots=True)
class Move:
    """A guess's tree: made of its parts' while it is followed, else a plan, and else forgotten but for its outline."""

    guess: int
    plan: Array | None = None
    outline: Outline | None = None
    parts: list["Entry"] = field(default_factory=list)
    split: Split | None = None  # while it is followed
    own_cost: int = 0  # of its turn, and of the groups that need no search
    floor: int = 0  # that and its parts' floors, when they were last added up
    cost: int = UNBOUNDED  # and their costs
    spent: int = 0  # the scheduler's, as is the next
    lowest_score: int = UNBOUNDED  # of any tree that it has had, whatever that lost
    is_saved: bool = False

    def sums(self) -> tuple[int, int]:
        """Its floor and cost as its parts now stand. Another move that shares one may have changed them."""
        floor = self.own_cost + sum([part.floor for part in self.parts])
        cost = self.own_cost + sum([part.cost for part in self.parts])
        return floor, min(cost, UNBOUNDED)


@dataclass(eq=False, slots=True)
class Fork:
    floors: Array  # [word]: UNBOUNDED if it is not a legal guess
    costs: Array  # [word]: of its move's tree
    moves: dict[int, Move] = field(default_factory=dict)
    followed: dict[int, Move] = field(default_factory=dict)  # some of those
    is_saved: bool = False

    def trees(self) -> int:
        return int(np.count_nonzero(self.costs < UNBOUNDED))

    def leaders(self, wanted: int) -> list[Move]:
        """The best few moves that have trees, in order."""
        with_trees = np.flatnonzero(self.costs < UNBOUNDED)
        best = with_trees[np.argsort(self.costs[with_trees], kind="stable")[:wanted]]
        return [self.moves[guess] for guess in best.tolist()]

    def cutoff(self, wanted: int) -> int:
        """The cost that a guess must beat to be among them."""
        return int(self.costs.min() if wanted == 1 else np.partition(self.costs, wanted - 1)[wanted - 1])

    def unsettled(self, goal: int) -> Array:
        """For each word, whether its floor is under both its cost and the goal."""
        is_unsettled: Array = (self.floors < goal) & (self.floors < self.costs)
        return is_unsettled


@dataclass(eq=False, slots=True, weakref_slot=True)
class Entry:
    position: Position
    tariff: Tariff
    floor: int
    cost: int = UNBOUNDED
    plan: Array | None = None  # until it has a fork, as is the next
    tried: GuessFloors | None = None  # so that the next search need not try those guesses again
    fork: Fork | None = None
    effort: Effort = field(default_factory=Effort)

    def check(self, cost: int, floor: int) -> None:
        if floor > cost:
            raise Contradiction(self.tariff.unpack(cost), self.tariff.unpack(floor))

    def guess_floors(self) -> GuessFloors | None:
        """Those that are over its own."""
        if not self.fork:
            return self.tried
        guesses = np.flatnonzero((self.fork.floors > self.floor) & (self.fork.floors < UNBOUNDED))
        return GuessFloors(self.position.key, self.tariff, guesses, self.fork.floors[guesses])

    def best_plan(self) -> Array:
        """Of one that has a tree."""
        if self.fork:
            return self.plan_of(self.fork.leaders(1)[0])
        assert self.plan is not None
        return self.plan

    def plan_of(self, move: Move) -> Array:
        """Of one whose tree is not forgotten."""
        if move.split is None:
            assert move.plan is not None
            return move.plan
        small_groups = plans.each_in_turn(move.split.likelier, move.split.others)
        parts = [small_groups, *(part.best_plan() for part in move.parts)]
        return plans.join(move.guess, move.guess in self.position.answers, parts)

    def followed_moves(self) -> Iterator[tuple["Entry", Move]]:
        """Its own and all below them, deepest first."""
        for move in list(self.fork.followed.values()) if self.fork else ():
            for part in move.parts:
                if part.fork:
                    yield from part.followed_moves()
            yield self, move
