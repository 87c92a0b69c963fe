"""The report's sections about agents."""

import math
from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure

from ..solver import Comparison
from ..solver.hosting.ranking import Row
from ..solver.hosting.tables import failure_rows, legend, mistake_rows, score_rows
from . import plots
from .sections import Plot, Section

_AGENTS_A_PLOT = 16  # what fits on a page, if every name takes all of its lines
_COLUMNS = (
    "A score counts guesses, and a lost game counts twice the limit, so lower is better. "
    "Over tree is how much more than the tree an agent scores in a game."
)
_BUILT_IN = (
    "Three agents are built in: tree follows the stored strategy, greedy looks one guess ahead, "
    "and random plays any word that fits."
)
_MISTAKES = (
    "Each row is a move: the turns before it with their feedback, the answers that were left, the word "
    "played and the best one. Then come what it adds to a game's guesses and to the risk of losing, and how many "
    "games had that move."
)


def standings(comparison: Comparison, rows: Sequence[Row], limit: int, seed: int) -> Iterator[Section]:
    text = [f"{_COLUMNS} {_BUILT_IN}", " ".join([f"The seed is {seed}.", *legend(comparison)])]
    yield Section("Agents, best first", text, None, score_rows(rows))
    if comparison.failures:
        yield Section("Agents that failed", [], None, failure_rows(rows))

    cards = [(f"{row.rank}. {row.name}" if row.rank else row.name, row.card) for row in rows if row.card]
    count = math.ceil(len(cards) / _AGENTS_A_PLOT)
    size = math.ceil(len(cards) / count)
    parts = [dict(cards[start : start + size]) for start in range(0, len(cards), size)]
    longest_win = min(limit, max(card.figures.worst for _, card in cards))
    text = ["A line through a dot is its 95% confidence interval, and the dashed line is the tree's mean."]
    yield from _series("Mean scores", text, "means", [plots.means(part, comparison.reference) for part in parts])
    text = ["The number in a bar is the guesses that those games took. Yellow games were lost."]
    yield from _series(
        "Guesses taken", text, "agents", [plots.game_lengths(part, limit, longest_win) for part in parts]
    )


def _series(heading: str, text: Sequence[str], name: str, figures: Sequence[Figure]) -> Iterator[Section]:
    yield Section(heading, text, Plot(name, figures[0]))
    for number, figure in enumerate(figures[1:], 2):
        yield Section(f"{heading}, part {number}", [], Plot(f"{name}-{number}", figure))


def mistakes(rows: Sequence[Row]) -> Iterator[Section]:
    text = [_MISTAKES]
    for row in rows:
        if row.card and row.card.mistakes:
            yield Section(f"Where {row.name} loses most", text, None, mistake_rows(row.card))
            text = []
