"""A player's private panel. It is given only their seat's view."""

from typing import NamedTuple

from bot.screens import board, felt, notices, results
from bot.screens.hand_cards import card_rows
from bot.screens.offers import Offers
from bot.screens.parts import Button, Colour, Divider, Panel, Row, lines, paragraphs
from bot.screens.taps import Action, tap_id
from bot.screens.words import count, names, warning
from bot.storage.preferences import Preferences, Sort
from bot.tables.absence import TIMEOUTS_ALLOWED
from bot.tables.table import Presence, Table
from rummy_core.cards import labels
from rummy_core.moves import Move
from rummy_core.scoring import hand_points
from rummy_core.views import PublicView, SeatView

_RECAP_TURNS = 6
_NEXT_SORT = {Sort.RANK: Sort.SUIT, Sort.SUIT: Sort.MELDS, Sort.MELDS: Sort.RANK}


class Focus(NamedTuple):
    """What the player is in the middle of. It lives in their panel's buttons, not the table."""

    selection: int = 0
    notice: str | None = None
    choices: tuple[Move, ...] = ()


def seat_panel(
    table: Table, user: int, view: SeatView | None, focus: Focus, wishes: Preferences
) -> Panel:
    seat, notice = table.seat_of(user), warning(focus.notice)
    if seat is None:
        return Panel((notices.NO_SEAT,), Colour.CLOSED)
    if table.seats[seat].presence is Presence.LEFT:
        return Panel(("You left this match.",), Colour.CLOSED)
    if view is None:
        return _before_the_deal(table, user, notice)
    if table.closure:
        return _after_the_match(table, view.table)
    if table.seats[seat].presence is Presence.AWAY:
        text = lines(
            "### A computer is playing for you",
            "You ran out of time three turns in a row. Come back before the match ends, "
            "or you place below everyone who stayed.",
        )
        return Panel((text, (board.take_back_button(table),)), Colour.CLOSED)
    if view.table.result:
        return _between_hands(table, view, notice)
    return _in_play(table, view, focus, wishes, notice)


def folded_panel(table: Table) -> Panel:
    """What is left of a panel once its owner has a newer one."""
    button = Button("Show it here", tap_id(Action.REFRESH, table.id))
    return Panel(("-# Your hand is in a newer message.", (button,)), Colour.CLOSED)


def _before_the_deal(table: Table, user: int, notice: str | None) -> Panel:
    if table.closure:
        return Panel(("That lobby has closed.",), Colour.CLOSED)
    starter = "you tap" if user == table.host else "the host taps"
    text = lines(f"You are seated. Your cards appear here when {starter} **Start**.", notice)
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
        board.end_vote(table),
        notice,
    )
    ready = view.seat in table.ready
    button = _refresh(table) if ready else board.next_hand_button(table, public)
    return Panel((text, (button, *_vote(table, view))), Colour.FELT)


def _in_play(
    table: Table, view: SeatView, focus: Focus, wishes: Preferences, notice: str | None
) -> Panel:
    public, offers = view.table, Offers(table, view, focus.selection)
    colour = Colour.YOUR_TURN if public.turn == view.seat else Colour.WAITING
    overview = lines(
        felt.players(table, public, view.seat),
        felt.piles(public),
        (f"-# {sentence}" for sentence in _recap(table, view)),
        board.end_vote(table),
    )
    if focus.choices:
        question = lines("### Where should it go?", f"Your hand: {labels(view.hand)}")
        return Panel((overview, Divider(), question, *offers.choices(focus.choices)), colour)
    heading = lines(f"### {_headline(table, view)}", _status(table, view), notice)
    cards = card_rows(view, offers, focus.selection, wishes.sort)
    tools = _vote(table, view) or _tools(table, view, offers, focus, wishes)
    return Panel((overview, Divider(), heading, *cards, Divider(), *offers.rows(), tools), colour)


def _headline(table: Table, view: SeatView) -> str:
    public = view.table
    if public.turn != view.seat:
        return f"Waiting for {names(table)[public.turn]}"
    if view.drawn is None:
        return "Your turn: draw or take"
    if public.undoable:
        return "Play on, or discard"
    return f"You {'took' if public.taken else 'drew'} {view.drawn.label}"


def _status(table: Table, view: SeatView) -> list[str]:
    public = view.table
    held = f"{count(hand_points(view.hand, public.rules), 'point')} in hand."
    advice = "Pick a card to discard, or cards to play." if view.drawn else None
    return [
        *(["**Last turn:** the hand ends after this discard."] if public.last_turn else []),
        " ".join(filter(None, (advice, held, board.clock(table)))),
    ]


def _recap(table: Table, view: SeatView) -> list[str]:
    """What the others did since this seat's last turn."""
    turns = felt.turns(table, view.table)
    if view.drawn:
        turns = turns[:-1]
    own = max((n for n, (seat, _) in enumerate(turns) if seat == view.seat), default=-1)
    since = [sentence for _, sentence in turns[own + 1 :]][-_RECAP_TURNS:]
    timeouts = table.seats[view.seat].timeouts
    if not timeouts or own < 0:
        return since
    late = f"You ran out of time ({timeouts} of {TIMEOUTS_ALLOWED} before a computer takes over)."
    return [f"**{late}** {turns[own][1]}", *since]


def _tools(table: Table, view: SeatView, offers: Offers, focus: Focus, wishes: Preferences) -> Row:
    other = _NEXT_SORT[wishes.sort]
    sort = Button(f"Sort by {other}", offers.id(Action.SORT, other, focus.selection))
    tools = (sort, board.history_button(table))
    # A panel stops updating by itself after 15 minutes, or a restart.
    return tools if view.table.turn == view.seat else (*tools, _refresh(table))


def _vote(table: Table, view: SeatView) -> tuple[Button, ...]:
    return board.end_vote_row(table) if table.ending and view.seat not in table.ending else ()


def _refresh(table: Table) -> Button:
    return Button("Refresh", tap_id(Action.REFRESH, table.id))
