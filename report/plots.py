"""The report's plots, as SVG text. Series differ in pattern or marker as well as in colour."""

import io
from collections.abc import Mapping, Sequence
from itertools import cycle

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..db import Strategy
from ..games import Figures

_COLOURS = ("#1f6f43", "#4c8fc0", "#e0a526")


def _axes(height: float, across: str, up: str = "") -> Axes:
    axes = Figure(figsize=(7, height), layout="constrained").add_subplot(xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _svg(axes: Axes) -> str:
    text = io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": "guesstree", "svg.fonttype": "none"}):
        axes.figure.figure.savefig(text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return text.getvalue()[text.getvalue().index("<svg") :]


def distribution(figures: Figures, limit: int) -> str:
    axes = _axes(2.8, "guesses", "games")
    lengths = list(figures.histogram)
    bars = axes.bar(lengths, list(figures.histogram.values()), color=[_COLOURS[2 * (n > limit)] for n in lengths])
    axes.bar_label(bars, fmt="{:,.0f}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _svg(axes)


def score_and_bound(strategy: Strategy) -> str:
    axes = _axes(1.5, "score")
    bars = axes.barh(["lower bound", "this tree"], [strategy.lower_bound, strategy.score], color=_COLOURS[1::-1])
    axes.bar_label(bars, fmt="{:,.0f}", padding=3)
    axes.margins(x=0.1)
    return _svg(axes)


def agents(results: Mapping[str, Figures], limit: int) -> str:
    axes = _axes(3, "guesses", "% of games")
    longest = max(figures.worst for figures in results.values())
    lengths, width = range(1, longest + 1), 0.8 / len(results)
    for place, ((name, figures), colour, hatch) in enumerate(
        zip(results.items(), _COLOURS, ("", "//", ".."), strict=True)
    ):
        shares = [100 * figures.histogram.get(length, 0) / figures.answers for length in lengths]
        axes.bar([n + (place - 1) * width for n in lengths], shares, width, label=name, color=colour, hatch=hatch)
    axes.set_xticks(lengths, [str(length) if length <= limit else "lost" for length in lengths])
    axes.legend(frameon=False)
    return _svg(axes)


def by_length(family: Sequence[Strategy]) -> str:
    axes = _axes(3, "word length", "score a game")
    for mode, colour, marker in zip(sorted({each.mode for each in family}), _COLOURS, cycle("os^")):
        points = [(each.length, each.mean) for each in family if each.mode == mode]
        axes.plot(*zip(*points, strict=True), marker=marker, color=colour, label=mode)
    axes.set_xticks(sorted({each.length or 0 for each in family}))
    axes.legend(frameon=False)
    return _svg(axes)
