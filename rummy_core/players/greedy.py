"""The greedy baseline: it tables all that it can at once, and never looks ahead."""

from rummy_core import solver
from rummy_core.cards import ACE, KING, Card, Cards, without
from rummy_core.flows.tabling import Spread
from rummy_core.moves import Discard, Draw, GoOut, Move, Take
from rummy_core.players.choices import allowed, discardable, require_to_move
from rummy_core.views import SeatView


def greedy_move(view: SeatView) -> Move:
    """Takes the discard only to table it, tables what it can, and discards a high loose card."""
    require_to_move(view)
    if not view.table.has_drawn:
        return Draw() if allowed(view, Draw()) and not _tables_top_discard(view) else Take()
    if steps := solver.going_out(Spread.of(view, going_out=True)):
        return GoOut(steps)
    if plays := solver.best_plays(view):
        return plays[0]
    rules = view.table.rules

    def readiness(card: Card) -> tuple[bool, bool, int, int]:
        loose = not _has_partner(card, view.hand, rules.aces)
        return not card.joker, loose, rules.points(card), card.rank

    return Discard(max(discardable(view), key=readiness))


def _tables_top_discard(view: SeatView) -> bool:
    if not view.table.discards:
        return False
    top = view.table.discards[-1]
    hand = tuple(sorted((*view.hand, top)))
    steps = solver.going_out(Spread.of(view, going_out=True)._replace(hand=hand))
    if steps:
        return steps[-1] != Discard(top)
    # If a twin would stay behind, the card in hand could have been played without taking.
    return top not in solver.left_after(
        hand, solver.least_points(Spread.of(view)._replace(hand=hand))
    )


def _has_partner(card: Card, hand: Cards, aces: str) -> bool:
    """Whether the card is part of a pair or of a two-card sequence."""
    return any(
        other.rank == card.rank
        or (other.suit == card.suit and _adjacent(card.rank, other.rank, aces))
        for other in without(hand, (card,))
    )


def _adjacent(one: int, other: int, aces: str) -> bool:
    return abs(one - other) == 1 or (aces != "low" and {one, other} == {ACE, KING})
