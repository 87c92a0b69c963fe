"""A strategy as a tree, and the replay that every tree must pass."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from .. import InputError, quoted
from ..ledger import Claim, Mass
from .game import Game
from .rules import Rules
from .variant import Feedback, Turn

Path: TypeAlias = Sequence[str]  # the guesses of one game, the answer last
FeedbackRule: TypeAlias = Callable[[str, str], Feedback]


@dataclass(slots=True, eq=False)
class Node:
    guess: str
    answers: int = 0  # still possible before this guess
    cost: int = 0  # guesses from here on, this one included, times the weight of each of those answers
    lost: int = 0  # of those answers, the ones that it finds too late
    late: int = 0  # of the cost, the part past the limit
    weight: int = 0  # of those answers; without weights each is 1
    lost_weight: int = 0
    heaviest: int = 0  # of those answers; 0 if it is not known
    claim: Claim = field(init=False, repr=False)  # once `proofs.attach_claims` has seen it
    children: dict[Feedback, "Node"] = field(default_factory=dict, repr=False)

    @property
    def may_win(self) -> bool:
        """Whether the guess is one of the answers."""
        return self.answers > sum(child.answers for child in self.children.values())

    @property
    def expected(self) -> float:
        """Guesses from here on, for one game."""
        return self.cost / self.weight

    @property
    def mass(self) -> Mass:
        return Mass(self.answers, self.weight, self.heaviest) if self.heaviest else Mass.of(self.answers, self.weight)

    @classmethod
    def atop(cls, paths: Sequence[Path], turns: int, weight_of: Callable[[str], int]) -> "Node":
        """The first node of a tree, without its children, with `turns` left before the limit."""
        node = cls(paths[0][0])
        for path in paths:
            node.count(len(path), turns, weight_of(path[-1]))
        return node

    def count(self, guesses: int, turns: int, weight: int) -> None:
        """Add an answer that takes that many guesses from here on, with `turns` left before the limit."""
        self.answers += 1
        self.weight += weight
        self.cost += guesses * weight
        if weight > self.heaviest:
            self.heaviest = weight
        if guesses > turns:
            self.lost += 1
            self.lost_weight += weight
            self.late += (guesses - max(turns, 0)) * weight

    def game_lengths(self) -> Iterator[int]:
        """The guesses from here on that each answer takes."""
        left = [sum(node.answers for node in level) for level in self.levels()]
        for length, (before, after) in enumerate(pairwise([*left, 0]), 1):
            yield from [length] * (before - after)

    def levels(self) -> Iterator[list["Node"]]:
        """This node, then its children, then theirs."""
        level = [self]
        while level:
            yield level
            level = [child for node in level for child in node.children.values()]

    def follow(self, history: Iterable[Turn]) -> "Node | None":
        """The node that those turns lead to, if they are in the tree."""
        node = self
        for guess, feedback in history:
            if guess != node.guess or feedback not in node.children:
                return None
            node = node.children[feedback]
        return node

    def walk(self) -> Iterator[tuple[tuple[Turn, ...], "Node"]]:
        """Every node with the turns that lead to it, parents first and in order of feedback."""
        stack: list[tuple[tuple[Turn, ...], Node]] = [((), self)]
        while stack:
            history, node = stack.pop()
            yield history, node
            for feedback in sorted(node.children, reverse=True):
                stack.append(((*history, Turn(node.guess, feedback)), node.children[feedback]))

    def paths(self) -> list[Path]:
        return [[*(turn.guess for turn in history), node.guess] for history, node in self.walk() if node.may_win]


class Figures(NamedTuple):
    answers: int
    score: int
    lost: int
    worst: int
    histogram: dict[int, int]  # games by the guesses that they take
    weight: int
    lost_weight: int

    @classmethod
    def of(cls, game_lengths: Iterable[int], rules: Rules, weights: Iterable[int] | None = None) -> "Figures":
        lengths = list(game_lengths)
        histogram = dict(sorted(Counter(lengths).items()))
        weighed = histogram.items() if weights is None else list(zip(lengths, weights, strict=True))
        score = sum(rules.score(guesses) * weight for guesses, weight in weighed)
        lost, lost_weight = (
            sum(amount for guesses, amount in pairs if guesses > rules.max_guesses)
            for pairs in (histogram.items(), weighed)
        )
        return cls(len(lengths), score, lost, max(histogram), histogram, sum(each for _, each in weighed), lost_weight)

    @classmethod
    def of_paths(cls, paths: Sequence[Path], game: Game) -> "Figures":
        return cls.of(map(len, paths), game.rules, game.weights and (game.weight_of(path[-1]) for path in paths))

    @property
    def mean(self) -> float:
        return self.score / self.weight


class FaultyPath(InputError):
    """`index` counts the paths before the faulty one."""

    def __init__(self, index: int, fault: str) -> None:
        super().__init__(fault)
        self.index = index


def replay(paths: Sequence[Path], game: Game, feedback: FeedbackRule | None = None) -> tuple[Node, Figures]:
    """Play each path by the plain rules, or with a quicker way to their feedback, and return the tree that they form.

    Raises InputError unless they are one legal strategy that finds every answer once.
    """
    if not paths:
        raise InputError("it has no games in it")
    root, answers = Node(game.opener or paths[0][0]), set(game.answers)
    unfound = answers.copy()
    for index, path in enumerate(paths):
        secret = path[-1]
        if secret not in unfound:
            fault = "is found a second time" if secret in answers else "is not one of the answers"
            raise FaultyPath(index, f"{quoted(secret)} {fault}")
        unfound.remove(secret)
        if fault := _graft(root, path, game, feedback or game.rules.feedback):
            raise FaultyPath(index, fault)
    if unfound:
        raise InputError(f"it never finds {min(unfound)} (answers missing: {len(unfound):,})")
    return root, Figures.of_paths(paths, game)


def _graft(node: Node, path: Path, game: Game, rule: FeedbackRule) -> str:
    """Add one game to the tree, and return what is wrong with it, if anything."""
    secret, limit, weight = path[-1], game.rules.max_guesses, game.weight_of(path[-1])
    history: list[Turn] = []
    for turn, guess in enumerate(path):
        if guess != node.guess:
            after = f"after {' '.join(history[-1])}" if history else "as the opener"
            return f"{quoted(guess)} is played {after}, where the tree plays {node.guess}"
        if not node.answers:
            if guess not in game.allowed:
                return f"{quoted(guess)} is not an allowed guess"
            if game.follow_ups and game.opening[turn : turn + 1] not in ((), (guess,)):
                return f"{guess} is played where the opening has {game.opening[turn]}"
            if not game.rules.allows(guess, history):
                return f"{guess} breaks {game.rules.mode} mode on the way to {secret}"
        node.count(len(path) - turn, limit - turn, weight)
        if turn + 1 < len(path):
            if guess == secret:
                return f"the game goes on after finding {secret}"
            feedback = rule(guess, secret)
            history.append(Turn(guess, feedback))
            if feedback not in node.children:
                node.children[feedback] = Node(path[turn + 1])
            node = node.children[feedback]
    return ""


def count_losses(root: Node, limit: int) -> bool:
    """For a tree without weights: fill in each node's other figures, and tell whether its answers and cost add up."""
    nodes = [(root, 0)]
    for node, played in nodes:
        nodes += ((child, played + 1) for child in node.children.values())
    for node, played in reversed(nodes):
        below, is_late = node.children.values(), played >= limit
        found = node.answers - sum(child.answers for child in below)
        if found not in (0, 1) or not node.answers or node.cost != node.answers + sum(child.cost for child in below):
            return False
        node.lost = found * is_late + sum(child.lost for child in below)
        node.weight, node.lost_weight = node.answers, node.lost
        node.late = node.answers * is_late + sum(child.late for child in below)
    return True
