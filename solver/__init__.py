"""Playing: advice, reviews, the two course agents, and a host for games.

Nothing here loads Numba until a position has to be searched.
"""

import importlib
from typing import TYPE_CHECKING, Any

from .advice import Advice, advise, words_left
from .ranking import Ranking, alternatives, best_guesses
from .situations import situation_after

if TYPE_CHECKING:
    from .agents import DistlePlayer, WordleAgent
    from .hosting.comparing import Comparison, compare
    from .hosting.environment import choose_secrets, play_games
    from .hosting.guests import AgentFault
    from .hosting.match import Match, Refused
    from .reviewing import Review, ReviewedMove, review
    from .subtrees import tree_after

__all__ = [
    "Advice",
    "AgentFault",
    "Comparison",
    "DistlePlayer",
    "Match",
    "Ranking",
    "Refused",
    "Review",
    "ReviewedMove",
    "WordleAgent",
    "advise",
    "alternatives",
    "best_guesses",
    "choose_secrets",
    "compare",
    "play_games",
    "review",
    "situation_after",
    "tree_after",
    "words_left",
]


def __getattr__(name: str) -> Any:
    """What a lookup does not need is imported on first use."""
    if name in __all__:
        for module in "agents", "reviewing", "subtrees", "hosting.match", "hosting.environment", "hosting.comparing":
            if found := getattr(importlib.import_module(f".{module}", __name__), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
