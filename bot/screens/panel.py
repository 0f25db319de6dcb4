"""A player's private panel. It is given only their seat's view."""

from typing import NamedTuple

from bot.screens import board, felt, results
from bot.screens.offers import Offers
from bot.screens.parts import Button, Colour, Panel, Row, Style, in_rows, lines, paragraphs
from bot.screens.taps import Action, tap_id
from bot.screens.words import count, names, warning
from bot.storage.preferences import Preferences, Sort
from bot.tables.table import Presence, Table
from rummy_core.cards import labels
from rummy_core.moves import Move
from rummy_core.scoring import hand_points
from rummy_core.views import PublicView, SeatView

_CARDS_A_ROW = 4  # Five wrap on a phone.
_RECAP_TURNS = 6
_SUIT_ORDER = "cdsh"  # Black and red alternate.


class Focus(NamedTuple):
    """What the player is in the middle of. It lives in their panel's buttons, not the table."""

    selection: int = 0
    notice: str | None = None
    choices: tuple[Move, ...] = ()


def seat_panel(table: Table, view: SeatView | None, focus: Focus, wishes: Preferences) -> Panel:
    notice = warning(focus.notice)
    if view is None:
        return _before_the_deal(table, notice)
    if table.closure:
        return _after_the_match(table, view.table)
    presence = table.seats[view.seat].presence
    if presence is Presence.LEFT:
        return Panel(("You left this match. A computer is playing your cards.",), Colour.CLOSED)
    if presence is Presence.AWAY:
        text = "### You ran out of time three times\nA computer is playing your cards for now."
        return Panel((text, (board.take_back_button(table),)), Colour.CLOSED)
    if view.table.result:
        return _between_hands(table, view, notice)
    return _in_play(table, view, focus, wishes, notice)


def folded_panel(table: Table) -> Panel:
    """What is left of a panel once its owner has opened another."""
    button = Button("Show it here", tap_id(Action.REFRESH, table.id))
    return Panel(("-# Your hand is in a newer message.", (button,)), Colour.CLOSED)


def _before_the_deal(table: Table, notice: str | None) -> Panel:
    if table.closure:
        return Panel(("That lobby has closed.",), Colour.CLOSED)
    text = lines("You are seated. Your cards appear here when the host taps **Start**.", notice)
    return Panel((text, (_refresh(table),)))


def _after_the_match(table: Table, view: PublicView) -> Panel:
    text = paragraphs(f"### {results.match_headline(table, view)}", results.totals(table, view))
    return Panel((text, (board.rematch_button(table),)), Colour.CLOSED)


def _between_hands(table: Table, view: SeatView, notice: str | None) -> Panel:
    public = view.table
    assert public.result
    text = paragraphs(
        f"### {results.hand_headline(table, public.result)}",
        results.showdown(table, public, public.result),
        results.totals(table, public),
        board.next_deal(table),
        notice,
    )
    ready = view.seat in table.ready
    button = _refresh(table) if ready else board.next_hand_button(table, public)
    return Panel((text, (button,)), Colour.FELT)


def _in_play(
    table: Table, view: SeatView, focus: Focus, wishes: Preferences, notice: str | None
) -> Panel:
    public, offers = view.table, Offers(table, view, focus.selection)
    colour = Colour.YOUR_TURN if public.turn == view.seat else Colour.WAITING
    melds = felt.melds(table, public)
    overview = paragraphs(
        lines(_recap(table, view)),
        lines(_card_counts(table, view), felt.piles(public), melds),
        board.end_vote(table) and f"{board.end_vote(table)} `/rummy end` agrees.",
    )
    if focus.choices:
        question = lines("### Where should it go?", f"Your hand: {labels(view.hand)}")
        return Panel((overview, question, *offers.choices(focus.choices)), colour)
    heading = lines(f"### {_headline(table, view)}", _status(table, view), notice)
    cards = in_rows(_cards(view, offers, focus.selection, wishes.sort), _CARDS_A_ROW)
    return Panel(
        (overview, heading, *cards, *offers.rows(), _tools(table, view, offers, focus, wishes)),
        colour,
    )


def _headline(table: Table, view: SeatView) -> str:
    public = view.table
    if public.turn != view.seat:
        return f"Waiting for {names(table)[public.turn]}"
    if view.drawn is None:
        return "Your turn: draw or take"
    return f"You {'took' if public.taken else 'drew'} {view.drawn.label}"


def _status(table: Table, view: SeatView) -> str:
    held = f"You hold {count(hand_points(view.hand, view.table.rules), 'point')}."
    advice = "Tap a card to discard it, or several to meld." if view.drawn else None
    return " ".join(filter(None, (advice, held, board.clock(table))))


def _recap(table: Table, view: SeatView) -> list[str]:
    """What the others did since this seat's last turn."""
    turns = felt.turns(table, view.table)
    if view.drawn:
        turns = turns[:-1]
    own = max((n for n, (seat, _) in enumerate(turns) if seat == view.seat), default=-1)
    late = table.seats[view.seat].timeouts and own >= 0
    since = [sentence for _, sentence in turns[own + 1 :]][-_RECAP_TURNS:]
    missed = [f"You ran out of time, so your turn was played: {turns[own][1]}"] if late else []
    return [f"-# {sentence}" for sentence in (*missed, *since)]


def _card_counts(table: Table, view: SeatView) -> str:
    public, who = view.table, felt.seat_names(table)
    others = [(view.seat + step) % public.seats for step in range(1, public.seats)]
    return " · ".join(f"{who[s]}: {count(public.hand_sizes[s], 'card')}" for s in others)


def _cards(view: SeatView, offers: Offers, selection: int, sort: Sort) -> list[Button]:
    places = list(range(len(view.hand)))
    if sort is Sort.SUIT:
        places.sort(key=lambda place: _SUIT_ORDER.find(view.hand[place].suit or "*"))
    return [
        Button(
            view.hand[place].label,
            offers.id(Action.SELECT, place, selection ^ (1 << place)),
            Style.GOOD if selection >> place & 1 else Style.PLAIN,
            view.hand[place],
        )
        for place in places
    ]


def _tools(table: Table, view: SeatView, offers: Offers, focus: Focus, wishes: Preferences) -> Row:
    other = Sort.SUIT if wishes.sort is Sort.RANK else Sort.RANK
    sort = Button(f"Sort by {other}", offers.id(Action.SORT, other, focus.selection))
    # A panel stops updating by itself after 15 minutes, or a restart.
    return (sort,) if view.table.turn == view.seat else (sort, _refresh(table))


def _refresh(table: Table) -> Button:
    return Button("Refresh", tap_id(Action.REFRESH, table.id))
