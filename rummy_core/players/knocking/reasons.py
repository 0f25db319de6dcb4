"""Puts into words the facts that hard's evaluation used."""

from typing import NamedTuple

from rummy_core.masks import CARDS, each
from rummy_core.moves import Discard, GoOut, Knock, Move
from rummy_core.players.knocking.judge import Prospect, Showdown
from rummy_core.players.knocking.reading import Reading
from rummy_core.players.knocking.shapes import MATES, bits, cards_in, deadwood, highest
from rummy_core.players.wording import all_gone, one_of

_MUCH_SAFER = 0.15
_LIKELY = 0.6


class Choice(NamedTuple):
    """What was weighed in choosing a discard."""

    held: int
    reading: Reading
    prospects: dict[int, Prospect]
    knocks: list[Showdown]
    void: bool

    def reason(self, bit: int) -> str:
        if bit not in self.prospects:
            return f"it breaks up a meld, and leaves {deadwood(self.held ^ bit)[0]} in deadwood"
        kept = self.prospects[bit]
        if self.knocks:
            return self._not_knocking(kept, max(self.knocks))
        if self.void:
            return "you cannot knock, so any discard ends the hand with no score"
        return self._safer(bit) or self._hopeless(bit) or _keeps(kept)

    def _not_knocking(self, kept: Prospect, knock: Showdown) -> str:
        if not knock.deadwood:
            return "it passes up gin"
        risk = f"a knock risks an undercut ({knock.undercut:.0%})"
        if self.void:
            return f"it ends the hand with no score, where {risk}"
        if kept.value <= knock.value:
            return f"it passes up a knock, and {_keeps(kept).removeprefix('it ')}"
        if kept.gin_outs:
            return f"waiting beats knocking now: {one_of(cards_in(kept.gin_outs))} would be gin"
        return f"waiting beats knocking now: with {kept.deadwood} in deadwood you may undercut"

    def _safer(self, bit: int) -> str | None:
        odds = self.reading.odds
        plain = min(self.prospects, key=lambda b: (self.prospects[b].deadwood, -odds[b].wants))
        if odds[plain].wants - odds[bit].wants < _MUCH_SAFER:
            return None
        return (
            f"your opponent is less likely to meld it ({odds[bit].wants:.0%}) "
            f"than {CARDS[plain].label} ({odds[plain].wants:.0%})"
        )

    def _hopeless(self, bit: int) -> str | None:
        loose = deadwood(self.held)[1]
        if not bit & loose:
            return None
        needed = 0
        for mates in MATES[bit]:
            if mates & loose and (mates & ~self.held).bit_count() == 1:
                needed |= mates & ~self.held
        if not needed:
            dearest = highest(bit) == highest(loose)
            return "it is your highest loose card, and pairs with no other" if dearest else None
        live = needed & self.reading.unseen
        if not live:
            return all_gone(cards_in(needed))
        if all(self.reading.odds[card].holds > _LIKELY for card in each(live)):
            return f"it needs {one_of(cards_in(live))}, which your opponent probably holds"
        return None


def for_knocking(knock: Showdown) -> str:
    theirs = f"your opponent should have about {knock.their_count:.0f}"
    if not knock.deadwood:
        return f"it is gin, and {theirs} in deadwood"
    risk = f"the risk of an undercut is {knock.undercut:.0%}"
    return f"you have {knock.deadwood} in deadwood, {theirs}, and {risk}"


def for_taking(held: int, top: int, then: Move) -> str:
    if isinstance(then, GoOut):
        return f"{CARDS[top].label} gives you big gin"
    assert isinstance(then, Discard | Knock)
    count, loose = deadwood((held | top) ^ bits([then.card]))
    if isinstance(then, Knock):
        result = f"lets you knock with {count}" if count else "gives you gin"
        return f"{CARDS[top].label} {result}"
    use = f"replaces {then.card.label}" if top & loose else "goes into a meld"
    return f"{CARDS[top].label} {use}, taking your deadwood from {deadwood(held)[0]} to {count}"


def for_declining(held: int, top: int, drawing: Prospect) -> str:
    fault = "makes no meld" if deadwood(held | top)[1] & top else "gains too little"
    if drawing.gin_outs:
        hope = f"{one_of(cards_in(drawing.gin_outs))} from the stock would be gin"
    elif drawing.outs:
        hope = f"{one_of(cards_in(drawing.outs))} from the stock would meld"
    else:
        hope = "an unseen card may do more"
    return f"{CARDS[top].label} {fault}, and {hope}"


def _keeps(kept: Prospect) -> str:
    left = f"it leaves {kept.deadwood} in deadwood"
    if kept.gin_outs:
        return f"{left}, and {one_of(cards_in(kept.gin_outs))} would then be gin"
    return f"{left}, and {one_of(cards_in(kept.outs))} would then meld" if kept.outs else left
