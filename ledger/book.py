"""The ledger: every way in which an entry can change.

Floors only rise, costs only fall, and a floor above a cost raises `Contradiction`. A floor comes from a `Proof` about
that very position, from a formula in `bounds`, or from adding up others.
"""

from collections.abc import Sequence
from weakref import WeakValueDictionary

import numpy as np

from . import plans
from .bounds import guess_floor, price
from .cost import LOSSES_ONLY, UNBOUNDED, Tariff
from .entries import Entry, Finding, Fork, Move, Outline, Tree
from .floors import Floor, GroupCounts, GuessFloors, repriced
from .plans import FINDS, GUESS, Array
from .positions import Position, Setting, cost_beside_positions, cost_of, mass_of, weights_of
from .versions import PROOF_VERSION, is_trusted


class Ledger:
    """For one game, with `turns` left before its limit, priced by `tariff`. Its `starts` may have other prices."""

    def __init__(self, setting: Setting, tariff: Tariff, turns: int, opening: Sequence[int] = ()) -> None:
        self.setting, self.tariff, self.turns, self.opening = setting, tariff, turns, tuple(opening)
        self.starts: dict[tuple[Tariff, int], Entry] = {}
        self.version = PROOF_VERSION  # of the oldest rules that a floor rests on
        # An entry lasts as long as some move has it as a part, so memory stays level.
        self._entries = WeakValueDictionary[tuple[bytes, Tariff], Entry]()
        self._counts_at_the_start: list[GroupCounts] = []

    def start(self, tariff: Tariff, turns: int) -> Entry:
        """The entry for the whole game. It always has a fork."""
        if (tariff, turns) not in self.starts:
            entry = self._entry(Position.of(self.setting.answers, turns, opening=self.opening), tariff)
            self.starts[tariff, turns] = entry
            self.fork(entry)
            for counts in self._counts_at_the_start:
                self._limit_groups(entry, counts)
        return self.starts[tariff, turns]

    def start_within(self, deadline: int) -> Entry:
        """The same, where a game that takes more guesses than that is lost."""
        return self.start(self.tariff.with_deadline(deadline, self.turns), deadline)

    def trusts(self, version: int, tariff: Tariff) -> bool:
        is_late = tariff.grace > 0 and tariff != LOSSES_ONLY
        return is_trusted(version, weighted=self.setting.weights is not None, deadline_is_past_the_limit=is_late)

    def _entry(self, position: Position, tariff: Tariff) -> Entry:
        if (entry := self._entries.get((position.key, tariff))) is None:
            floor = self._size_floor(position, tariff, self.setting.most_groups)
            entry = self._entries[position.key, tariff] = Entry(position, tariff, floor)
            if position.opening:
                self.fork(entry)
                entry.effort.is_shared = True
        return entry

    def _size_floor(self, position: Position, tariff: Tariff, most_groups: int) -> int:
        mass = mass_of(self.setting, position.answers)
        return tariff.pack(tariff.size_floor(mass, position.turns, min(mass.size, most_groups)))

    # Going deeper

    def fork(self, entry: Entry) -> Fork:
        """Give an entry a floor and a cost for each guess."""
        if entry.fork is None:
            position, words = entry.position, len(self.setting.words)
            legal = np.array(position.opening[:1]) if position.opening else self.setting.legal_guesses(position)
            entry.fork = Fork(np.full(words, UNBOUNDED), np.full(words, UNBOUNDED))
            entry.fork.floors[legal] = entry.floor
            plan, entry.plan = entry.plan, None
            if plan is not None:
                self.take(entry, Tree(plan, entry.tariff, entry.cost))
            tried, entry.tried = entry.tried, None
            if tried:
                self.take(entry, tried)
            self._limit_groups(entry, GroupCounts(position.key, legal, self.setting.group_caps[legal], 0))
        return entry.fork

    def follow(self, entry: Entry, guess: int) -> Move:
        """Give a guess entries for its parts. They start from any tree that it has."""
        fork = self.fork(entry)
        move = fork.moves.setdefault(guess, Move(guess))
        if move.split is None:
            fork.followed[guess] = move
            move.split = split = self.setting.split(entry.position, guess)
            move.parts = [self._entry(position, entry.tariff) for position in split.positions]
            move.own_cost = cost_beside_positions(self.setting, entry.position, split, entry.tariff)
            plan, move.plan = move.plan, None
            if plan is not None:
                self._hand_down(move, plan)
            self.add_up(entry, move)
        return move

    def _hand_down(self, move: Move, plan: Array) -> None:
        owners = np.full(len(self.setting.words), -1)
        for number, part in enumerate(move.parts):
            owners[part.position.answers] = number
        for branch in plans.branches(plan):
            # A plan's last node finds an answer, since it has no children.
            if (number := owners[branch[-1, GUESS]]) >= 0:
                self.take_plan(move.parts[number], branch)

    # Taking in

    def take(self, entry: Entry, finding: Finding) -> None:
        if isinstance(finding, Tree):
            self._take_tree(entry, finding.at(entry.tariff, self.setting, entry.position))
            return
        if not isinstance(finding, Floor | GuessFloors | GroupCounts):
            raise TypeError(f"Only a search that saw every legal guess can make a floor, and {finding!r} is not one.")
        if finding.key != entry.position.key:
            raise ValueError("That proof is about another position.")
        if isinstance(finding, Floor):
            self._raise_floor(entry, int(repriced(finding.cost, finding.tariff, entry.tariff)))
        elif isinstance(finding, GuessFloors):
            self._raise_guesses(entry, finding.guesses, repriced(finding.costs, finding.tariff, entry.tariff))
        elif entry in self.starts.values():  # a count holds at any prices
            self._counts_at_the_start.append(finding)
            for start in self.starts.values():
                self._limit_groups(start, finding)
        else:
            self._limit_groups(entry, finding)

    def take_plan(self, entry: Entry, plan: Array) -> None:
        """Price it afresh."""
        cost = cost_of(self.setting, plan, entry.tariff, entry.position.turns)
        self._take_tree(entry, Tree(plan, entry.tariff, cost))

    def take_outline(self, entry: Entry, guess: int, cost: int, outline: Outline) -> None:
        """Of a tree that has been forgotten."""
        if cost < (fork := self.fork(entry)).costs[guess]:
            move = fork.moves.setdefault(guess, Move(guess))
            move.plan, move.outline = None, outline
            self._lower_cost(entry, move, cost)

    def _take_tree(self, entry: Entry, tree: Tree) -> None:
        guess, fork = int(tree.plan[0, GUESS]), entry.fork
        if fork is None:
            entry.check(tree.cost, entry.floor)
            if tree.cost < entry.cost:
                entry.cost, entry.plan = tree.cost, tree.plan
        elif guess in fork.followed:
            self._hand_down(fork.followed[guess], tree.plan)
            self.add_up(entry, fork.followed[guess])
        elif tree.cost < fork.costs[guess]:
            move = fork.moves.setdefault(guess, Move(guess))
            move.plan, move.outline = tree.plan, None
            self._lower_cost(entry, move, tree.cost)

    def add_up(self, entry: Entry, move: Move) -> None:
        """Bring a followed move, and so its entry, up to date with its parts."""
        if entry.fork and entry.fork.followed.get(move.guess) is move:
            move.floor, move.cost = move.sums()
            move.is_saved = False
            if move.cost <= entry.fork.costs[move.guess] and move.cost < UNBOUNDED:
                move.outline = None
                self._lower_cost(entry, move, move.cost)
            self._raise_guesses(entry, np.array([move.guess]), np.array([move.floor]))

    def _lower_cost(self, entry: Entry, move: Move, cost: int) -> None:
        fork = self.fork(entry)
        entry.check(cost, int(fork.floors[move.guess]))
        fork.costs[move.guess] = cost
        entry.cost = min(entry.cost, cost)
        move.lowest_score = min(move.lowest_score, entry.tariff.unpack(cost).score)
        move.is_saved = False

    def _raise_floor(self, entry: Entry, floor: int) -> None:
        entry.check(entry.cost, floor)
        entry.floor = max(entry.floor, floor)
        if entry.fork:
            np.maximum(entry.fork.floors, floor, out=entry.fork.floors)
            entry.fork.is_saved = False
        elif entry.floor == entry.cost:
            entry.tried = None

    def _raise_guesses(self, entry: Entry, guesses: Array, floors: Array) -> None:
        if fork := entry.fork:
            fork.floors[guesses] = np.maximum(fork.floors[guesses], floors)
            for guess in guesses[floors > fork.costs[guesses]]:
                entry.check(int(fork.costs[guess]), int(fork.floors[guess]))
            entry.floor = max(entry.floor, int(fork.floors.min()))
            fork.is_saved = False
        elif entry.floor < entry.cost and len(guesses):
            entry.tried = _merged(entry.tried, GuessFloors(entry.position.key, entry.tariff, guesses, floors))

    def _limit_groups(self, entry: Entry, counts: GroupCounts) -> None:
        """Each guess makes no more groups than that. So many groups catch no more than the heaviest few answers."""
        position, fork, guesses, groups = entry.position, entry.fork, counts.guesses, counts.groups
        if fork is None or not len(guesses):
            return
        own = np.zeros(len(fork.floors), np.int64)
        own[position.answers] = weights = weights_of(self.setting, position.answers)
        heaviest_few = np.cumsum(weights)
        catches = heaviest_few[np.minimum(groups, len(weights)) - 1]
        floors = guess_floor(entry.tariff.prices, heaviest_few[-1], position.turns, catches, own[guesses])  # type: ignore[arg-type]
        self._raise_guesses(
            entry, guesses, np.asarray(floors + counts.late * price(entry.tariff.prices, position.turns - 3))
        )
        if not position.opening and len(guesses) == np.count_nonzero(fork.floors < UNBOUNDED):
            self._raise_floor(entry, self._size_floor(position, entry.tariff, int(groups.max())))

    # Letting go

    def tidy(self, entry: Entry, wanted: int = 1, ceiling: int = UNBOUNDED, plans_kept: int = 1) -> None:
        """Drop the parts of each move that is proved, and all of one that cannot be among the `wanted` best."""
        if not (fork := entry.fork):
            return
        if entry.floor == entry.cost and entry not in self.starts.values():
            entry.plan, entry.fork = entry.best_plan(), None
            return
        cutoff = min(fork.cutoff(wanted), ceiling)
        for guess, move in list(fork.followed.items()):
            floor, cost = fork.floors[guess], fork.costs[guess]
            if cutoff <= floor and cutoff < cost:
                del fork.followed[guess], fork.moves[guess]
                fork.costs[guess] = UNBOUNDED
            elif floor == cost:
                if move.outline is None and np.count_nonzero(fork.costs < cost) < plans_kept:
                    move.plan = entry.plan_of(move)
                else:
                    move.outline = self.outline_of(entry, move)
                move.split, move.parts, move.is_saved = None, [], False
                del fork.followed[guess]

    def add_up_everything(self) -> None:
        """Moves that share a part fall behind when it changes, so do this before reading their trees."""
        for start in self.starts.values():
            for entry, move in start.followed_moves():
                self.add_up(entry, move)

    def outline_of(self, start: Entry, move: Move) -> Outline:
        if move.outline:
            return move.outline
        plan = start.plan_of(move)
        lengths = plans.depths(plan)[plan[:, FINDS] != 0]
        score = cost_of(self.setting, plan, self.tariff.score_only, self.turns)
        return Outline(score, int(np.count_nonzero(lengths > self.turns)), int(lengths.max()))


def _merged(old: GuessFloors | None, new: GuessFloors) -> GuessFloors:
    if old is None:
        return new
    guesses, places = np.unique(np.concatenate([old.guesses, new.guesses]), return_inverse=True)
    costs = np.zeros(len(guesses), np.int64)
    np.maximum.at(costs, places, np.concatenate([old.costs, new.costs]))
    return GuessFloors(new.key, new.tariff, guesses, costs)
