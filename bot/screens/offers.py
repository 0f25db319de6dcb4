"""The buttons that make moves. The engine says what is allowed; this only names it."""

from bot.screens.parts import Button, Choice, Menu, Row, Style, in_rows
from bot.screens.taps import Action, tap_id
from bot.tables.table import Table
from rummy_core import engine, solver
from rummy_core.cards import Card, Cards, labels
from rummy_core.moves import Discard, Draw, GoOut, LayOff, Meld, Move, Swap, Take, Undo
from rummy_core.refusals import Refusal, RefusalCode
from rummy_core.views import PublicView, SeatView

# Why a button that names no cards did nothing.
REASONS = {
    "meld": "Tap three or more cards first: a set of one rank, or a run in one suit.",
    "layoff": "Tap the cards to add to a meld on the table first.",
    "discard": "Tap one card first, then **Discard**.",
    "clear": "No card is selected.",
}
_LONGEST_MELD = 13
_NAMED_CARDS = 5  # More would not fit a button on a phone.
_SHORTCUTS = 3
_CHOICE_BUTTONS = 4
_MENU_CHOICES = 25


class Offers:
    def __init__(self, table: Table, view: SeatView, selection: int) -> None:
        self._table = table
        self._view = view
        self._selection = selection
        self._cards = selected(view, selection)

    def rows(self) -> list[Row]:
        public = self._view.table
        if public.turn != self._view.seat:
            return []
        if not public.has_drawn:
            draw = self._button("Draw", Draw())
            if not public.discards:
                return [(draw,)]
            top = public.discards[-1]
            return [(draw, self._button(f"Take {top.label}", Take(), top))]
        rows = (self._shortcuts(), self._plays(), self._endings())
        return [row for row in rows if row]

    def choices(self, moves: tuple[Move, ...]) -> list[Row]:
        """For a move that can be played in several ways."""
        public = self._view.table
        back = (Button("Back", self.id(Action.SELECT, selection=self._selection)),)
        if len(moves) <= _CHOICE_BUTTONS:
            return [*in_rows([self._button(describe(m, public), m) for m in moves], 1), back]
        choices = [Choice(describe(move, public), str(move)) for move in moves]
        menus = [
            Menu(
                self.id(Action.CHOOSE_MOVE, start, self._selection),
                "Choose where it goes",
                tuple(choices[start : start + _MENU_CHOICES]),
            )
            for start in range(0, len(choices), _MENU_CHOICES)
        ]
        return [*menus, back]

    def id(self, action: Action, detail: object = "", selection: int = 0) -> str:
        revision = self._table.seats[self._view.seat].revision
        return tap_id(action, self._table.id, revision, selection, detail)

    def _shortcuts(self) -> tuple[Button, ...]:
        """The best plays, one tap each. They are only offered: holding back can score double."""
        view, buttons = self._view, {}
        if self._allowed(GoOut()):
            label = "Go out for double" if engine.goes_out_double(view) else "Go out"
            buttons[label] = Button(
                label, self.id(Action.MOVE, GoOut(), self._selection), Style.GOOD
            )
        for play in solver.best_plays(view):
            cards = (play.card,) if isinstance(play, Swap) else play.cards
            by_hand = sorted(card.in_hand for card in cards) == list(self._cards)
            if not by_hand and self._allowed(play):
                verb = "Meld" if isinstance(play, Meld) else "Lay off"
                label = (
                    _swap_label(play.card) if isinstance(play, Swap) else f"{verb} {named(cards)}"
                )
                buttons.setdefault(label, self._button(label, play, cards[0]))
        return tuple(buttons.values())[:_SHORTCUTS]

    def _plays(self) -> tuple[Button, ...]:
        cards = self._cards
        if not 0 < len(cards) <= _LONGEST_MELD:
            return self._idle("Meld …", "meld"), self._idle("Lay off …", "layoff")
        buttons = [self._play("Meld", Meld(cards)), self._play("Lay off", LayOff(cards))]
        if len(cards) == 1 and self._allowed(Swap(cards[0])):
            buttons.append(self._button(_swap_label(cards[0]), Swap(cards[0]), cards[0]))
        return tuple(buttons)

    def _endings(self) -> tuple[Button, ...]:
        cards = self._cards
        if len(cards) == 1:
            discard = self._button(f"Discard {cards[0].label}", Discard(cards[0]), cards[0])
        else:
            discard = self._idle("Discard …", "discard")
        clear = Button("Clear", self.id(Action.SELECT, "clear")) if cards else None
        buttons = (discard, clear or self._idle("Clear", "clear"))
        if not self._view.table.undoable:
            return buttons
        return (*buttons, Button("Undo", self.id(Action.MOVE, Undo(), self._selection)))

    def _play(self, verb: str, move: Meld | LayOff) -> Button:
        if not self._allowed(move):
            return self._button(f"{verb} …", move)
        return self._button(f"{verb} {named(move.cards)}", move, move.cards[0])

    def _button(self, label: str, move: Move, card: Card | None = None) -> Button:
        """One that is not allowed is grey, but can be tapped to learn why."""
        style = Style.MAIN if self._allowed(move) else Style.PLAIN
        return Button(label, self.id(Action.MOVE, move, self._selection), style, card)

    def _idle(self, label: str, reason: str) -> Button:
        return Button(label, self.id(Action.EXPLAIN, reason, self._selection))

    def _allowed(self, move: Move) -> bool:
        ruling = engine.check(self._view, move)
        return not isinstance(ruling, Refusal) or ruling.code is RefusalCode.AMBIGUOUS


def selected(view: SeatView, selection: int) -> Cards:
    return tuple(card for place, card in enumerate(view.hand) if selection >> place & 1)


def _swap_label(card: Card) -> str:
    return f"Swap {card.label} for the joker"


def named(cards: Cards) -> str:
    if len(cards) > _NAMED_CARDS:
        return f"{labels(cards[:2])} … {cards[-1].label}"
    return labels(cards)


def describe(move: Move, view: PublicView) -> str:
    match move:
        case Meld(cards):
            jokers = [card for card in cards if card.joker]
            return labels(cards) if len(cards) <= _NAMED_CARDS else f"Meld with {labels(jokers)}"
        case LayOff(cards, int(onto)):
            return f"Add {named(cards)} to meld {onto}: {_outline(view.melds[onto - 1].cards)}"
        case Swap(card, int(onto)):
            return f"{_swap_label(card)} in meld {onto}"
    return str(move).capitalize()


def _outline(cards: Cards) -> str:
    faces = [card._replace(joker=False).label if card.suit else "Joker" for card in cards]
    return " ".join(faces) if len(faces) <= 4 else f"{faces[0]} … {faces[-1]}"
