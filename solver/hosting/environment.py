"""A host for both games, and the agents that can play in it."""

import random
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ... import InputError, suggestion
from ...db import Location, stored_tree
from ...games import Figures, Game, Node, replay
from ..player import History, Player
from ..situations import Situation
from .courses import COURSES, cosc343_secrets, engine_folder
from .guests import MOVE_SECONDS, guest
from .match import Match
from .submissions import Agent, one_agent

MOST_GAMES = 10_000_000


def choose_secrets(
    game: Game,
    count: int | None = None,
    seed: int | None = None,
    repeats: bool = False,
    secret: str | None = None,
    by_weight: bool = False,
) -> list[str]:
    """Secrets for `count` games, or every answer once. Without repeats there are no more games than answers.

    Heavier answers come up more often with `repeats`, and sooner with `by_weight`. In a game that was loaded with
    `cosc343`, a seed gives that engine's secrets, among which a word that its file lists twice counts twice.
    """
    if count is not None and not 1 <= count <= MOST_GAMES:
        raise InputError(f"The number of games must be from 1 to {MOST_GAMES:,}.")
    if secret is not None:
        if (word := game.word(secret)) not in game.allowed:
            raise InputError(f"The secret {word} is not an allowed word.{suggestion(word, game.answers)}")
        return [word] * (count or 1)
    if count is None:
        return list(game.answers)
    if seed is not None and (secrets := cosc343_secrets(game, count, seed, repeats)):
        return secrets
    dice = random.Random(seed)
    if repeats:
        return dice.choices(game.answers, game.weights, k=count)
    if by_weight and game.weights:
        return sorted(game.answers, key=lambda word: dice.expovariate(game.weight_of(word)))[:count]
    return dice.sample(game.answers, min(count, len(game.answers)))


def play_games(
    game: Game,
    secrets: Iterable[str],
    agent: str | Path | Agent = "tree",
    db: Location = None,
    seed: int | None = None,
    move_limit: float = MOVE_SECONDS,
) -> Iterator[Match]:
    """Let an agent play against each secret, and yield the finished games.

    A file's agent is called as its course's engine calls it. Raises AgentFault if it fails, or outlasts `move_limit`.
    """
    agent = one_agent(agent)
    if not agent.is_built_in:
        yield from _host(game, secrets, agent, seed, move_limit)
        return
    guess = _agent(game, agent.name, db, seed)
    for secret in secrets:
        match = Match(game, secret)
        while not match.over:
            began, word = time.perf_counter(), guess(match.history)
            match.seconds += time.perf_counter() - began
            match.play(word or "")
        yield match


def _agent_seed(seed: int | None) -> int | None:
    """With the seed that chose the secrets, an agent's random words would be the secrets."""
    return None if seed is None else random.Random(f"agent {seed}").getrandbits(32)


def _host(game: Game, secrets: Iterable[str], agent: Agent, seed: int | None, move_limit: float) -> Iterator[Match]:
    from .engines import ENGINES

    if not move_limit > 0:
        raise InputError("The move limit must be a number of seconds over 0, or inf.")
    imports = [folder for folder in (agent.found_in, engine_folder(game), Path.cwd()) if folder]
    with guest(agent.name, COURSES[game.rules.game].class_name, imports, move_limit, _agent_seed(seed)) as visitor:
        engine = ENGINES[game.rules.game](game, visitor)
        for secret in secrets:
            visitor.seconds = 0.0
            match = engine.play(secret)
            match.seconds = visitor.seconds
            yield match


def figures_of(matches: Iterable[Match], game: Game, weighted: bool = True) -> Figures:
    """Each game counts by its secret's weight, unless the secrets were drawn by weight."""
    results = [(match.length, game.weight_of(match.secret) if weighted else 1) for match in matches]
    return Figures.of((length for length, _ in results), game.rules, [weight for _, weight in results])


def _tree_for(game: Game, db: Location) -> Node | None:
    """Its own; or, where a tree for another game could play this one, a tree that is no worse."""
    if stored := stored_tree(game, db):
        return stored.tree
    start = Situation.opening(game).with_stored_trees(game, (), db)
    if not start.trees:
        return None

    from ..live import quick_tree

    return replay(quick_tree(start, game.opening), game)[0]


def _agent(game: Game, name: str, db: Location, seed: int | None) -> Callable[[History], str | None]:
    if name == "tree":
        return Player(game, _tree_for(game, db)).guess
    if name == "greedy":
        from ..live import greedy_guess

        return Player(game, choose=greedy_guess).guess
    # A word that fits is legal in every mode.
    player = Player(replace(game, rules=replace(game.rules, mode="easy")))
    dice = random.Random(_agent_seed(seed))
    return lambda history: next(iter(game.fixed_after(history)), None) or dice.choice(player.situation(history).answers)
