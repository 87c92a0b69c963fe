"""Agents in order, each under a name that is short and its own."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ... import printable
from ...games import Figures
from .comparing import Comparison, Scorecard
from .submissions import AGENT_FILES, AGENTS


class Row(NamedTuple):
    agent: str
    name: str  # for people to read
    figures: Figures | None  # of the games that it finished, if there are any
    rank: int | None = None  # among the files that finished; the built-in agents are only yardsticks
    card: Scorecard | None = None
    cause: str | None = None  # of its failure

    @property
    def games(self) -> int:
        return self.figures.answers if self.figures else 0


def ranked(comparison: Comparison, with_reference: bool = True) -> list[Row]:
    """The lowest score first, and failures last. Equal scores share a rank."""
    cards = comparison.cards
    if with_reference:
        cards = [comparison.reference, *(card for card in cards if card is not comparison.reference)]
    names = short_names([each.agent for each in cards] + [each.agent for each in comparison.failures])
    scores = sorted(card.figures.score for card in cards if card.agent not in AGENTS)
    rows = []
    for card in sorted(cards, key=lambda card: card.figures.score):
        rank = None if card.agent in AGENTS else scores.index(card.figures.score) + 1
        rows.append(Row(card.agent, names[card.agent], card.figures, rank, card))
    for agent, figures, fault in comparison.failures:
        rows.append(Row(agent, names[agent], figures, cause=fault.cause))
    return rows


def short_names(agents: Sequence[str]) -> dict[str, str]:
    """Of several files, `class/ana/my_agent.py` is `ana` and `class/bo.py` is `bo`, unless two would be the same."""
    files = {agent: Path(agent) for agent in agents if agent not in AGENTS}
    names = {agent: agent for agent in agents}
    if len(files) > 1:
        stems = {agent: _without_usual_ending(file).parts for agent, file in files.items()}
        shared = len(os.path.commonprefix([parts[:-1] for parts in stems.values()]))  # noqa: RUF071 (these are parts)
        short = {agent: str(Path(*parts[shared:])) for agent, parts in stems.items()}
        uses = Counter([*short.values(), *AGENTS])
        names.update({agent: name for agent, name in short.items() if uses[name] == 1})
    return {agent: printable(name) for agent, name in names.items()}


def _without_usual_ending(file: Path) -> Path:
    return file.parent if file.name in AGENT_FILES and file.parent.name else file.with_suffix("")
