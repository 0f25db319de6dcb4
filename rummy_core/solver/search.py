"""The choice of pieces that leaves the least in hand: branch and bound over packed counts."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rummy_core.cards import Cards

# Counts are packed into one integer, a field each. The top bit of a field is its guard: it is
# borrowed when too much is taken, so one subtraction tests all that a piece needs.
FIELD = 5
_GUARD = 1 << FIELD - 1


class Piece(NamedTuple):
    """A new meld, a lay-off or a swap, with any jokers in it placed."""

    need: int  # What it takes from the packed counts.
    jokers: int  # How many it uses: -1 for a swap.
    room: int  # How it changes the number of places where a spare joker could go.
    cards: Cards
    onto: int | None = None  # None for a new meld.
    opens: bool = False  # Whether it can be the seat's first meld, made before any swap.


class Choice(NamedTuple):
    cost: int
    pieces: tuple[Piece, ...]


class Search:
    """Settles the fields in order, each by one of its pieces or by leaving it at its cost.

    `costs` covers the first fields: the table's jokers, which are free to leave, then the
    hand's natural cards. The other fields only limit what can be combined.
    """

    def __init__(
        self, pieces: Iterable[Piece], costs: Sequence[int], joker_cost: int, fields: int
    ) -> None:
        self._costs = costs
        self._joker_cost = joker_cost
        self._to_settle = (1 << FIELD * len(costs)) - 1
        self._table_jokers = (1 << FIELD * costs.count(0)) - 1
        ones = ((1 << FIELD * fields) - 1) // ((1 << FIELD) - 1)
        self._guards = ones * _GUARD
        self._pieces: list[list[Piece]] = [[] for _ in costs]
        needed = [0] * len(costs)
        for piece in sorted(pieces, key=lambda piece: (piece.jokers, -len(piece.cards))):
            field = _first_field(piece.need)
            self._pieces[field].append(piece)
            needed[field] |= piece.need
        # Forgetting the limits that no later piece meets lets more positions share an answer.
        self._matters = [0] * len(costs)
        later = 0
        for field in reversed(range(len(costs))):
            later |= needed[field]
            used = (later + self._guards - ones) & self._guards
            self._matters[field] = (used - used // _GUARD) | self._to_settle
        self._known: dict[tuple[int, int, int, bool], Choice | int] = {}

    def best(
        self, left: int, jokers: int, size: int, room: int, owed: bool, limit: int
    ) -> Choice | None:
        """The cheapest choice that costs less than `limit`.

        `size` counts the cards in hand, and `owed` says that a first meld is still needed.
        """
        # A joker can be kept back on credit, but only a swap can pay for it.
        if limit <= 0 or (jokers < 0 and not left & self._table_jokers):
            return None
        if not left & self._to_settle:
            cost = self._joker_cost * max(0, jokers - max(0, room))
            return None if owed or cost >= limit else Choice(cost, ())
        field = _first_field(left)
        left &= self._matters[field]
        room = min(room, size) if jokers or left & self._table_jokers else 0
        key = (left, jokers, room, owed)
        known = self._known.get(key, 0)
        if not isinstance(known, int):
            return known if known.cost < limit else None
        if known >= limit:  # An earlier search found nothing cheaper than this.
            return None

        best = None
        cost = self._costs[field]
        rest = left - (1 << FIELD * field)
        # A table joker is left alone first, so that a swap is chosen only when it gains.
        if not cost and (best := self.best(rest, jokers, size, room, owed, limit)):
            limit = best.cost
        guards = self._guards
        guarded = left | guards
        for piece in self._pieces[field]:
            if piece.jokers > jokers or limit <= known:
                break
            after = guarded - piece.need
            if after & guards == guards and (
                found := self.best(
                    after ^ guards,
                    jokers - piece.jokers,
                    size - len(piece.cards) if cost else size,
                    room + piece.room,
                    owed and not piece.opens,
                    limit,
                )
            ):
                best, limit = Choice(found.cost, (piece, *found.pieces)), found.cost
        if cost and (found := self.best(rest, jokers, size - 1, room, owed, limit - cost)):
            best = Choice(found.cost + cost, found.pieces)
        self._known[key] = best or limit
        return best


def _first_field(packed: int) -> int:
    return ((packed & -packed).bit_length() - 1) // FIELD
