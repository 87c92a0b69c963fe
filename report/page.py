"""Gathering a strategy's figures into the report."""

from heapq import nsmallest
from pathlib import Path
from typing import NamedTuple

import jinja2

from ..db import Location, Strategy, databases, list_strategies, require_strategy
from ..games import Figures, Game
from ..solver import choose_secrets, play_games
from ..solver.environment import AGENTS, figures_of
from . import plots

_SEED = 0
_HARDEST_WORDS = 20


class Report(NamedTuple):
    html: str
    plots: dict[str, str]  # SVG by name; the page holds them too


def make_report(game: Game, db: Location = None, games: int = 500) -> Report:
    """About the game's stored strategy. Each agent plays the same `games` secrets."""
    strategy, tree = require_strategy(game, db)
    paths, limit = tree.paths(), game.rules.max_guesses
    figures = Figures.of_paths(paths, game)
    secrets = choose_secrets(game, games, _SEED)
    results = {agent: figures_of(play_games(game, secrets, agent, db, _SEED), game) for agent in AGENTS}
    family = _family(strategy, db)
    drawn = {
        "distribution": plots.distribution(figures, limit),
        "bound": plots.score_and_bound(strategy),
        "agents": plots.agents(results, limit),
    }
    if len(family) > 1:
        drawn["lengths"] = plots.by_length(family)

    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
    templates.filters["n"] = "{:,}".format
    hardest = nsmallest(_HARDEST_WORDS, paths, key=lambda path: (-len(path), path[-1]))
    html = templates.get_template("page.html").render(
        strategy=strategy, figures=figures, results=results, hardest=hardest, family=family, plots=drawn
    )
    return Report(html, drawn)


def _family(strategy: Strategy, db: Location) -> list[Strategy]:
    """The strategies that differ from this one only in length or mode, one for each."""

    def traits(each: Strategy) -> tuple[object, ...]:
        return each.game, each.name, each.max_guesses, each.objective, each.fixed_opener and each.opener

    stored = [
        each for path in reversed(databases(db)) for each in list_strategies(path) if traits(each) == traits(strategy)
    ]
    family = {(each.length or 0, each.mode): each for each in [*stored, strategy]}
    return [family[place] for place in sorted(family)]
