"""Deal, ask whether a move is allowed, and apply it."""

from rummy_core.cards import Cards, Shuffle, shuffled
from rummy_core.events import Event, EventKind
from rummy_core.flows import open_melding, tabling
from rummy_core.moves import LayOff, Meld, Move, Play, Swap
from rummy_core.refusals import Illegal, Refusal
from rummy_core.rules import Rules
from rummy_core.scoring import match_winners
from rummy_core.state import State, Step, Turn
from rummy_core.views import SeatView, seat_view


def new_match(rules: Rules, seats: int, *, dealer: int, shuffle: Shuffle) -> Step:
    """Deals the first hand. Raises RulesError if this many cannot play."""
    rules.check_seats(seats)
    if not 0 <= dealer < seats:
        raise ValueError(f"There is no seat {dealer} to deal.")
    return _deal(rules, (0,) * seats, 1, dealer, shuffle)


def next_hand(state: State, *, shuffle: Shuffle) -> Step:
    if state.result is None or state.winners:
        raise ValueError("The next hand is dealt once a hand has ended and the match has not.")
    dealer = (state.dealer + 1) % len(state.hands)
    return _deal(state.rules, state.scores, state.hand_number + 1, dealer, shuffle)


def check(view: SeatView, move: Move) -> Move | Refusal:
    """The move with nothing left open, or why it is not allowed.

    It sees only the seat's view, so a refusal cannot give away a hidden card.
    """
    try:
        return open_melding.judge(view, move)
    except Illegal as illegal:
        return illegal.refusal


def apply(state: State, seat: int, move: Move, *, shuffle: Shuffle) -> Step | Refusal:
    exact = check(seat_view(state, seat), move)
    if isinstance(exact, Refusal):
        return exact
    state, events = open_melding.carry_out(state, exact, shuffle)
    if result := state.result:
        scores = tuple(total + result.points(each) for each, total in enumerate(state.scores))
        winners = match_winners(state.rules, scores, state.hand_number)
        state = state._replace(scores=scores, winners=winners)
        events.append(Event(EventKind.HAND_ENDED, seat))
        events += [Event(EventKind.MATCH_ENDED, winner) for winner in winners]
    history = (*state.history, *(event.seen_by(None) for event in events))
    return Step(state._replace(history=history), exact, tuple(events))


def why_not_playing(view: SeatView) -> Refusal | None:
    """Why the seat cannot play or discard any card now, if it cannot."""
    try:
        open_melding.require_turn(view, drawn=True)
    except Illegal as illegal:
        return illegal.refusal
    return None


def goes_out_double(view: SeatView) -> bool:
    """Whether going out on this turn would be a rummy."""
    return view.table.rules.rummy_double and view.seat not in view.table.tabled_earlier


def plays_with(view: SeatView, cards: Cards) -> list[Play]:
    """Every legal meld, lay-off and swap of exactly these cards."""
    moves: list[Play] = [Meld(cards), LayOff(cards)]
    if len(cards) == 1:
        moves.append(Swap(cards[0]))
    found = []
    for move in moves:
        try:
            open_melding.require_turn(view, drawn=True)
            found += [play for play, _ in tabling.outcomes(tabling.Spread.of(view), move)]
        except Illegal:
            continue
    return found


def _deal(
    rules: Rules, scores: tuple[int, ...], number: int, dealer: int, shuffle: Shuffle
) -> Step:
    seats = len(scores)
    pack = shuffled(rules.all_cards(seats), shuffle)
    dealt = seats * rules.cards_dealt(seats)
    first = (dealer + 1) % seats
    event = Event(EventKind.DEALT, dealer, pack)
    state = State(
        rules=rules,
        scores=scores,
        hand_number=number,
        dealer=dealer,
        hands=tuple(tuple(sorted(pack[(s - first) % seats : dealt : seats])) for s in range(seats)),
        discards=(pack[dealt],),
        stock=pack[dealt + 1 :],
        turn=Turn(first),
        history=(event.seen_by(None),),
    )
    return Step(state, None, (event,))
