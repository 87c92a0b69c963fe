"""The report's sections about agents."""

import math
from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure

from ..solver import Comparison
from ..solver.hosting.ranking import Row
from ..solver.hosting.tables import failure_rows, legend, mistake_rows, mistakes_legend, score_rows
from . import plots
from .sections import Plot, Section

_AGENTS_A_PLOT = 16  # what fits on a page, if every name takes all of its lines
_COLUMNS = (
    "A game scores the guesses that it took, or twice the limit if it was lost, so lower is better. "
    "“Score” is the total for all games, and “mean” is for one. “Over tree” is an agent's mean less the tree's."
)
_BUILT_IN = (
    "Three agents are built in, as yardsticks: “tree” follows the best strategy that is stored for this game, "
    "“greedy” looks one guess ahead, and “random” plays any word that fits the feedback so far."
)
_MISTAKES = (
    "Each row is a move that could have been better. “After” has the guesses before it, each with its feedback, and "
    "“left” counts the answers that still fitted. Beside the word that was played is the best one. “Extra guesses” "
    "and “extra risk” are what the move adds to a game's expected length and to the chance of losing it, if play is "
    "perfect from then on. “Games” is how often the agent made the move."
)
_FAILURES = "Each of these stopped at its first fault. Its mean covers only the games before that, so it has no rank."


def standings(comparison: Comparison, rows: Sequence[Row], limit: int, seed: int) -> Iterator[Section]:
    text = [_COLUMNS, _BUILT_IN, " ".join([f"The seed is {seed}.", *legend(comparison)])]
    yield Section("Agents, best first", text, None, score_rows(rows))
    if comparison.failures:
        yield Section("Agents that failed", [_FAILURES], None, failure_rows(rows))

    cards = [(f"{row.rank}. {row.name}" if row.rank else row.name, row.card) for row in rows if row.card]
    count = math.ceil(len(cards) / _AGENTS_A_PLOT)
    size = math.ceil(len(cards) / count)
    parts = [dict(cards[start : start + size]) for start in range(0, len(cards), size)]
    longest_win = min(limit, max(card.figures.worst for _, card in cards))
    text = ["Each dot is a mean, with its 95% confidence interval. The dashed line is the tree's mean."]
    yield from _series("Mean scores", text, "means", [plots.means(part, comparison.reference) for part in parts])
    text = ["Each bar is one agent's games. The part marked 4 was won in four guesses, and the yellow part was lost."]
    yield from _series(
        "Guesses taken", text, "agents", [plots.game_lengths(part, limit, longest_win) for part in parts]
    )


def _series(heading: str, text: Sequence[str], name: str, figures: Sequence[Figure]) -> Iterator[Section]:
    yield Section(heading, text, Plot(name, figures[0]))
    for number, figure in enumerate(figures[1:], 2):
        yield Section(f"{heading}, part {number}", [], Plot(f"{name}-{number}", figure))


def mistakes(rows: Sequence[Row]) -> Iterator[Section]:
    text = [_MISTAKES, *mistakes_legend([row.card for row in rows if row.card])]
    for row in rows:
        if row.card and row.card.mistakes:
            yield Section(f"Where {row.name} loses most", text, None, mistake_rows(row.card))
            text = []
