"""The turn of a player who ran out of time: it commits them to as little as it can."""

from rummy_core import solver
from rummy_core.flows.turns import discardable
from rummy_core.moves import Discard, Move
from rummy_core.players.choices import pick_up, require_to_move
from rummy_core.views import SeatView


def safe_move(view: SeatView) -> Move:
    """Draws or passes, tables nothing, never knocks, and discards for the least deadwood."""
    require_to_move(view)
    table = view.table
    if not table.has_drawn:
        return pick_up(view, take=False)
    cards = discardable(view)
    natural = [card for card in cards if not card.joker]
    return Discard(solver.best_discard(view.hand, natural or cards, table.rules, table.packs))
