"""Exact answers about a hand: its best melds, its best plays now, and whether it can go out."""

from collections.abc import Callable

from rummy_core.cards import JOKER, Card, Cards, without
from rummy_core.flows.tabling import Spread
from rummy_core.moves import Discard, Meld, Play, Swap
from rummy_core.rules import Rules
from rummy_core.solver.pieces import Pieces
from rummy_core.solver.plays import plays_of
from rummy_core.solver.search import Search
from rummy_core.views import SeatView

__all__ = ["best_melds", "best_plays", "going_out", "least_points", "left_after"]


def going_out(spread: Spread) -> tuple[Play | Discard, ...] | None:
    """Steps that empty the hand, or None if there are none."""
    # The taken card needs no care: a last card may always be discarded.
    plays = _cheapest(spread, lambda _: 1, limit=2, keep_one=spread.rules.must_discard)
    left = left_after(spread.hand, plays)
    return (*plays, *map(Discard, left)) if len(left) <= 1 else None


def best_plays(view: SeatView) -> tuple[Play, ...]:
    """The plays, in order, that leave the fewest points. Empty until the seat has drawn."""
    table = view.table
    if table.result or table.turn != view.seat or not table.has_drawn:
        return ()
    return least_points(Spread.of(view))


def least_points(spread: Spread) -> tuple[Play, ...]:
    """`best_plays` for any spread, such as one with a card that is not yet taken."""
    points = spread.rules.points
    return _cheapest(spread, points, sum(map(points, spread.hand)), spread.rules.must_discard)


def best_melds(hand: Cards, rules: Rules, packs: int) -> tuple[tuple[Cards, ...], Cards]:
    """The melds that leave the least deadwood, and that deadwood. The table plays no part."""
    spread = Spread(rules, packs, seat=0, hand=hand, melds=(), melds_made=0, one_meld_only=False)
    plays = _cheapest(spread, rules.points, sum(map(rules.points, hand)), keep_one=False)
    return tuple(play.cards for play in plays if isinstance(play, Meld)), left_after(hand, plays)


def left_after(hand: Cards, plays: tuple[Play, ...]) -> Cards:
    """The hand once these plays are made."""
    for play in plays:
        if isinstance(play, Swap):
            hand = (JOKER, *without(hand, (play.card,)))
        else:
            hand = without(hand, play.cards)
    return hand


def _cheapest(
    spread: Spread, cost: Callable[[Card], int], limit: int, keep_one: bool
) -> tuple[Play, ...]:
    """The plays that leave the least, or none if nothing leaves less than `limit`."""
    pieces = Pieces(spread)
    costs = [0] * pieces.table_jokers + [cost(card) for card in pieces.units]
    search = Search(pieces.all, costs, cost(JOKER), pieces.fields)
    counts, jokers, size = pieces.counts, pieces.jokers, len(spread.hand)
    best = search.best(counts, jokers, size, pieces.room, pieces.owed, limit)
    kept = None
    if best and not best.cost and keep_one:
        best = None
        # The joker that is kept may be one that a swap has yet to bring.
        units = pieces.units | ({JOKER: 0} if jokers or pieces.table_jokers else {})
        for card in sorted(units, key=cost):
            left, spare = counts - units[card], jokers - card.joker
            found = search.best(left, spare, size - 1, pieces.room, pieces.owed, limit - cost(card))
            if found:
                best, kept, limit = found, card, found.cost + cost(card)
    return plays_of(spread, best.pieces, keep_joker=kept == JOKER) if best else ()
