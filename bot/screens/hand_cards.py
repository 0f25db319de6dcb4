"""A hand as buttons, in the player's chosen order, which selecting never changes."""

from bot.screens.offers import Offers
from bot.screens.parts import Button, Style, in_rows
from bot.screens.taps import Action
from bot.storage.preferences import Sort
from rummy_core import solver
from rummy_core.views import SeatView

_CARDS_A_ROW = 3  # With their emojis, four wrap on a phone.
_MOST_ROWS = 5
_SUIT_ORDER = "cdsh"  # Black and red alternate.


def card_rows(
    view: SeatView, offers: Offers, selection: int, sort: Sort
) -> list[tuple[Button, ...]]:
    new = view.hand.index(view.drawn) if view.drawn in view.hand else None

    def button(place: int) -> Button:
        card, id = view.hand[place], offers.id(Action.SELECT, place, selection ^ (1 << place))
        if selection >> place & 1:
            return Button(card.label, id, Style.GOOD, card, state="selected")
        if place == new:
            return Button(card.label, id, Style.MAIN, card, state="new")
        return Button(card.label, id, Style.PLAIN, card)

    groups = [[button(place) for place in group] for group in _groups(view, sort)]
    *melds, loose = groups
    rows = [row for meld in melds for row in in_rows(meld, 5)] + in_rows(loose, _CARDS_A_ROW)
    if len(rows) > _MOST_ROWS:  # No room for a row to each meld.
        rows = in_rows([each for group in groups for each in group], _CARDS_A_ROW)
    return rows


def _groups(view: SeatView, sort: Sort) -> list[list[int]]:
    """Places in the hand. A group starts a new row."""
    hand, loose = view.hand, list(range(len(view.hand)))
    if sort is Sort.SUIT:
        loose.sort(key=lambda place: _SUIT_ORDER.find(hand[place].suit or "*"))
    groups: list[list[int]] = []
    if sort is Sort.MELDS:
        melds, _ = solver.best_melds(hand, view.table.rules, view.table.packs)
        for meld in melds:
            groups.append([])
            for card in meld:
                place = next(place for place in loose if hand[place] == card.in_hand)
                loose.remove(place)
                groups[-1].append(place)
    return [*groups, loose]
