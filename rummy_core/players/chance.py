"""Randomness that the view decides, so that the same view always gets the same move."""

from random import Random

from rummy_core.cards import notation
from rummy_core.views import SeatView


def chance(view: SeatView) -> Random:
    table = view.table
    # Random digests a string with SHA-512, which unlike `hash` is the same in every process.
    return Random(f"{notation(view.hand)}/{table.hand_number}/{len(table.history)}/{table.stock}")
