"""What the public and each seat may see. Only fields named here ever leave the state."""

from dataclasses import dataclass, field

from rummy_core.cards import Card, Cards
from rummy_core.events import Event
from rummy_core.melds import TableMeld
from rummy_core.rules import MAX_TURNS, MAX_TURNS_WITHOUT_DRAW, Rules
from rummy_core.scoring import HandResult
from rummy_core.state import State


@dataclass(frozen=True, kw_only=True)
class PublicView:
    rules: Rules
    scores: tuple[int, ...]
    hand_number: int
    dealer: int
    hand_sizes: tuple[int, ...]
    stock: int
    stock_pass: int
    discards: Cards  # The top card is last.
    melds: tuple[TableMeld, ...]
    tabled_earlier: frozenset[int]
    turn: int
    turns: int  # Finished in this hand.
    turns_without_draw: int
    has_drawn: bool
    taken: Card | None  # From the discards, this turn.
    melds_made: int  # This turn.
    undoable: bool  # Whether this turn has a play that an undo would take back.
    undos: int  # This turn.
    history: tuple[Event, ...]
    result: HandResult | None
    winners: tuple[int, ...]

    @property
    def seats(self) -> int:
        return len(self.hand_sizes)

    @property
    def packs(self) -> int:
        return self.rules.packs(self.seats)

    @property
    def last_pass(self) -> bool:
        """Whether the discards will not become the stock again."""
        return self.rules.stock_passes is not None and self.stock_pass >= self.rules.stock_passes

    @property
    def last_turn(self) -> bool:
        """Whether the hand is now sure to end after this turn's discard."""
        return not self.result and (
            (not self.stock and self.last_pass)
            or (self.taken is not None and self.turns_without_draw + 1 >= MAX_TURNS_WITHOUT_DRAW)
            or self.turns + 1 >= MAX_TURNS
        )


@dataclass(frozen=True, kw_only=True)
class SeatView:
    table: PublicView
    seat: int
    hand: Cards = field(repr=False)  # Sorted by rank, jokers first.
    drawn: Card | None = field(repr=False)  # Drawn or taken this turn.


def public_view(state: State) -> PublicView:
    turn = state.turn
    return PublicView(
        rules=state.rules,
        scores=state.scores,
        hand_number=state.hand_number,
        dealer=state.dealer,
        hand_sizes=tuple(map(len, state.hands)),
        stock=len(state.stock),
        stock_pass=state.stock_pass,
        discards=state.discards,
        melds=state.melds,
        tabled_earlier=state.tabled_earlier,
        turn=turn.seat,
        turns=state.turns,
        turns_without_draw=state.turns_without_draw,
        has_drawn=turn.card is not None,
        taken=turn.card if turn.taken else None,
        melds_made=turn.melds_made,
        undoable=turn.checkpoint is not None,
        undos=turn.undos,
        history=state.history,
        result=state.result,
        winners=state.winners,
    )


def seat_view(state: State, seat: int) -> SeatView:
    if not 0 <= seat < len(state.hands):
        raise ValueError(f"There is no seat {seat}.")
    drawn = state.turn.card if state.turn.seat == seat else None
    return SeatView(table=public_view(state), seat=seat, hand=state.hands[seat], drawn=drawn)
