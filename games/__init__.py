"""The rules of both games in plain Python, and trees that are checked against them."""

from .game import Game
from .loading import load_game, load_games, load_grid
from .rules import Rules
from .tree import Figures, Node, replay
from .variant import Feedback, Turn

__all__ = ["Feedback", "Figures", "Game", "Node", "Rules", "Turn", "load_game", "load_games", "load_grid", "replay"]
