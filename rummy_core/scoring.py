"""The score of a hand, item by item, and the end of a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rummy_core.cards import Cards
from rummy_core.rules import Rules


class Ending(StrEnum):
    OUT = "out"
    RUMMY = "rummy"
    LOWEST_HAND = "lowest_hand"
    STOCK_EXHAUSTED = "stock_exhausted"
    NO_DRAWS = "no_draws"
    TOO_LONG = "too_long"


@dataclass(frozen=True)
class Score:
    """What a seat adds to its total: the sum of `items`, times `factor`, over `shared_by`.

    Each item is the seat whose cards it comes from, and its points.
    """

    seat: int
    items: tuple[tuple[int, int], ...]
    factor: int = 1
    shared_by: int = 1

    @property
    def points(self) -> int:
        return sum(points for _, points in self.items) * self.factor // self.shared_by


@dataclass(frozen=True)
class HandResult:
    """The hands as they were left, what each was worth, and who scored what."""

    ending: Ending
    went_out: int | None
    hands: tuple[Cards, ...]
    held: tuple[int, ...]
    scores: tuple[Score, ...]

    def points(self, seat: int) -> int:
        return sum(score.points for score in self.scores if score.seat == seat)


def hand_points(cards: Cards, rules: Rules) -> int:
    return sum(map(rules.points, cards))


def score_hand(
    rules: Rules, hands: tuple[Cards, ...], ending: Ending, went_out: int | None
) -> HandResult:
    held = tuple(hand_points(hand, rules) for hand in hands)
    factor = 2 if ending is Ending.RUMMY else 1
    others = tuple((seat, points) for seat, points in enumerate(held) if seat != went_out)
    scores: list[Score]
    if went_out is None and ending is not Ending.LOWEST_HAND:
        scores = []
    elif rules.scoring == "penalty":
        scores = [Score(seat, ((seat, points),), factor) for seat, points in others]
    elif went_out is not None:
        scores = [Score(went_out, others, factor)]
    else:
        least = min(held)
        lowest = [seat for seat, points in others if points == least]
        gaps = tuple((seat, points - least) for seat, points in others if points > least)
        scores = [Score(seat, gaps, shared_by=len(lowest)) for seat in lowest]
    return HandResult(ending, went_out, hands, held, tuple(scores))


def places(rules: Rules, totals: Sequence[int]) -> list[int]:
    """The place of each total, from 1. Equal totals share a place."""
    sign = -1 if rules.scoring == "penalty" else 1
    return [1 + sum(sign * other > sign * total for other in totals) for total in totals]


def finish_reached(rules: Rules, totals: Sequence[int], hands_played: int) -> bool:
    """Whether the match is long enough. It still goes on while first place is shared."""
    return (rules.target is not None and max(totals) >= rules.target) or (
        rules.hands is not None and hands_played >= rules.hands
    )


def match_winners(rules: Rules, totals: Sequence[int], hands_played: int) -> tuple[int, ...]:
    first = tuple(seat for seat, place in enumerate(places(rules, totals)) if place == 1)
    return first if len(first) == 1 and finish_reached(rules, totals, hands_played) else ()
