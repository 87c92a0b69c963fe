"""Playing: advice, reviews, the two course agents, and a host for games.

Nothing here loads Numba until a position has to be searched.
"""

from .advice import Advice, advise, alternatives
from .agents import DistlePlayer, WordleAgent
from .environment import Match, Refused, choose_secrets, play_games
from .positions import position_after
from .reviewing import Review, ReviewedMove, review

__all__ = [
    "Advice",
    "DistlePlayer",
    "Match",
    "Refused",
    "Review",
    "ReviewedMove",
    "WordleAgent",
    "advise",
    "alternatives",
    "choose_secrets",
    "play_games",
    "position_after",
    "review",
]
