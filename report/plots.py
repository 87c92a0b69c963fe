"""The report's plots. Series differ in pattern or marker as well as in colour."""

import io
from collections.abc import Mapping, Sequence
from itertools import cycle

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..db import Strategy
from ..games import Figures

_COLOURS = ("#1f6f43", "#4c8fc0", "#e0a526", "#b5485d", "#7a5fb0", "#777777")
_HATCHES = ("", "//", "..", "xx", "\\\\")
_WIDTH = 5.2  # inches; narrow, so that the text stays legible on a phone
_NO_DATES = {"svg": ["Date", "Creator", "Format", "Type"], "pdf": ["CreationDate"], "png": []}


def _axes(height: float, across: str, up: str = "") -> Axes:
    axes = Figure(figsize=(_WIDTH, height), layout="constrained").add_subplot(xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def image_of(figure: Figure, form: str) -> bytes:
    """An SVG starts at its tag, so that a page can hold it."""
    with matplotlib.rc_context({"svg.hashsalt": "guesstree", "svg.fonttype": "none"}):
        figure.savefig(file := io.BytesIO(), format=form, dpi=250, metadata=dict.fromkeys(_NO_DATES[form]))
    return file.getvalue()[file.getvalue().index(b"<svg") if form == "svg" else 0 :]


def distribution(figures: Figures, limit: int) -> Figure:
    axes = _axes(2.8, "guesses", "games")
    lengths = list(figures.histogram)
    bars = axes.bar(lengths, list(figures.histogram.values()), color=[_COLOURS[2 if n > limit else 0] for n in lengths])
    axes.bar_label(bars, fmt="{:,.0f}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return axes.figure.figure


def score_and_bound(strategy: Strategy) -> Figure:
    axes = _axes(1.5, "score")
    bars = axes.barh(["lower bound", "this tree"], [strategy.lower_bound, strategy.score], color=_COLOURS[1::-1])
    axes.bar_label(bars, fmt="{:,.0f}", padding=3)
    axes.margins(x=0.15)
    return axes.figure.figure


def agents(results: Mapping[str, Figures], limit: int) -> Figure:
    axes = _axes(3, "guesses", "% of games")
    longest = max(figures.worst for figures in results.values())
    lengths, width = range(1, longest + 1), 0.8 / len(results)
    for place, (name, colour, hatch) in enumerate(zip(results, cycle(_COLOURS), cycle(_HATCHES))):
        shares = [100 * results[name].histogram.get(length, 0) / results[name].answers for length in lengths]
        places = [length + (place - (len(results) - 1) / 2) * width for length in lengths]
        axes.bar(places, shares, width, color=colour, hatch=hatch)
    axes.set_xticks(lengths, [str(length) if length <= limit else "lost" for length in lengths])
    for label in axes.legend(axes.containers, [name[-24:] for name in results], frameon=False).get_texts():
        label.set_parse_math(False)  # a file's name is not a formula
    return axes.figure.figure


def by_length(family: Sequence[Strategy]) -> Figure:
    axes = _axes(3, "word length", "score a game")
    for mode, colour, marker in zip(sorted({each.mode for each in family}), _COLOURS, cycle("os^")):
        points = [(each.length, each.mean) for each in family if each.mode == mode]
        axes.plot(*zip(*points, strict=True), marker=marker, color=colour, label=mode)
    axes.set_xticks(sorted({each.length or 0 for each in family}))
    axes.legend(frameon=False)
    return axes.figure.figure
