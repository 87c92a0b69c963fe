"""What a report says."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest
from pathlib import Path

from ..db import Location, Strategy, require_strategy
from ..games import Figures, Game
from ..solver import Match, choose_secrets, compare
from ..solver.hosting.guests import MOVE_SECONDS
from ..solver.hosting.ranking import ranked
from ..solver.hosting.submissions import AGENTS, Agent
from . import plots
from .agents import mistakes, standings
from .document import Report
from .family import family_of
from .sections import Plot, Section

_HARDEST_WORDS = 20


def make_report(
    game: Game,
    db: Location = None,
    games: int | None = 500,
    *,
    agents: Iterable[str | Path | Agent] = (),
    seed: int = 0,
    move_limit: float = MOVE_SECONDS,
    on_game: Callable[[str, Match], object] = lambda _agent, _match: None,
) -> Report:
    """About the game's stored strategy, and any agents in files or folders, which then come first.

    Those and the built-in agents play the same `games` secrets, or for None every answer.
    """
    strategy, tree = require_strategy(game, db)
    paths, secrets = tree.paths(), choose_secrets(game, games, seed)
    comparison = compare(
        game, secrets, [*agents, *AGENTS], db, seed=seed, move_limit=move_limit, unstudied=AGENTS, on_game=on_game
    )
    rows = ranked(comparison)
    agent_sections = [*standings(comparison, rows, strategy.max_guesses, seed), *mistakes(rows)]
    distribution = _distribution(Figures.of_paths(paths, game), strategy.max_guesses)
    if all(row.agent in AGENTS for row in rows):
        sections = [Section("", _summary(strategy)), distribution, *agent_sections]
    else:
        sections = [*agent_sections, Section("The tree", _summary(strategy)), distribution]
    sections += [_hardest(paths), *_family(family_of(game, strategy, db))]
    return Report(strategy.title, sections, comparison.faults)


def _summary(it: Strategy) -> list[str]:
    text = (
        f"The tree opens with {it.long_opening or it.opener} and finds {it.answers:,} answers, choosing from "
        f"{it.guesses:,} guesses. It scores {it.mean:.4f} a game, takes {it.worst} guesses at worst, and loses "
        f"{it.lost:,}. A lost game counts twice the limit."
    )
    if it.weights_id:
        text += " Scores and means count each answer by its weight."
    bound = f"Its score is {it.score:,}, and the proved lower bound is {it.lower_bound:,}. The tree is {it.standing}."
    return [text, bound]


def _distribution(figures: Figures, limit: int) -> Section:
    rows = [
        [f"{length}{' (lost)' if length > limit else ''}", f"{games:,}"] for length, games in figures.histogram.items()
    ]
    plot = Plot("distribution", plots.distribution(figures, limit))
    return Section("Distribution of guesses", [], plot, [["guesses", "games"], *rows])


def _hardest(paths: Sequence[Sequence[str]]) -> Section:
    shown = nsmallest(_HARDEST_WORDS, paths, key=lambda path: (-len(path), path[-1]))
    least, most = len(shown[-1]), len(shown[0])
    as_hard = sum(len(path) >= least for path in paths)
    share = f"{len(shown)} of the" if len(shown) < as_hard else "all"
    text = f"These are {share} {as_hard:,} answers that take {least} guesses{' or more' if most > least else ''}."
    rows = [[path[-1], str(len(path)), ", ".join(path)] for path in shown]
    return Section("Hardest words", [text], None, [["answer", "guesses", "game"], *rows])


def _family(family: Sequence[Strategy]) -> Iterator[Section]:
    if len(family) > 1:
        rows = [
            [
                str(it.length),
                it.mode,
                *map("{:,}".format, (it.answers, it.score, it.lower_bound)),
                f"{it.mean:.4f}",
                f"{it.lost:,}",
            ]
            for it in family
        ]
        headings = ["length", "mode", "answers", "score", "lower bound", "mean", "lost"]
        yield Section("Score by length and mode", [], Plot("lengths", plots.by_length(family)), [headings, *rows])
