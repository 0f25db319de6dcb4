"""The pairs of a three and a four that a hand could aim for, as bits."""

from collections.abc import Iterable
from typing import NamedTuple

from rummy_core.cards import Card, Cards
from rummy_core.nearness import BITS, melds_of

HAND = 7


class Plans(NamedTuple):
    """Each plan is the seven cards of a winning hand. The `near` ones lack `missing` cards."""

    missing: int
    near: set[int]
    further: set[int]  # These lack one more.


def bits(cards: Iterable[Card]) -> int:
    return sum(map(BITS.__getitem__, cards))


def cards_in(held: int) -> Cards:
    return tuple(sorted(card for card, bit in BITS.items() if bit & held))


def plans(held: int, aces: str, gone: int = 0, *, further: bool = False) -> Plans:
    """Plans that need a card in `gone` are left out, unless there is no other."""
    threes, fours = (
        sorted(
            [
                ((meld & held).bit_count(), meld)
                for meld, _ in melds_of(size, aces)
                if not meld & gone
            ],
            reverse=True,
        )
        for size in (3, 4)
    )
    found: list[set[int]] = [set() for _ in range(HAND + 1)]
    most = 0
    for in_four, four in fours:
        for in_three, three in threes:
            if in_four + in_three < most - further:
                break
            if not four & three:
                most = max(most, in_four + in_three)
                found[in_four + in_three].add(four | three)
    if not found[most]:
        return plans(held, aces, further=further)
    return Plans(HAND - most, found[most], found[most - 1] if further and most else set())
