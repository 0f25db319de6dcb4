"""The options of a game, the values that each takes, and what follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from rummy_core.cards import ACE, JOKER, PACK, Card, Cards

JOKER_POINTS = 15
MAX_TURNS = 400
MAX_TURNS_WITHOUT_DRAW = 50
MAX_UNDOS = 10  # In one turn, so that a turn and its history stay finite.

Value = bool | int | str | None


class RulesError(ValueError):
    """Rules that cannot be played. The message says why."""


@dataclass(frozen=True)
class Option:
    """A choice among `values`, or a whole number in a range; perhaps also None."""

    values: tuple[bool, ...] | tuple[str, ...] | range
    nullable: bool = False

    def allows(self, value: object) -> bool:
        if value is None:
            return self.nullable
        # The types are compared because True == 1.
        return type(value) is type(self.values[0]) and value in self.values

    def __str__(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]:,}"
        *most, last = (str(value).lower() for value in self.values)
        return f"{', '.join(most)} or {last}"


_SWITCH = Option((True, False))
OPTIONS: Mapping[str, Option] = MappingProxyType(
    {
        "hand_size": Option(range(5, 14), nullable=True),
        "aces": Option(("low", "high_or_low", "wrap")),
        "ace_value": Option(range(1, 26), nullable=True),
        "jokers": Option(range(3)),
        "meld_first": _SWITCH,
        "one_meld_per_turn": _SWITCH,
        "must_discard": _SWITCH,
        "return_taken": _SWITCH,
        "stock_passes": Option(range(1, 101), nullable=True),
        "reshuffle": _SWITCH,
        "exhausted": Option(("stalemate", "lowest_hand")),
        "rummy_double": _SWITCH,
        "scoring": Option(("winner", "penalty")),
        "target": Option(range(1, 5001), nullable=True),
        "hands": Option(range(1, 51), nullable=True),
    }
)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A preset with every option settled. Made by `make_rules`."""

    preset: str
    min_seats: int
    max_seats: int
    two_packs_from: int

    hand_size: int | None
    aces: str
    ace_value: int | None
    jokers: int
    meld_first: bool
    one_meld_per_turn: bool
    must_discard: bool
    return_taken: bool
    stock_passes: int | None
    reshuffle: bool
    exhausted: str
    rummy_double: bool
    scoring: str
    target: int | None
    hands: int | None

    def options(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in OPTIONS}

    def packs(self, seats: int) -> int:
        return 2 if seats >= self.two_packs_from else 1

    def all_cards(self, seats: int) -> Cards:
        return (PACK + (JOKER,) * self.jokers) * self.packs(seats)

    def cards_dealt(self, seats: int) -> int:
        if self.hand_size is not None:
            return self.hand_size
        return 10 if seats == 2 else 6 if seats in (5, 6) else 7

    def points(self, card: Card) -> int:
        """What the card costs when it is left in a hand."""
        if card.joker:
            return JOKER_POINTS
        if card.rank == ACE:
            return self.ace_value or (1 if self.aces == "low" else 15)
        return min(card.rank, 10)

    def check_seats(self, seats: int) -> None:
        """Raises RulesError unless this many can play."""
        if not self.min_seats <= seats <= self.max_seats:
            fixed = self.min_seats == self.max_seats
            allowed = self.min_seats if fixed else f"{self.min_seats} to {self.max_seats}"
            raise RulesError(f"This game is for {allowed} players, not {seats}.")
        each, total = self.cards_dealt(seats), len(self.all_cards(seats))
        if seats * each + 1 >= total:
            raise RulesError(
                f"Dealing {each} cards each to {seats} players leaves no stock "
                f"from {total} cards. Choose a smaller hand."
            )
