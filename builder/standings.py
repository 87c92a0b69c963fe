"""What is known about each opener so far, and its form on disk."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .kernels.planning import GUESS
from .kernels.pointers import Array
from .pieces import NO_PLAN, Piece, assemble
from .problem import LOST_GAME, Problem

ANY_OPENER = -1  # a contender whose one piece is the whole problem

_TREES_KEPT = 8  # beyond those asked for
_FEW_LOST = 4
_SOME_EFFORT = 3
_RACE_LOSS = 40  # what a lost game counts in a race, where more effort may yet save it
_SUMMARY = "summary"
_PIECE_FIELDS = "floor", "cost", "plan", "effort", "columns", "width", "proof_work", "settled"  # part of the format


@dataclass
class Contender:
    """An opener that has been searched. Its tree is in `pieces` or `whole`, or was dropped."""

    opener: int
    cost: int = NO_PLAN
    cost_at_effort: list[int] = field(default_factory=list)
    pieces: list[Piece] | None = None
    whole: Array | None = None
    unsaved: bool = True


class Standings:
    """`floors` has a proved floor for each of `openers`, the guesses that may be played first."""

    def __init__(self, problem: Problem, openers: list[int], floor: int | Array, wanted: int) -> None:
        self.problem, self.openers, self.wanted = problem, np.array(openers), min(wanted, len(openers))
        self.floors = np.zeros(len(problem.words) + 1, np.int64)  # the last is ANY_OPENER's
        self.floors[self.openers] = floor
        self.contenders: dict[int, Contender] = {}
        self.leaders: list[Contender] = []  # the `wanted` best, which all have trees
        self.effort = 0

    @property
    def cutoff(self) -> int:
        """The cost that an opener must beat to matter."""
        return self.leaders[-1].cost if len(self.leaders) == self.wanted else NO_PLAN

    def floor(self) -> int:
        return int(self.floors[self.openers].min())

    def is_proved(self, contender: Contender) -> bool:
        return bool(self.floors[contender.opener] >= contender.cost)

    def challengers(self) -> list[int]:
        """The other openers that could still matter, most promising first."""
        hopeful = self.openers[self.floors[self.openers] < self.cutoff]
        return list(hopeful[~np.isin(hopeful, [leader.opener for leader in self.leaders])].tolist())

    def ready_for(self, effort: int) -> list[int]:
        """The challengers that have had the effort below, best first.

        While some have had none at all, only the best third go on.
        """
        results = {opener: each.cost_at_effort for opener, each in self.contenders.items()}
        challengers = self.challengers()
        if self.is_tight():
            challengers = list(filter(self.may_win_all, challengers))
        if effort:
            racing = [opener for opener in challengers if len(results.get(opener, ())) >= effort]
            racing.sort(key=lambda opener: _race_cost(results[opener][effort - 1]))
            waiting = any(opener not in results for opener in challengers)
            challengers = racing[: -(-len(racing) // 3)] if waiting else racing
        return [opener for opener in challengers if len(results.get(opener, ())) == effort]

    def may_win_all(self, opener: int) -> bool:
        return bool(self.floors[opener] < LOST_GAME)

    def is_tight(self) -> bool:
        """Whether, after some effort, it seems that every game can be won, but only with the right opener."""
        lost = self.leaders[0].cost // LOST_GAME
        some_lose = lost > 0 or self.floors.max() >= LOST_GAME
        return bool(self.effort >= _SOME_EFFORT and lost <= _FEW_LOST and some_lose and self.floor() < LOST_GAME)

    def is_final(self) -> bool:
        return all(map(self.is_proved, self.leaders)) and not self.challengers()

    def contender(self, opener: int) -> Contender:
        return self.contenders.setdefault(opener, Contender(opener))

    def pieces_of(self, contender: Contender) -> list[Piece]:
        if contender.pieces is None:
            root = self.problem.root
            spots = [root] if contender.opener == ANY_OPENER else self.problem.split(root, contender.opener)
            contender.pieces = [Piece.at(self.problem, spot) for spot in spots]
        return contender.pieces

    def add_up(self, contender: Contender) -> None:
        """Take in a change to a contender's pieces."""
        pieces = self.pieces_of(contender)
        own = 0 if contender.opener == ANY_OPENER else len(self.problem.root.answers)
        self.raise_floor(contender.opener, own + sum(piece.floor for piece in pieces))
        cost = min(own + sum(piece.cost for piece in pieces), NO_PLAN)
        if contender.whole is None or cost < contender.cost:
            contender.cost, contender.whole = cost, None
        self._place(contender)

    def add_whole(self, opener: int, cost: int, plan: Array) -> None:
        contender = self.contender(opener)
        if cost < contender.cost:
            contender.cost, contender.whole = cost, plan
            self._place(contender)

    def raise_floor(self, opener: int, floor: int) -> None:
        self.floors[opener] = max(self.floors[opener], floor)

    def _place(self, contender: Contender) -> None:
        contender.unsaved = True
        if contender.cost < NO_PLAN:
            others = (leader for leader in self.leaders if leader is not contender)
            self.leaders = sorted([*others, contender], key=lambda each: (each.cost, each.opener))[: self.wanted]

    def drop_poor_trees(self) -> None:
        """Keep memory level. An opener that is taken up again starts afresh."""
        holding = [each for each in self.contenders.values() if each.pieces or each.whole is not None]
        for contender in sorted(holding, key=lambda each: (each.cost, each.opener))[self.wanted + _TREES_KEPT :]:
            contender.cost, contender.pieces, contender.whole, contender.unsaved = NO_PLAN, None, None, True

    def plan_of(self, contender: Contender) -> tuple[int, Array]:
        """The first guess and the plan of a contender that has a tree."""
        plan = contender.whole
        if plan is None:
            pieces = self.pieces_of(contender)
            free = contender.opener == ANY_OPENER
            plan = pieces[0].plan if free else assemble(self.problem.root, contender.opener, pieces)
        assert plan is not None
        return int(plan[0, GUESS]), plan

    def unsaved_records(self) -> dict[str, bytes]:
        """What has changed since the last call, as named records for `restore`."""
        records = {_SUMMARY: _encode([self.effort, self.floors])}
        for each in self.contenders.values():
            if each.unsaved:
                pieces = [[getattr(piece, name) for name in _PIECE_FIELDS] for piece in each.pieces or []]
                records[str(each.opener)] = _encode([each.cost, each.cost_at_effort, each.whole, pieces])
                each.unsaved = False
        return records

    def restore(self, records: Mapping[str, bytes]) -> None:
        for name, record in records.items():
            try:
                fields = json.loads(zlib.decompress(record))
            except zlib.error:
                continue  # its checksum shows damage, which costs only work
            if name == _SUMMARY:
                self.effort, self.floors = fields[0], np.maximum(self.floors, fields[1])
                continue
            contender = self.contender(int(name))
            contender.cost, contender.cost_at_effort, whole, pieces = fields
            contender.whole = _array(whole, np.int32)
            if pieces:
                for piece, saved in zip(self.pieces_of(contender), pieces, strict=True):
                    vars(piece).update(zip(_PIECE_FIELDS, saved, strict=True))
                    piece.plan, piece.settled = _array(piece.plan, np.int32), _array(piece.settled, np.uint8)
            self._place(contender)
            contender.unsaved = False


def _race_cost(cost: int) -> int:
    lost, score = divmod(cost, LOST_GAME)
    return score + _RACE_LOSS * lost


def _encode(fields: list[Any]) -> bytes:
    return zlib.compress(json.dumps(fields, default=np.ndarray.tolist).encode(), 1)


def _array(items: Any, kind: type[np.integer]) -> Array | None:
    return None if items is None else np.array(items, kind)
