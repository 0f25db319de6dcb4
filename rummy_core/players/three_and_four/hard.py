"""Hard: the move that leaves the most promising hand, and why."""

from functools import partial

from rummy_core.cards import Card
from rummy_core.engine import way_out
from rummy_core.flows.turns import discardable, pick_ups
from rummy_core.masks import each
from rummy_core.moves import Discard, Draw, Take
from rummy_core.nearness import BITS
from rummy_core.players.options import Option
from rummy_core.players.three_and_four.outlook import DRAW_GAIN, Outlook
from rummy_core.players.three_and_four.plans import Plans, bits, cards_in
from rummy_core.players.wording import all_gone, one_of
from rummy_core.views import SeatView


def hard_options(view: SeatView) -> list[Option]:
    outlook, held = Outlook(view), bits(view.hand)
    options = (
        _discards(view, outlook, held) if view.table.has_drawn else _pick_ups(view, outlook, held)
    )
    return sorted(options, key=lambda option: -option.value)


def _pick_ups(view: SeatView, outlook: Outlook, held: int) -> list[Option]:
    moves = pick_ups(view)
    if len(moves) == 1:
        return [Option(moves[0], 0.0, "the rules leave no choice")]
    top = view.table.discards[-1]
    aims = outlook.plans(held)
    if coming := outlook.next_draw:
        drawing = outlook.after_pick_up(held, coming, held | coming)
    else:
        drawing = outlook.value(outlook.promise(aims, held, gain=DRAW_GAIN))
    taking = outlook.after_pick_up(held, BITS[top], held)
    return [
        Option(Draw(), drawing, partial(_why_draw, outlook, aims, held, top)),
        Option(Take(), taking, partial(_why_take, outlook, aims, held, top)),
    ]


def _discards(view: SeatView, outlook: Outlook, held: int) -> list[Option]:
    aims = outlook.plans(held)
    out = None if aims.missing else way_out(view)
    options = [Option(out, 1.0, "it leaves a meld of three and a meld of four")] if out else []
    for card in discardable(view):
        value = outlook.after_discard(aims, held, BITS[card])
        options.append(
            Option(Discard(card), value, partial(_why_discard, outlook, aims, held, card))
        )
    return options


def _why_draw(outlook: Outlook, aims: Plans, held: int, top: Card) -> str:
    if outlook.next_draw:
        (coming,) = cards_in(outlook.next_draw)
        return f"the discards turn over in order, so {coming.label} is next"
    return f"{top.label} adds too little, and {_needs(aims, held)}"


def _why_take(outlook: Outlook, aims: Plans, held: int, top: Card) -> str:
    missing = outlook.plans(held | BITS[top]).missing
    if not missing:
        return f"{top.label} completes your hand"
    if missing < aims.missing:
        return f"with {top.label} you are only {_short(missing)}"
    return f"with {top.label} you are still {_short(missing)}, but can change what you wait for"


def _why_discard(outlook: Outlook, aims: Plans, held: int, card: Card) -> str:
    bit = BITS[card]
    if all(plan & bit for plan in aims.near):
        return f"it leaves you {_short(aims.missing + 1)}, to wait for other cards"
    if not aims.missing:
        return "it leaves a meld of three and a meld of four"
    needed = outlook.completers(held, bit)
    if needed and not needed & ~outlook.gone:
        return all_gone(cards_in(needed))
    unfed = max(each(held), key=lambda other: outlook.promise(aims, held, other))
    if outlook.feeds.get(unfed, 0) > outlook.feeds.get(bit, 0):
        return f"the next player's pick-ups suggest that they want {one_of(cards_in(unfed))} more"
    return f"without it {_needs(aims, held, bit)}"


def _needs(aims: Plans, held: int, discard: int = 0) -> str:
    wanted = 0
    for plan in aims.near:
        if not plan & discard:
            wanted |= plan & ~held
    if not wanted:
        return "your melds are complete"
    if aims.missing == 1:
        return f"{one_of(cards_in(wanted))} would win"
    return f"you are {_short(aims.missing)}, with {one_of(cards_in(wanted))} to help"


def _short(missing: int) -> str:
    return f"{missing} card{'s' * (missing != 1)} short"
