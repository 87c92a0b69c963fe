"""The report's plots. Series differ in label or marker as well as in colour."""

import io
import textwrap
import warnings
from collections.abc import Mapping, Sequence
from itertools import accumulate

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..db import Strategy
from ..games import Figures
from ..solver.hosting.comparing import Scorecard

_GREEN, _BLUE, _YELLOW, _GREY = "#1f6f43", "#4c8fc0", "#e0a526", "#777777"
_WIDTH = 5.2  # inches; narrow, so that the text stays legible on a phone
_NAME_WIDTH = 24  # characters on a line, which leaves over half of the width to the bars
_NAME_LINES = 3
_LINE_HEIGHT = 0.12  # inches
_MOST_LABELLED_BARS = 9  # with more, counts in the thousands run into each other
_SHARE_A_CHARACTER = 3  # the % of games whose bar has room for one
_NO_DATES = {"svg": ["Date", "Creator", "Format", "Type"], "pdf": ["CreationDate"], "png": []}


def _axes(height: float, across: str, up: str = "") -> Axes:
    axes = Figure(figsize=(_WIDTH, height), layout="constrained").add_subplot(xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def image_of(figure: Figure, form: str) -> bytes:
    """An SVG starts at its tag, so that a page can hold it."""
    with matplotlib.rc_context({"svg.hashsalt": "guesstree", "svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a browser has its own fonts, and the PDF has a note
        figure.savefig(file := io.BytesIO(), format=form, dpi=250, metadata=dict.fromkeys(_NO_DATES[form]))
    return file.getvalue()[file.getvalue().index(b"<svg") if form == "svg" else 0 :]


def distribution(figures: Figures, limit: int) -> Figure:
    axes = _axes(2.8, "guesses", "games")
    lengths = list(figures.histogram)
    bars = axes.bar(
        lengths, list(figures.histogram.values()), color=[_YELLOW if n > limit else _GREEN for n in lengths]
    )
    if max(lengths) - min(lengths) < _MOST_LABELLED_BARS:
        axes.bar_label(bars, fmt="{:,.0f}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return axes.figure.figure


def _row_for_each(cards: Mapping[str, Scorecard], across: str) -> Axes:
    """The first is at the top. Each row is at a tick, and as tall as its name needs."""
    labels = [_wrapped(name) for name in cards]
    heights = [len(label.splitlines()) + 1 for label in labels]  # in lines, with one between the rows
    middles = [end - height / 2 for end, height in zip(accumulate(heights), heights, strict=True)]
    axes = _axes(0.7 + _LINE_HEIGHT * sum(heights), across)
    axes.set_yticks(middles, labels, fontsize=8, parse_math=False)  # a file's name is not a formula
    axes.set_ylim(sum(heights), 0)
    return axes


def _wrapped(name: str) -> str:
    """A name that is too long keeps both ends, since either may be what tells it from the others."""
    lines = textwrap.wrap(name, _NAME_WIDTH)
    if len(lines) > _NAME_LINES:
        lines = [*lines[: _NAME_LINES - 1], f"…{name[1 - _NAME_WIDTH :]}"]
    return "\n".join(lines)


def means(cards: Mapping[str, Scorecard], reference: Scorecard) -> Figure:
    axes = _row_for_each(cards, "mean score a game")
    scores = [card.score for card in cards.values()]
    margins = [score.margin or 0 for score in scores]
    axes.axvline(reference.score.mean, color=_GREY, linestyle="--", linewidth=1)
    axes.errorbar([score.mean for score in scores], axes.get_yticks(), xerr=margins, fmt="o", color=_GREEN, ms=4)
    axes.grid(axis="y", color="#eeeeee")
    return axes.figure.figure


def game_lengths(cards: Mapping[str, Scorecard], limit: int, longest_win: int) -> Figure:
    axes = _row_for_each(cards, "% of games, by guesses taken")
    for place, card in zip(axes.get_yticks(), cards.values(), strict=True):
        start = 0.0
        for length, games in card.figures.histogram.items():
            share = 100 * games / card.figures.answers
            is_lost = length > limit
            colour = _YELLOW if is_lost else matplotlib.colormaps["Greens"](0.1 + 0.5 * length / longest_win)
            bar = axes.barh(place, share, height=1.6, left=start, color=colour, edgecolor="white", linewidth=0.6)
            label = "lost" if is_lost else str(length)
            if share >= _SHARE_A_CHARACTER * len(label):
                axes.bar_label(bar, [label], label_type="center", fontsize=8)
            start += share
    axes.set_xlim(0, 100)
    return axes.figure.figure


def by_length(family: Sequence[Strategy]) -> Figure:
    axes = _axes(3, "word length", "score a game")
    for mode, colour, marker in zip(
        sorted({each.mode for each in family}), (_GREEN, _BLUE, _YELLOW), "os^", strict=False
    ):
        points = [(each.length, each.mean) for each in family if each.mode == mode]
        axes.plot(*zip(*points, strict=True), marker=marker, color=colour, label=mode)
    axes.set_xticks(sorted({each.length or 0 for each in family}))
    axes.legend(frameon=False)
    return axes.figure.figure
