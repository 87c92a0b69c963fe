"""Playing: advice, reviews, the two course agents, and a host for games.

Nothing here loads Numba until a position has to be searched.
"""

from .advice import Advice, Ranking, advise, alternatives, best_guesses, words_left
from .agents import DistlePlayer, WordleAgent
from .environment import Match, Refused, choose_secrets, play_games
from .reviewing import Review, ReviewedMove, review
from .situations import situation_after

__all__ = [
    "Advice",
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
    "play_games",
    "review",
    "situation_after",
    "words_left",
]
