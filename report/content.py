"""What a report says."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest
from pathlib import Path

from ..db import Location, Strategy
from ..db.misses import require_strategy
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
        f"The tree is a strategy that says what to guess after any feedback. It opens with "
        f"{it.long_opening or it.opener}, and chooses from {it.guesses:,} words. Played once against each of the "
        f"{it.answers:,} answers, it takes {it.worst} guesses at worst and loses {it.lost:,}. Its score is "
        f"{it.score:,}, a mean of {it.mean:.4f} a game, where a lost game counts twice the limit of {it.max_guesses}."
    )
    if it.weights_id:
        text += " Scores and means count each answer by its weight."
    rival = "strategy with that opener" if it.fixed_opener else "strategy"
    if it.optimal:
        return [text, f"The tree is {it.standing}: no {rival} is better."]
    bound = f"A better {rival} may exist, but it cannot score under {it.lower_bound:,}, the proved lower bound."
    return [text, f"The tree is {it.standing}. {bound}"]


def _distribution(figures: Figures, limit: int) -> Section:
    rows = [
        [f"{length}{' (lost)' if length > limit else ''}", f"{games:,}"] for length, games in figures.histogram.items()
    ]
    plot = Plot("distribution", plots.distribution(figures, limit))
    text = "How many guesses the tree takes, over all answers."
    if figures.lost:
        text += f" Games of more than {limit} are lost, and shown in yellow: the tree plays them to the end even so."
    return Section("Distribution of guesses", [text], plot, [["guesses", "games"], *rows])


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
        text = "These trees are stored for the same word list. No better tree can score under a row's lower bound."
        yield Section("Score by length and mode", [text], Plot("lengths", plots.by_length(family)), [headings, *rows])
