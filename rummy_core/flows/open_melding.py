"""A hand in which melds go face up on the table: Standard, Classic and Block."""

from collections import Counter

from rummy_core import solver
from rummy_core.cards import Card, Cards, Shuffle, shuffled, without
from rummy_core.events import Event, EventKind
from rummy_core.flows import tabling
from rummy_core.flows.explaining import explained, why_not_out
from rummy_core.flows.tabling import Spread
from rummy_core.melds import TableMeld
from rummy_core.moves import Discard, Draw, GoOut, LayOff, Meld, Move, Play, Take, Undo
from rummy_core.refusals import Illegal, RefusalCode
from rummy_core.rules import MAX_TURNS, MAX_TURNS_WITHOUT_DRAW, MAX_UNDOS
from rummy_core.scoring import Ending, score_hand
from rummy_core.state import Checkpoint, State, Turn
from rummy_core.views import PublicView, SeatView, public_view, seat_view

Played = tuple[State, list[Event]]


def judge(view: SeatView, move: Move) -> Move:
    """The move with nothing left open. Raises Illegal."""
    require_turn(view, drawn=not isinstance(move, Draw | Take))
    table = view.table
    match move:
        case Draw():
            if not table.stock and (table.last_pass or not table.discards):
                raise Illegal(RefusalCode.EMPTY_PILE, "The stock is used up: take the discard.")
        case Take():
            if not table.discards:
                raise Illegal(RefusalCode.EMPTY_PILE, "There is no discard to take.")
        case Discard():
            _require_discardable(table, view.hand, move.card)
            return Discard(move.card.in_hand)
        case GoOut():
            return _judge_going_out(view, move)
        case Undo():
            _require_undoable(table)
        case _:
            try:
                return tabling.play(Spread.of(view), move)[0]
            except Illegal as illegal:
                illegal.refusal = explained(view, move, illegal.refusal)
                raise
    return move


def require_turn(view: SeatView, *, drawn: bool) -> None:
    table = view.table
    if table.result:
        raise Illegal(RefusalCode.HAND_OVER, "This hand is over.")
    if table.turn != view.seat:
        raise Illegal(RefusalCode.NOT_YOUR_TURN, "It is not your turn.")
    if drawn and not table.has_drawn:
        raise Illegal(RefusalCode.DRAW_FIRST, "Draw from the stock or take the discard first.")
    if table.has_drawn and not drawn:
        raise Illegal(
            RefusalCode.ALREADY_DRAWN, "You have had your card for this turn. End it by discarding."
        )


def _require_discardable(table: PublicView, hand: Cards, card: Card) -> None:
    tabling.require_held(hand, (card,))
    taken = table.taken
    if card.in_hand == taken and not table.rules.return_taken and set(hand) != {taken}:
        raise Illegal(
            RefusalCode.JUST_TAKEN,
            f"You took {card.in_hand.label} from the discards, so it cannot go back this turn.",
        )


def _require_undoable(table: PublicView) -> None:
    if not table.undoable:
        raise Illegal(
            RefusalCode.NOTHING_TO_UNDO,
            "There is no meld or lay-off to take back this turn. A draw or a take is final.",
        )
    if table.undos >= MAX_UNDOS:
        raise Illegal(RefusalCode.TOO_MANY_UNDOS, f"You can undo only {MAX_UNDOS} times a turn.")


def _judge_going_out(view: SeatView, move: GoOut) -> GoOut:
    spread = Spread.of(view, going_out=True)
    steps = move.steps or solver.going_out(spread)
    if not steps:
        raise Illegal(RefusalCode.CANNOT_GO_OUT, why_not_out(spread))
    *plays, last = steps
    settled: list[Play | Discard] = []
    for step in plays if isinstance(last, Discard) else steps:
        if isinstance(step, Discard):
            raise Illegal(RefusalCode.CANNOT_GO_OUT, "The discard must come last.")
        exact, spread = tabling.play(spread, step)
        settled.append(exact)
    left = spread.hand
    if isinstance(last, Discard):
        _require_discardable(view.table, left, last.card)
        settled.append(Discard(last.card.in_hand))
        left = without(left, (last.card,))
    if left:
        raise Illegal(RefusalCode.CANNOT_GO_OUT, "That would leave cards in your hand.")
    return GoOut(tuple(settled))


def carry_out(state: State, move: Move, shuffle: Shuffle) -> Played:
    """Plays a move that `judge` returned."""
    match move:
        case Draw():
            return _draw(state, shuffle)
        case Take():
            card = state.discards[-1]
            return _pick_up(state._replace(discards=state.discards[:-1]), card, EventKind.TOOK)
        case Discard():
            return _discard(state, move.card)
        case GoOut():
            events = []
            for step in move.steps:
                state, happened = carry_out(state, step, shuffle)
                events += happened
            return state, events
        case Undo():
            return _undo(state)
        case _:
            return _table(state, move)


def _draw(state: State, shuffle: Shuffle) -> Played:
    events = []
    if not state.stock:
        stock = shuffled(state.discards, shuffle) if state.rules.reshuffle else state.discards
        state = state._replace(stock=stock, discards=(), stock_pass=state.stock_pass + 1)
        events.append(Event(EventKind.STOCK_REBUILT, state.turn.seat, stock))
    state, drew = _pick_up(state._replace(stock=state.stock[1:]), state.stock[0], EventKind.DREW)
    return state, events + drew


def _pick_up(state: State, card: Card, kind: EventKind) -> Played:
    seat = state.turn.seat
    state = state.with_hand(seat, (*state.hands[seat], card))
    turn = Turn(seat, card, taken=kind is EventKind.TOOK)
    return state._replace(turn=turn), [Event(kind, seat, (card,))]


def _table(state: State, move: Play) -> Played:
    seat = state.turn.seat
    # The limit on melds was judged already, and going out can lift it.
    _, spread = tabling.play(Spread.of(seat_view(state, seat))._replace(one_meld_only=False), move)
    if isinstance(move, Meld):
        event = Event(EventKind.MELDED, seat, move.cards, len(spread.melds))
    elif isinstance(move, LayOff):
        event = Event(EventKind.LAID_OFF, seat, move.cards, move.onto)
    else:
        event = Event(EventKind.SWAPPED, seat, (move.card,), move.onto)
    checkpoint = state.turn.checkpoint or Checkpoint(state.melds, state.turn.tabled)
    turn = state.turn._replace(melds_made=spread.melds_made, tabled=True, checkpoint=checkpoint)
    state = state.with_hand(seat, spread.hand)._replace(melds=spread.melds, turn=turn)
    return state if spread.hand else _gone_out(state), [event]


def _undo(state: State) -> Played:
    turn = state.turn
    assert turn.checkpoint, "an undo is judged first"
    melds, tabled = turn.checkpoint
    now, before = _tabled_cards(state.melds), _tabled_cards(melds)
    returned = tuple(sorted((now - before).elements()))
    # A joker that a swap brought goes back to the table.
    hand = without(state.hands[turn.seat] + returned, (before - now).elements())
    made = turn.melds_made - len(state.melds) + len(melds)
    turn = turn._replace(melds_made=made, tabled=tabled, checkpoint=None, undos=turn.undos + 1)
    state = state.with_hand(turn.seat, hand)._replace(melds=melds, turn=turn)
    return state, [Event(EventKind.UNDID, turn.seat, returned)]


def _tabled_cards(melds: tuple[TableMeld, ...]) -> Counter[Card]:
    return Counter(card.in_hand for meld in melds for card in meld.cards)


def _discard(state: State, card: Card) -> Played:
    seat = state.turn.seat
    hand = without(state.hands[seat], (card,))
    state = state.with_hand(seat, hand)._replace(discards=(*state.discards, card))
    events = [Event(EventKind.DISCARDED, seat, (card,))]
    return _next_turn(state) if hand else _gone_out(state), events


def _gone_out(state: State) -> State:
    seat = state.turn.seat
    rummy = state.rules.rummy_double and seat not in state.tabled_earlier
    return _ended(state, Ending.RUMMY if rummy else Ending.OUT, seat)


def _next_turn(state: State) -> State:
    turn = state.turn
    state = state._replace(
        turns=state.turns + 1,
        turns_without_draw=state.turns_without_draw + 1 if turn.taken else 0,
        tabled_earlier=state.tabled_earlier | {turn.seat} if turn.tabled else state.tabled_earlier,
    )
    if not state.stock and public_view(state).last_pass:
        lowest = state.rules.exhausted == "lowest_hand"
        return _ended(state, Ending.LOWEST_HAND if lowest else Ending.STOCK_EXHAUSTED)
    if state.turns_without_draw >= MAX_TURNS_WITHOUT_DRAW:
        return _ended(state, Ending.NO_DRAWS)
    if state.turns >= MAX_TURNS:
        return _ended(state, Ending.TOO_LONG)
    return state._replace(turn=Turn((turn.seat + 1) % len(state.hands)))


def _ended(state: State, ending: Ending, went_out: int | None = None) -> State:
    return state._replace(result=score_hand(state.rules, state.hands, ending, went_out))
