"""A record's `position`, as the state of a hand in progress."""

from collections import Counter
from typing import Any

from rummy_core.cards import Card, Cards
from rummy_core.melds import TableMeld, arrangements
from rummy_core.misfits import why_no_meld
from rummy_core.records.fields import (
    RecordError,
    a_list,
    a_number,
    an_object,
    one_a_seat,
    some_cards,
)
from rummy_core.rules import Rules, RulesError
from rummy_core.state import State, Turn

_KEYS = (
    *("hands", "melds", "discards", "stock", "rest", "turn"),
    *("scores", "hand", "pass", "opening", "upcard"),
)
_LARGEST = 1_000_000
_LONGEST_LIST = 100


class _Pack:
    """The cards that the position has not named yet."""

    def __init__(self, cards: Cards) -> None:
        self._whole = Counter(cards)
        self.left = Counter(cards)

    def pile(self, key: str, value: object) -> Cards:
        cards = some_cards(key, value)
        for card in cards:
            if card != card.in_hand:
                raise RecordError(f"{key}: {card} belongs in a meld. Elsewhere a joker is *.")
        self.remove(key, cards)
        return cards

    def remove(self, key: str, cards: Cards) -> None:
        for card in cards:
            if not self.left[card.in_hand]:
                raise RecordError(f"{key}: {self._one_too_many(card.in_hand)}")
            self.left[card.in_hand] -= 1

    def _one_too_many(self, card: Card) -> str:
        if count := self._whole[card]:
            return f"{card} is named too often: the game has only {count}."
        return 'this game has no jokers. Add them with "rules": {"jokers": 2}.'


def read_position(value: object, rules: Rules) -> State:
    """Raises RecordError."""
    position = an_object("position", value, _KEYS)
    _refuse_other_games(position)
    if "hands" not in position:
        raise RecordError("position.hands is missing.")
    named = a_list("position.hands", position["hands"], _LONGEST_LIST)
    seats = len(named)
    try:
        rules.check_seats(seats)
    except RulesError as error:
        raise RecordError(f"position.hands: {error}") from None

    pack = _Pack(rules.all_cards(seats))
    hands = [pack.pile(f"position.hands[{seat}]", hand) for seat, hand in enumerate(named)]
    tabled = a_list("position.melds", position.get("melds", []), _LONGEST_LIST)
    melds = [_meld(f"position.melds[{i}]", m, rules, seats, pack) for i, m in enumerate(tabled)]
    stock, discards = _piles(position, pack)
    turn = a_number("position.turn", position.get("turn", 0), 0, seats - 1)
    scores = one_a_seat("position.scores", position.get("scores", [0] * seats), seats)
    passes = rules.stock_passes or _LARGEST
    return State(
        rules=rules,
        scores=tuple(a_number("position.scores", total, -_LARGEST, _LARGEST) for total in scores),
        hand_number=a_number("position.hand", position.get("hand", 1), 1, _LARGEST),
        dealer=(turn - 1) % seats,
        hands=tuple(tuple(sorted(hand)) for hand in hands),
        stock=stock,
        discards=discards,
        turn=Turn(turn),
        melds=tuple(melds),
        stock_pass=a_number("position.pass", position.get("pass", 1), 1, passes),
        tabled_earlier=frozenset(meld.owner for meld in melds),
    )


def _refuse_other_games(position: dict[str, Any]) -> None:
    if position.get("opening", False) is not False:
        raise RecordError("position.opening must be false: only Gin offers the first upcard.")
    if "upcard" in position:
        raise RecordError("position.upcard is only for Oklahoma.")


def _piles(position: dict[str, Any], pack: _Pack) -> tuple[Cards, Cards]:
    discards = pack.pile("position.discards", position.get("discards", ""))
    stock = pack.pile("position.stock", position.get("stock", ""))
    rest = tuple(pack.left.elements())
    match position.get("rest", "stock"):
        case "stock":
            return stock + rest, discards
        case "discards":
            return stock, rest + discards
    raise RecordError('position.rest must be "stock" or "discards".')


def _meld(key: str, value: object, rules: Rules, seats: int, pack: _Pack) -> TableMeld:
    meld = an_object(key, value, ("seat", "cards"))
    seat = a_number(f"{key}.seat", meld.get("seat"), 0, seats - 1)
    cards = some_cards(f"{key}.cards", meld.get("cards"))
    pack.remove(f"{key}.cards", cards)
    found = arrangements(cards, rules, rules.packs(seats))
    if not found:
        raise RecordError(f"{key}.cards: {why_no_meld(cards, rules, rules.packs(seats))}")
    if len(found) > 1:
        raise RecordError(f"{key}.cards: say what each joker stands for, as in *5h or *K.")
    return TableMeld(seat, found[0], (seat,) * len(cards))
