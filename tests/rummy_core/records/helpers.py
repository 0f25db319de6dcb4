import random

from rummy_core import apply, new_match, next_hand, seat_view
from rummy_core.players.greedy import greedy_move
from rummy_core.records import read_record, replay


def seeded(seed):
    rng = random.Random(seed)
    return lambda cards: rng.sample(cards, len(cards))


def never_shuffle(cards):
    raise AssertionError("This record leaves nothing to chance.")


def record(hands, moves="", *, preset="standard", rules=None, melds=(), **position):
    """Hands are separated by | and moves by commas; a meld is (seat, cards)."""
    position = {key.rstrip("_"): value for key, value in position.items()}
    return {
        "format": 1,
        "preset": preset,
        "rules": rules or {},
        "position": {
            "hands": hands.split("|"),
            "melds": [{"seat": seat, "cards": cards} for seat, cards in melds],
            **position,
        },
        "moves": moves.split(", ") if isinstance(moves, str) and moves else list(moves),
    }


def replayed(data, shuffle=never_shuffle):
    return replay(read_record(data), shuffle=shuffle)


def greedy_steps(rules, seats, dealer, seed):
    shuffle = seeded(seed)
    step = new_match(rules, seats, dealer=dealer, shuffle=shuffle)
    yield step
    while not (state := step.state).winners:
        if state.result:
            step = next_hand(state, shuffle=shuffle)
        else:
            seat = state.turn.seat
            step = apply(state, seat, greedy_move(seat_view(state, seat)), shuffle=shuffle)
        yield step
