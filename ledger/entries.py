"""The ledger: a floor and a best tree for each position that a search has looked at.

Floors only rise, costs only fall, and a floor above a cost raises `Contradiction`. Words are indices here.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from . import plans
from .bounds import Mass, guess_floor
from .claims import Claim, Verdict, require_consistent
from .cost import PACKED_UNBOUNDED, UNBOUNDED, Cost, Tariff
from .floors import Floor, GuessFloors, require_proof
from .plans import GUESS, Array
from .versions import PROOF_VERSION, is_trusted

_SPARE_TREES = 8  # kept beyond those asked for


class Subgame(NamedTuple):
    """The answers that are left after some guesses, heaviest first."""

    answers: Array
    played: tuple[int, ...] = ()


class Finding(NamedTuple):
    """What a search found about a subgame: a tree, proofs, or both."""

    floor: Floor | None = None
    cost: Cost = UNBOUNDED
    plan: Array | None = None
    guess_floors: GuessFloors | None = None


class Known(NamedTuple):
    """All that the ledger holds about a subgame."""

    floor: Cost
    cost: Cost = UNBOUNDED
    plan: Array | None = None
    guess_floors: GuessFloors | None = None  # so that the next instalment need not try those again


@dataclass(eq=False, slots=True)
class Entry:
    """A subgame. One that is too large to search whole, or is in a fixed opening, has a `move` with parts."""

    subgame: Subgame
    known: Known
    move: "Move | None" = None
    notes: tuple[int, ...] = ()  # the scheduler's: saved, but never read here

    @property
    def is_proved(self) -> bool:
        return self.known.floor >= self.known.cost

    def take(self, finding: Finding) -> None:
        for proof in finding.floor, finding.guess_floors:
            if proof is not None:
                require_proof(proof)
        best = finding if finding.cost < self.known.cost else self.known
        floor = max(self.known.floor, finding.floor.cost) if finding.floor else self.known.floor
        require_consistent(best.cost, floor)
        guess_floors = (finding.guess_floors or self.known.guess_floors) if floor < best.cost else None
        self.known = Known(floor, best.cost, best.plan, guess_floors)


@dataclass(eq=False, slots=True)
class Move:
    """A guess that has been followed. Its tree is `plan` if it has one, and else is made of its parts' trees."""

    guess: int
    cost: Cost = UNBOUNDED
    plan: Array | None = None
    parts: list[Entry] | None = None
    notes: list[int] = field(default_factory=list)  # the scheduler's


class Setting(NamedTuple):
    """What the ledger must know of a game."""

    tariff: Tariff
    turns: int
    root: Subgame
    words: int
    most_groups: int  # that any guess can make
    split: Callable[[Subgame, int], list[Subgame]]
    weights: Array | None = None  # [word]: 0 unless it is an answer

    def mass_of(self, subgame: Subgame) -> Mass:
        answers = subgame.answers
        if self.weights is None:
            return Mass(len(answers), len(answers), 1)
        return Mass(len(answers), int(self.weights[answers].sum()), int(self.weights[answers[0]]))


class Ledger:
    """For the `wanted` best openers, or for one fixed `opening`. Trees that cost `ceiling` or more are of no use."""

    def __init__(
        self, setting: Setting, opening: Sequence[int] = (), wanted: int = 1, ceiling: Cost = UNBOUNDED
    ) -> None:
        self.setting, self.tariff, self.opening, self.ceiling = setting, setting.tariff, opening, ceiling
        self.opener = opener = opening[0] if opening else None
        self.wanted = min(wanted, setting.words if opener is None else 1)
        self.root = self._entry(setting.root)  # for searching the whole game at once
        self.moves: dict[int, Move] = {}
        self.leaders: list[Move] = []  # the best few, which all have trees
        self.notes: list[int] = []  # the scheduler's
        self.version = PROOF_VERSION  # of the oldest rules that a floor rests on
        self.changed: set[int] = set()  # the moves that differ from their saved records
        # For each opener, packed: a floor on its cost, and one on its score whatever it loses.
        self.floors = np.full(setting.words, PACKED_UNBOUNDED)
        self.floors[slice(None) if opener is None else opener] = 0
        self.score_floors = self.floors.copy()
        self._limit_groups(setting.most_groups)
        if opener is None:
            self.record(None, ())  # two answers need no search

    # Recording

    def follow(self, guess: int, entry: Entry | None = None) -> Move:
        """The move that plays a guess as the opener, or in an entry, with its parts."""
        if entry is None:
            move = self.moves.setdefault(guess, Move(guess))
        else:
            move = entry.move = entry.move or Move(guess)
        if move.parts is None:
            move.parts = list(map(self._entry, self.setting.split((entry or self.root).subgame, move.guess)))
            if entry is None:
                self.record(move, ())
        return move

    def record(self, opener: Move | None, findings: Iterable[tuple[Entry, Finding]]) -> None:
        """Take in findings about an opener's parts; with None, about the root entry."""
        for entry, finding in findings:
            entry.take(finding)
        if opener is not None:
            self._raise(opener.guess, self.tariff.pack(self._add_up(opener, self.setting.root)))
            self._place(opener)
        else:
            floor, cost, plan, _ = self.root.known
            if plan is not None:
                self.record_tree(cost, plan)
            self._raise(slice(None), self.tariff.pack(floor))

    def record_tree(self, cost: Cost, plan: Array) -> None:
        move = self.moves.setdefault(guess := int(plan[0, GUESS]), Move(guess))
        if cost < move.cost:
            move.cost, move.plan = cost, plan
            self._place(move)

    def record_floors(self, proof: GuessFloors) -> None:
        """For openers, by the ledger's tariff or by its `score_only`."""
        require_proof(proof)
        openers, floors, tariff = proof.guesses, proof.packed, proof.tariff
        if tariff == self.tariff.score_only:
            self.score_floors[openers] = np.maximum(self.score_floors[openers], floors)
            floors = np.minimum(floors, PACKED_UNBOUNDED // self.tariff.prices.guess) * self.tariff.prices.guess
        self._raise(openers, floors)

    def record_group_counts(self, openers: Array, groups: Array) -> None:
        """For each opener, no fewer groups than it makes of all the answers."""
        answers, turns, weights = self.setting.root.answers, self.setting.turns, self.setting.weights
        weights = np.bincount(answers, minlength=self.setting.words) if weights is None else weights
        heaviest_few = np.cumsum(weights[answers], dtype=np.int64)
        for tariff in {self.tariff, self.tariff.score_only}:
            floors = guess_floor(tariff.prices, heaviest_few[-1], turns, heaviest_few[groups - 1], weights[openers])  # type: ignore[arg-type]
            self.record_floors(GuessFloors(openers, np.asarray(floors), tariff))
        if len(openers) == self.setting.words:
            self._limit_groups(int(groups.max()))

    def forget_poor_trees(self, keep: Container[int | None] = ()) -> None:
        """Keep memory level. The openers' floors stay."""
        holding = [move for move in self.moves.values() if move.parts or move.plan is not None]
        for move in sorted(holding, key=_order)[self.wanted + _SPARE_TREES :]:
            if move.guess not in keep:
                move.cost, move.plan, move.parts = UNBOUNDED, None, None
                self.changed.add(move.guess)

    def _entry(self, subgame: Subgame) -> Entry:
        size, mass = len(subgame.answers), self.setting.mass_of(subgame)
        floor = self.tariff.size_floor(mass, self._turns(subgame), min(size, self.setting.most_groups))
        if subgame.played and self.is_fixed(subgame):
            entry = Entry(subgame, Known(floor))
            self.follow(self.opening[len(subgame.played)], entry)
            return entry
        if self.is_fixed(subgame):
            return Entry(subgame, Known(floor))
        return Entry(subgame, Known(floor, floor, plans.in_turn(subgame.answers)) if size <= 2 else Known(floor))

    def _turns(self, subgame: Subgame) -> int:
        return self.setting.turns - len(subgame.played)

    def _limit_groups(self, most_groups: int) -> None:
        mass, everyone = self.setting.mass_of(self.setting.root), np.arange(self.setting.words)
        for tariff in {self.tariff, self.tariff.score_only}:
            floor = tariff.pack(tariff.size_floor(mass, self.setting.turns, min(mass.size, most_groups)))
            self.record_floors(GuessFloors(everyone, np.array(floor), tariff))

    def _add_up(self, move: Move, subgame: Subgame) -> Cost:
        """Bring a move's cost up to date with its parts, and return its floor."""
        parts = move.parts or []
        for part in parts:
            if part.move:
                floor = self._add_up(part.move, part.subgame)
                part.take(Finding(Floor(floor) if self.is_fixed(part.subgame) else None, part.move.cost))
        own = self.tariff.turn_cost(self.setting.mass_of(subgame).weight, self._turns(subgame))
        if (cost := Cost.total([own, *(part.known.cost for part in parts)])) <= move.cost and cost < UNBOUNDED:
            move.cost, move.plan = cost, None
        return Cost.total([own, *(part.known.floor for part in parts)])

    def _raise(self, openers: int | slice | Array, floors: int | Array) -> None:
        self.floors[openers] = np.maximum(self.floors[openers], floors)
        for leader in self.leaders:
            self.opener_claim(leader)  # which refuses a contradiction

    def _place(self, move: Move) -> None:
        self.changed.add(move.guess)
        if move.cost < UNBOUNDED:
            self.opener_claim(move)
            self.leaders = sorted({*self.leaders, move}, key=_order)[: self.wanted]

    # Asking

    @property
    def cutoff(self) -> Cost:
        """The cost that an opener must beat to matter."""
        return min(self.leaders[-1].cost if len(self.leaders) == self.wanted else UNBOUNDED, self.ceiling)

    def trusts(self, version: int) -> bool:
        is_past_the_limit = self.tariff.grace > 0 and self.tariff.limit > 0
        return is_trusted(
            version, weighted=self.setting.weights is not None, deadline_is_past_the_limit=is_past_the_limit
        )

    def is_fixed(self, subgame: Subgame) -> bool:
        """Whether the opening says what to play."""
        return len(subgame.played) < len(self.opening)

    def floor_of(self, opener: int) -> Cost:
        return self.tariff.unpack(int(self.floors[opener]))

    def is_proved(self, opener: Move) -> bool:
        return self.floor_of(opener.guess) >= min(opener.cost, self.ceiling)

    def under(self, goal: Cost, tariff: Tariff) -> Array:
        """For each word, whether it is an opener whose floor is under the goal, and that only a sweep can raise."""
        floors = self.floors if tariff == self.tariff else self.score_floors
        is_open = floors < tariff.pack(goal)
        if tariff == self.tariff:  # a leader's own search says nothing of its score with more games lost
            is_open[[leader.guess for leader in self.leaders]] = False
        return is_open

    def openers_left(self) -> int:
        return int(self.under(self.cutoff, self.tariff).sum())

    def leaders_are_proved(self) -> bool:
        return all(map(self.is_proved, self.leaders))

    def is_final(self) -> bool:
        return bool(self.leaders) and self.leaders_are_proved() and not self.openers_left()

    def opener_claim(self, opener: Move) -> Claim:
        return Claim.of(opener.cost, self.floor_of(opener.guess), int(self.score_floors[opener.guess]))

    def verdict(self) -> Verdict:
        """On the best tree."""
        best = self.leaders[0]
        overall = Claim.of(best.cost, self.tariff.unpack(int(self.floors.min())), int(self.score_floors.min()))
        return Verdict.of(overall, self.opener_claim(best), self.openers_left(), version=self.version)

    def part_claims(self, move: Move) -> Iterator[tuple[Subgame, Claim]]:
        for part in move.parts or ():
            if part.known.cost < UNBOUNDED:
                yield part.subgame, Claim.of(part.known.cost, part.known.floor)
            if part.move:
                yield from self.part_claims(part.move)

    def plan_of(self, move: Move, subgame: Subgame | None = None) -> Array:
        """Of a move that has a tree."""
        if move.plan is not None:
            return move.plan
        branches = [
            part.known.plan if part.known.plan is not None else self.plan_of(part.move or move, part.subgame)
            for part in move.parts or ()
        ]
        return plans.join(move.guess, move.guess in (subgame or self.setting.root).answers, branches)


def _order(move: Move) -> tuple[Cost, int]:
    return move.cost, move.guess
