"""What a report says."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest
from pathlib import Path

from ..db import Location, Strategy, require_strategy
from ..games import Figures, Game
from ..solver import Comparison, Match, choose_secrets, compare
from ..solver.hosting.environment import AGENTS
from ..solver.hosting.guests import MOVE_SECONDS
from ..solver.hosting.tables import legend, mistake_rows, score_rows
from . import plots
from .document import Report
from .family import family_of
from .sections import Plot, Section

_HARDEST_WORDS = 20


def make_report(
    game: Game,
    db: Location = None,
    games: int = 500,
    *,
    agents: Iterable[str | Path] = (),
    seed: int = 0,
    move_limit: float = MOVE_SECONDS,
    on_game: Callable[[str, Match], object] = lambda _agent, _match: None,
) -> Report:
    """About the game's stored strategy. The built-in agents, and those in any files, play the same `games` secrets."""
    strategy, tree = require_strategy(game, db)
    paths, secrets = tree.paths(), choose_secrets(game, games, seed)
    comparison = compare(
        game, secrets, [*agents, *AGENTS], db, seed=seed, move_limit=move_limit, unstudied=AGENTS, on_game=on_game
    )
    sections = [
        _summary(strategy),
        _distribution(Figures.of_paths(paths, game), strategy.max_guesses),
        _bound(strategy),
        *_agents(comparison, strategy.max_guesses, seed),
        _hardest(paths),
        *_family(family_of(game, strategy, db)),
    ]
    return Report(strategy.title, sections, comparison.faults)


def _summary(it: Strategy) -> Section:
    text = (
        f"The tree opens with {it.long_opening or it.opener} and finds {it.answers:,} answers, choosing from "
        f"{it.guesses:,} guesses. It scores {it.mean:.4f} a game, takes {it.worst} guesses at worst, and loses "
        f"{it.lost:,}. A lost game counts twice the limit."
    )
    return Section("", [text + (" Scores and means count each answer by its weight." if it.weights_id else "")])


def _distribution(figures: Figures, limit: int) -> Section:
    rows = [
        [f"{length}{' (lost)' if length > limit else ''}", f"{games:,}"] for length, games in figures.histogram.items()
    ]
    plot = Plot("distribution", plots.distribution(figures, limit))
    return Section("Distribution of guesses", [], plot, [["guesses", "games"], *rows])


def _bound(it: Strategy) -> Section:
    text = f"The score is {it.score:,}, and the proved lower bound is {it.lower_bound:,}. The tree is {it.standing}."
    return Section("Score against its bound", [text], Plot("bound", plots.score_and_bound(it)))


def _agents(comparison: Comparison, limit: int, seed: int) -> Iterator[Section]:
    others = f"The seed is {seed}. The agent greedy looks one guess ahead, and random plays any word that fits."
    text = [" ".join([*legend(comparison), others]), *map(str, comparison.faults)]
    results = {card.agent: card.figures for card in (comparison.reference, *comparison.cards)}
    plot = Plot("agents", plots.agents(results, limit))
    yield Section("Against other agents", text, plot, score_rows(comparison))
    for card in comparison.cards:
        if card.mistakes:
            yield Section(f"Where {card.agent} loses most", [], None, mistake_rows(card))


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
