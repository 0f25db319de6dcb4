"""Says in a line what decided a move: the part of its value where it beats its nearest rival."""

from rummy_core.cards import Card, Cards, labels
from rummy_core.engine import goes_out_double
from rummy_core.masks import BITS, CARDS, each
from rummy_core.moves import Draw, Move, Take
from rummy_core.players.open_melding.arranging import Arrangement, Piece
from rummy_core.players.open_melding.faces import cards_of, ranks_of
from rummy_core.players.open_melding.weighing import Plan, Scales, Worth
from rummy_core.players.wording import MOST_NAMED, all_gone, one_of
from rummy_core.rules import Scorer
from rummy_core.views import SeatView

SWAP = "it wins you the joker"
NO_LOOSE = "every card has a use, so one must be given up"
PASS = "it ends the hand before you are left with more cards"


def going_out(view: SeatView) -> str:
    if goes_out_double(view):
        return "your whole hand goes down at once, which doubles the score"
    return "it empties your hand"


def shedding(piece: Piece) -> str:
    return f"it gets {_points(piece.points)} out of your hand"


def breaking(card: Card, piece: Piece | None) -> str:
    if card.joker or not piece:
        return "it gives away a joker"
    return "you could lay it off instead" if piece.onto else f"it is part of {labels(piece.played)}"


def last_take(gain: int) -> str:
    change = f"gains {_points(gain)}" if gain >= 0 else f"loses {_points(-gain)}"
    return f"the stock is gone, and against passing this {change}"


def tabling(scales: Scales, piece: Piece, plan: Plan, rival: Plan) -> str:
    if plan.value < rival.value:
        return f"it can wait: {_for_holding(scales, rival, plan)}"
    scored = scales.view.table.rules.scorer is Scorer.CARDS_TABLED
    gain = f"it scores {_points(piece.points)} now" if scored else shedding(piece)
    if _decider(plan, rival) == "risk" and (danger := _danger(scales)):
        return f"{gain}, and {danger}"
    return gain


def discard(scales: Scales, plan: Plan, plans: list[Plan]) -> str:
    others = (p for p in plans if p.tabling is plan.tabling and p is not plan)
    why = _for_discard(scales, plan, next(others, plan))
    tabled = next((p for p in plans if p.tabling.pieces), None)
    if tabled and plan is plans[0]:
        kept = labels(tabled.tabling.pieces[0].played)
        return f"{why}. Keep {kept} in hand for now, since {_for_holding(scales, plan, tabled)}"
    return why


def pick_up(
    scales: Scales, move: Move, cards: Cards, way: Arrangement, plan: Plan, out: bool
) -> str:
    if isinstance(move, Draw):
        if cards:
            use = "lets you go out" if out else _use(scales, cards[0], way)
            return f"the discards were not shuffled, so {cards[0].label} is next, and it {use}"
        return _for_drawing(scales, plan)
    if out:
        return "it lets you go out"
    if isinstance(move, Take):
        return f"it {_use(scales, cards[0], way)}"
    tabled = sum(piece.points for piece in way.pieces)
    return (
        f"with those {len(cards)} cards you have {_points(tabled)} to table, "
        f"and {way.left} left loose"
    )


def _for_drawing(scales: Scales, plan: Plan) -> str:
    if live := (plan.outs & scales.reading.unseen):
        if live.bit_count() <= MOST_NAMED:
            return f"the stock may bring {one_of(cards_of(live))}, which you could play"
        return f"{live.bit_count()} different unseen cards would meld or lay off"
    return "a new card may give you something to build on"


def _use(scales: Scales, card: Card, way: Arrangement) -> str:
    if card.joker:
        return "can stand for any card"
    if BITS[card] & scales.arranger.swaps and scales.arranger.may_lay_off:
        return "can be swapped for a joker"
    if piece := way.piece_with(card):
        return f"lays off on meld {piece.onto}" if piece.onto else f"makes {labels(piece.played)}"
    if BITS[card] & scales.arranger.ends:
        return "will lay off once you have melded"
    if partners := scales.arranger.pack.near[BITS[card]] & way.loose:
        return f"goes with your {labels(cards_of(partners))}"
    return "melds nothing, and only replaces another loose card"


def _for_discard(scales: Scales, plan: Plan, rival: Plan) -> str:
    pack, reading, face = scales.arranger.pack, scales.reading, plan.discard
    decider = _decider(plan, rival)
    if decider == "feeding":
        return _for_safety(scales, plan, rival)
    if decider == "risk" and pack.cost[face] > pack.cost[rival.discard]:
        danger = _danger(scales)
        return f"it sheds {_points(pack.cost[face])}" + (f", and {danger}" if danger else "")
    outs = 0
    for other in each(pack.near[face] & plan.kept):
        outs |= pack.pair_outs[face | other]
    outs &= ~plan.kept
    if not outs:
        return "none of your loose cards goes with it"
    if live := outs & reading.unseen:
        if live.bit_count() <= 2:
            return f"only {one_of(cards_of(live))} would complete it"
        return f"your other cards keep {(plan.outs & reading.unseen).bit_count()} ways to improve"
    if outs.bit_count() == 2 and not outs & ~ranks_of(face):
        return all_gone(cards_of(outs))
    return f"what would complete it is gone: {labels(cards_of(outs))}"


def _for_safety(scales: Scales, plan: Plan, rival: Plan) -> str:
    other = CARDS[rival.discard].label
    if rival.discard & rival.tabling.ends and not plan.discard & plan.tabling.ends:
        return f"it is safer than {other}, which could be laid off"
    if seen := scales.arranger.pack.near[rival.discard] & scales.reading.picked_up:
        return f"it is safer than {other}: the next player picked up {labels(cards_of(seen))}"
    return f"it is less likely than {other} to help the next player"


def _for_holding(scales: Scales, holding: Plan, tabled: Plan) -> str:
    match _decider(holding, tabled):
        case "rummy":
            return "going out all at once scores double"
        case "openings" | "feeding":
            return "tabling gives your opponents more to lay off on"
        case "prospects":
            return "in your hand those cards can still meld with your loose ones"
    if holding.tabling.ends != tabled.tabling.ends:
        return "tabling gives your opponents more to lay off on"
    return "there is little risk in keeping your choices open"


def _danger(scales: Scales) -> str | None:
    reading = scales.reading
    if reading.stock_ends_hand:
        return "the stock is about to run out"
    if reading.shortest <= 3:
        cards = "1 card" if reading.shortest == 1 else f"{reading.shortest} cards"
        return f"an opponent is down to {cards}"
    return None


def _decider(plan: Plan, rival: Plan) -> str:
    gains = [mine - theirs for mine, theirs in zip(plan.worth, rival.worth, strict=True)]
    return Worth._fields[gains.index(max(gains))]


def _points(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"
