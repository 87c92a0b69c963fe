"""The parts of a report."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.figure import Figure


class Plot(NamedTuple):
    name: str
    figure: Figure


class Section(NamedTuple):
    heading: str
    paragraphs: Sequence[str]
    plot: Plot | None = None
    table: Sequence[Sequence[str]] = ()  # its headings first
