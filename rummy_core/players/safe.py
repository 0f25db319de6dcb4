"""The turn of a player who ran out of time: it commits them to as little as it can."""

from rummy_core import solver
from rummy_core.moves import Discard, Draw, Move, Take
from rummy_core.players.choices import allowed, discardable, require_to_move
from rummy_core.views import SeatView


def safe_move(view: SeatView) -> Move:
    """Draws, tables nothing, and discards the highest deadwood; a joker only if it must."""
    require_to_move(view)
    table = view.table
    if not table.has_drawn:
        return Draw() if allowed(view, Draw()) else Take()
    _, deadwood = solver.best_melds(view.hand, table.rules, table.packs)
    points = table.rules.points
    return Discard(
        max(discardable(view), key=lambda c: (not c.joker, c in deadwood, points(c), c.rank))
    )
