"""What everyone can see on the table, in lines that the board and the panel share."""

from itertools import groupby

from bot.screens.words import count, listed, names
from bot.tables.table import Presence, Table
from rummy_core.cards import labels
from rummy_core.events import Event, EventKind
from rummy_core.views import PublicView

_ABSENT = {Presence.HERE: "", Presence.AWAY: " (away)", Presence.LEFT: " (left)"}
_LONGEST_TURN = 5  # Things told of one turn; the melds themselves are always shown.


def piles(view: PublicView) -> str:
    passes = view.rules.stock_passes
    stock_pass = f"pass {view.stock_pass}" + (f" of {passes}" if passes else "")
    top = f"**{view.discards[-1].label}**" if view.discards else "none"
    return f"Stock **{view.stock}** ({stock_pass}) · Discard {top}"


def seat_names(table: Table) -> list[str]:
    """With a note on those for whom a computer is playing."""
    return [n + _ABSENT[seat.presence] for n, seat in zip(names(table), table.seats, strict=True)]


def players(table: Table, view: PublicView, reader: int | None = None) -> list[str]:
    """Each seat, and under it its melds, with the numbers that `/rummy layoff` takes."""
    owned: dict[int, list[str]] = {}
    for number, meld in enumerate(view.melds, 1):
        owned.setdefault(meld.owner, []).append(f"`{number}` {labels(meld.cards)}")
    found = []
    for seat, name in enumerate(seat_names(table)):
        who = "You" if seat == reader else name
        facts = [count(view.hand_sizes[seat], "card"), f"score {view.scores[seat]}"]
        facts += ["dealer"] if seat == view.dealer and reader is None else []
        found.append(f"{'▸ ' if seat == view.turn else ''}**{who}** · {' · '.join(facts)}")
        found += ["  ".join(owned[seat])] if seat in owned else []
    return found


def turns(table: Table, view: PublicView) -> list[tuple[int, str]]:
    """The hand so far: a seat and a sentence for each turn."""
    told = ((event.seat, phrase) for event in view.history if (phrase := _phrase(event)))
    who = names(table)
    sentences = []
    for seat, turn in groupby(told, key=lambda each: each[0]):
        phrases = [phrase for _, phrase in turn]
        if len(phrases) > _LONGEST_TURN:
            phrases[_LONGEST_TURN - 2 : -1] = ["played more"]
        sentences.append((seat, f"{who[seat]} {listed(phrases)}."))
    return sentences


def _phrase(event: Event) -> str | None:
    cards = labels(event.cards)
    return {
        EventKind.STOCK_REBUILT: "made the discards a new stock",
        EventKind.DREW: "drew",
        EventKind.TOOK: f"took {cards}",
        EventKind.MELDED: f"melded {cards}",
        EventKind.LAID_OFF: f"laid off {cards}",
        EventKind.SWAPPED: f"swapped {cards} for a joker",
        EventKind.UNDID: f"took back {cards}" if cards else "took that back",
        EventKind.DISCARDED: f"discarded {cards}",
    }.get(event.kind)
