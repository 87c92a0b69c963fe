"""The rules of both games in plain Python, and trees that are checked against them."""

from .game import Game, load_game, load_games
from .rules import Feedback, Rules, Turn
from .tree import Figures, Node, replay

__all__ = ["Feedback", "Figures", "Game", "Node", "Rules", "Turn", "load_game", "load_games", "replay"]
