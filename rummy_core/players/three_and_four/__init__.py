"""The three levels of 7-Card."""

from rummy_core.players.three_and_four.casual import easy_move, medium_move
from rummy_core.players.three_and_four.hard import hard_options

__all__ = ["easy_move", "hard_options", "medium_move"]
