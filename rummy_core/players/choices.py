"""What the rules leave a computer player to choose from."""

from rummy_core.cards import Card
from rummy_core.engine import check
from rummy_core.moves import Discard, Move
from rummy_core.refusals import Refusal
from rummy_core.views import SeatView


def allowed(view: SeatView, move: Move) -> bool:
    return not isinstance(check(view, move), Refusal)


def discardable(view: SeatView) -> list[Card]:
    return [card for card in view.hand if allowed(view, Discard(card))]


def require_to_move(view: SeatView) -> None:
    if view.table.result or view.table.turn != view.seat:
        raise ValueError(f"Seat {view.seat} is not to move.")
