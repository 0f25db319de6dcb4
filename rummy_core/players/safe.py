"""The turn of a player who ran out of time: it commits them to as little as it can."""

from rummy_core import solver
from rummy_core.cards import Card, without
from rummy_core.moves import Discard, Draw, Move, Take
from rummy_core.players.choices import allowed, discardable, require_to_move
from rummy_core.views import SeatView


def safe_move(view: SeatView) -> Move:
    """Draws, tables nothing, and discards for the least deadwood; a joker only if it must."""
    require_to_move(view)
    table = view.table
    if not table.has_drawn:
        return Draw() if allowed(view, Draw()) else Take()
    points = table.rules.points

    def harm(card: Card) -> tuple[bool, int, int, int]:
        _, deadwood = solver.best_melds(without(view.hand, (card,)), table.rules, table.packs)
        return card.joker, sum(map(points, deadwood)), -points(card), -card.rank

    return Discard(min(discardable(view), key=harm))
