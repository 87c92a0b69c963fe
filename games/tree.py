"""A strategy as a tree, and the replay that every tree must pass."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from .. import InputError, quoted
from ..ledger import Claim
from .game import Game
from .rules import Rules
from .variant import Feedback, Turn

Path: TypeAlias = Sequence[str]  # the guesses of one game, the answer last
FeedbackRule: TypeAlias = Callable[[str, str], Feedback]


@dataclass(slots=True, eq=False)
class Node:
    guess: str
    answers: int = 0  # still possible before this guess
    cost: int = 0  # guesses from here on, this one included, summed over those answers
    lost: int = 0  # of those answers, the ones that it finds too late
    late: int = 0  # of those guesses, the ones past the limit
    claim: Claim = field(init=False, repr=False)  # once `proofs.attach_claims` has seen it
    children: dict[Feedback, "Node"] = field(default_factory=dict, repr=False)

    @property
    def may_win(self) -> bool:
        """Whether the guess is one of the answers."""
        return self.answers > sum(child.answers for child in self.children.values())

    @property
    def expected(self) -> float:
        """Guesses from here on, for one game."""
        return self.cost / self.answers

    def game_lengths(self) -> Iterator[int]:
        """The guesses from here on that each answer takes."""
        level, length = [self], 1
        while level:
            below = [child for node in level for child in node.children.values()]
            yield from [length] * (sum(node.answers for node in level) - sum(node.answers for node in below))
            level, length = below, length + 1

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

    @classmethod
    def of(cls, game_lengths: Iterable[int], rules: Rules) -> "Figures":
        histogram = dict(sorted(Counter(game_lengths).items()))
        score = sum(rules.score(guesses) * games for guesses, games in histogram.items())
        lost = sum(games for guesses, games in histogram.items() if guesses > rules.max_guesses)
        return cls(sum(histogram.values()), score, lost, max(histogram), histogram)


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
    return root, Figures.of(map(len, paths), game.rules)


def _graft(node: Node, path: Path, game: Game, rule: FeedbackRule) -> str:
    """Add one game to the tree, and return what is wrong with it, if anything."""
    secret, late = path[-1], len(path) - game.rules.max_guesses
    history: list[Turn] = []
    for turn, guess in enumerate(path):
        if guess != node.guess:
            after = f"after {' '.join(history[-1])}" if history else "as the opener"
            return f"{quoted(guess)} is played {after}, where the tree plays {node.guess}"
        if not node.answers:
            if guess not in game.allowed:
                return f"{quoted(guess)} is not an allowed guess"
            if not game.rules.allows(guess, history):
                return f"{guess} breaks {game.rules.mode} mode on the way to {secret}"
        node.answers += 1
        node.cost += len(path) - turn
        if late > 0:
            node.lost += 1
            node.late += min(late, len(path) - turn)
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
    """Fill in each node's `lost` and `late`, and tell whether its answers and cost agree with its children's."""
    nodes = [(root, 0)]
    for node, played in nodes:
        nodes += ((child, played + 1) for child in node.children.values())
    for node, played in reversed(nodes):
        below, is_late = node.children.values(), played >= limit
        found = node.answers - sum(child.answers for child in below)
        if found not in (0, 1) or not node.answers or node.cost != node.answers + sum(child.cost for child in below):
            return False
        node.lost = found * is_late + sum(child.lost for child in below)
        node.late = node.answers * is_late + sum(child.late for child in below)
    return True
