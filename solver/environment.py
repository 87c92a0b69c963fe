"""A host for both games, and the agents that can play in it."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from .. import InputError, quoted, suggestion
from ..db import Location, stored_tree
from ..games import Figures, Game, Turn
from ..games.rules import require_known
from .player import History, Player

AGENTS = ("tree", "greedy", "random")
MOST_GAMES = 10_000_000


class Refused(InputError):
    """A guess that the host does not accept."""


@dataclass
class Match:
    """One game against a known secret."""

    game: Game
    secret: str
    history: History = ()
    used: int = field(default=0, init=False)  # turns, with any that earned no feedback

    @property
    def won(self) -> bool:
        return bool(self.history) and self.history[-1].guess == self.secret

    @property
    def over(self) -> bool:
        return self.won or self.used >= self.game.rules.max_guesses

    @property
    def length(self) -> int:
        """The guesses that a finished game took; one over the limit if it was lost."""
        return self.used + (not self.won)

    def play(self, guess: str) -> Turn:
        """Raises Refused for a word that is not allowed, which in some games costs a turn."""
        rules = self.game.rules
        if guess not in self.game.allowed:
            self.used += rules.variant.refusal_costs_a_turn
            cost = ", and costs a turn" if rules.variant.refusal_costs_a_turn else ""
            raise Refused(f"{quoted(guess)} is not in the dictionary{cost}.")
        if not rules.allows(guess, self.history):
            raise Refused(f"{guess} breaks {rules.mode} mode: it ignores an earlier hint.")
        self.used += 1
        self.history += (Turn(guess, rules.feedback(guess, self.secret)),)
        return self.history[-1]


def choose_secrets(
    game: Game,
    count: int | None = None,
    seed: int | None = None,
    repeats: bool = False,
    secret: str | None = None,
    by_weight: bool = False,
) -> list[str]:
    """Secrets for `count` games, or every answer once. Without repeats there are no more games than answers.

    Heavier answers come up more often with `repeats`, and sooner with `by_weight`.
    """
    if count is not None and not 1 <= count <= MOST_GAMES:
        raise InputError(f"The number of games must be from 1 to {MOST_GAMES:,}.")
    if secret is not None:
        if (word := game.word(secret)) not in game.allowed:
            raise InputError(f"The secret {word} is not an allowed word.{suggestion(word, game.answers)}")
        return [word] * (count or 1)
    if count is None:
        return list(game.answers)
    dice = random.Random(seed)
    if repeats:
        return dice.choices(game.answers, game.weights, k=count)
    if by_weight and game.weights:
        return sorted(game.answers, key=lambda word: dice.expovariate(game.weight_of(word)))[:count]
    return dice.sample(game.answers, min(count, len(game.answers)))


def play_games(
    game: Game, secrets: Iterable[str], agent: str = "tree", db: Location = None, seed: int | None = None
) -> Iterator[Match]:
    """Let an agent play against each secret, and yield the finished games."""
    guess = _agent(game, agent, db, seed)
    for secret in secrets:
        match = Match(game, secret)
        while not match.over:
            match.play(guess(match.history) or "")
        yield match


def figures_of(matches: Iterable[Match], game: Game, weighted: bool = True) -> Figures:
    """Each game counts by its secret's weight, unless the secrets were drawn by weight."""
    results = [(match.length, game.weight_of(match.secret) if weighted else 1) for match in matches]
    return Figures.of((length for length, _ in results), game.rules, [weight for _, weight in results])


def _agent(game: Game, name: str, db: Location, seed: int | None) -> Callable[[History], str | None]:
    if name == "tree":
        stored = stored_tree(game, db)
        return Player(game, stored.tree if stored else None).guess
    if name == "greedy":
        from .live import greedy_guess

        return Player(game, choose=greedy_guess).guess
    require_known(name, AGENTS)
    # A word that fits is legal in every mode. The seed differs from the one that chose the secrets.
    player = Player(replace(game, rules=replace(game.rules, mode="easy")))
    dice = random.Random(None if seed is None else f"agent {seed}")
    return lambda history: (not history and game.opener) or dice.choice(player.situation(history).answers)
