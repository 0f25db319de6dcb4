"""Moves as they are typed into slash commands, and what autocomplete suggests for them."""

import re
from collections.abc import Callable, Iterable

from bot.screens.move_names import knock_label
from bot.screens.parts import Choice
from bot.screens.words import as_text
from bot.tables.draft import Refused
from rummy_core import NotationError, engine, shorthand, solver
from rummy_core.cards import Card, Cards, labels, notation, without
from rummy_core.flows import turns
from rummy_core.flows.buried import buried_offers
from rummy_core.knocks import knocks
from rummy_core.melds import MIN_MELD, arrangements
from rummy_core.moves import Discard, Draw, Knock, LayOff, Meld, Move, Swap, Take, TakeBuried
from rummy_core.refusals import Refusal, RefusalCode
from rummy_core.typed import parse_cards
from rummy_core.views import SeatView

_SUGGESTIONS = 25
_LONGEST_SUGGESTION = 100


def cards(text: str, view: SeatView | None = None, fits: Callable[[Cards], object] = bool) -> Cards:
    """With a view, shorthand is read against the hand, and `fits` picks among its readings."""
    try:
        found = shorthand.resolve(text, view.hand, fits) if view else parse_cards(text)
    except NotationError as error:
        raise Refused(as_text(str(error))) from None
    if not found:
        raise Refused("Name a card, such as `7h` or `queen of spades`.")
    return found


def one_card(text: str, view: SeatView | None = None) -> Card:
    found = cards(text, view)
    if len(found) > 1:
        raise Refused(f"Name one card, not {len(found)}.")
    return found[0]


def meld(view: SeatView | None, text: str) -> Move:
    return Meld(cards(text, view, lambda some: view and _is_meld(view, some)))


def lay_off(view: SeatView | None, text: str, onto: int | None) -> Move:
    """A card that a joker stands for is swapped in. If it could also be laid off, ask."""

    def ways_to_play(some: Cards) -> tuple[Move, ...]:
        plays = engine.plays_with(view, some) if view else []
        return tuple(p for p in plays if not isinstance(p, Meld) and onto in (None, p.onto))

    laid = cards(text, view, ways_to_play)
    ways = ways_to_play(laid)
    if not any(isinstance(way, Swap) for way in ways):
        return LayOff(laid, onto)
    if len(ways) > 1:
        raise Refused("That card can be played in more than one way.", ways)
    return ways[0]


def take(view: SeatView | None, text: str | None, play: str | None, onto: int | None) -> Move:
    """Without a play, a buried card asks for one."""
    if text is None or view is None:
        return Take()
    card = one_card(text)
    if play is None and view.table.discards[-1:] == (card,):
        return Take()
    if play is None and (ways := [o.moves for o in buried_offers(view) if o.card == card]):
        raise Refused("That card must be played at once.", ways[0])
    buried = view.table.rules.buried_takes and card in view.table.discards
    if play is None and buried and turns.is_to_move(view, drawn=False):
        raise Refused(f"A buried card must be played at once, and {card.label} makes no meld.")
    played = cards(play) if play else (card,)
    how = LayOff(played, onto) if onto or len(played) < MIN_MELD else Meld(played)
    return TakeBuried(card, how)


def knock(view: SeatView | None, text: str | None, melds: str | None) -> Move:
    if view is None:
        return Draw()  # Any move is refused for the same reason: the member has no cards.
    # A comma parts melds when spaces part their cards.
    parts = re.split("[/;]", melds) if melds else []
    if len(parts) == 1 and all(len(each.split()) >= MIN_MELD for each in parts[0].split(",")):
        parts = parts[0].split(",")
    arranged = tuple(cards(each, view) for each in parts)
    if text:
        return Knock(one_card(text, view), arranged)
    loose = [card for card in view.hand if all(card not in meld for meld in arranged)]
    best = [offer.card for offer in knocks(view) if offer.card in loose]
    rules, packs = view.table.rules, view.table.packs
    return Knock(
        best[0] if best else solver.best_discard(view.hand, loose or view.hand, rules, packs),
        arranged,
    )


def suggest_takes(view: SeatView, typed: str) -> list[Choice]:
    takeable = (*view.table.discards[-1:], *(offer.card for offer in buried_offers(view)))
    return _choices((card,) for card in takeable if _matches(card, typed))


def suggest_knocks(view: SeatView, typed: str) -> list[Choice]:
    offers = (offer for offer in knocks(view) if _matches(offer.card, typed))
    return [Choice(knock_label(offer.card, offer.points), str(offer.card)) for offer in offers]


def suggest_discards(view: SeatView, typed: str) -> list[Choice]:
    held = sorted(dict.fromkeys(view.hand), key=view.table.rules.points, reverse=True)
    barred = (RefusalCode.JUST_TAKEN,)
    allowed = (card for card in held if _refusal(view, Discard(card)) not in barred)
    meant = {card for some in shorthand.readings(typed, view.hand) for card in some}
    return _choices((card,) for card in allowed if _matches(card, typed) or card in meant)


def suggest_melds(view: SeatView, typed: str) -> list[Choice]:
    melds, _ = solver.best_melds(view.hand, view.table.rules, view.table.packs)
    chosen, rest = _split(typed)
    whole = [
        meld
        for meld in melds
        if {card.in_hand for card in chosen} <= {card.in_hand for card in meld}
        and any(_matches(card, rest) for card in meld)
    ]
    meant = shorthand.readings(typed, view.hand)[:_SUGGESTIONS]
    whole += [meld for meld in melds if any(set(some) <= set(meld) for some in meant)]
    longer = (each for some in meant for each in _continued(view, some, ""))
    whole += [tuple(sorted(each)) for each in longer if _is_meld(view, each)]
    return _choices([*whole, *_continued(view, chosen, rest)])


def suggest_lay_offs(view: SeatView, typed: str) -> list[Choice]:
    chosen, rest = _split(typed)
    options = _continued(view, chosen, rest) or shorthand.readings(typed, view.hand)[:_SUGGESTIONS]
    return _choices(sorted(options, key=lambda cards: not engine.plays_with(view, cards)))


def suggest_targets(view: SeatView, typed_cards: str) -> list[Choice]:
    """The melds on the table, those that take the cards first."""
    meant = shorthand.readings(typed_cards, view.hand)[:_SUGGESTIONS] or [_split(typed_cards)[0]]
    plays = [play for some in meant for play in engine.plays_with(view, some)]
    fitting = {play.onto for play in plays if not isinstance(play, Meld)}
    numbered = sorted(enumerate(view.table.melds, 1), key=lambda each: each[0] not in fitting)
    return [
        Choice(f"{number}: {labels(meld.cards)}"[:_LONGEST_SUGGESTION], str(number))
        for number, meld in numbered[:_SUGGESTIONS]
    ]


def _is_meld(view: SeatView, some: Cards) -> bool:
    return bool(arrangements(some, view.table.rules, view.table.packs))


def _continued(view: SeatView, chosen: Cards, rest: str) -> list[Cards]:
    """What has been typed, and that with each other card of the hand after it."""
    try:
        left = without(view.hand, chosen)
    except ValueError:
        return []
    longer = [(*chosen, card) for card in left if _matches(card, rest)]
    return [chosen, *longer] if chosen and not rest else longer


def _split(typed: str) -> tuple[Cards, str]:
    """The cards typed so far, and the beginning of the next."""
    typed = typed[:_LONGEST_SUGGESTION]
    for cut in (len(typed), *reversed([gap.start() for gap in re.finditer("[ ,]", typed)])):
        try:
            return parse_cards(typed[:cut]), typed[cut:].strip(" ,")
        except NotationError:
            continue
    return (), typed


def _matches(card: Card, typed: str) -> bool:
    whole, start = _split(typed)
    if whole:
        return card.in_hand == whole[0].in_hand
    start = start.strip().lower()
    spellings = (str(card), card.label, card.words, card.words.split()[-1])
    return any(each.lower().startswith(start) for each in spellings)


def _refusal(view: SeatView, move: Move) -> RefusalCode | None:
    ruling = engine.check(view, move)
    return ruling.code if isinstance(ruling, Refusal) else None


def _choices(options: Iterable[Cards]) -> list[Choice]:
    fitting = (each for each in dict.fromkeys(options) if len(labels(each)) <= _LONGEST_SUGGESTION)
    return [Choice(labels(each), notation(each)) for each in fitting][:_SUGGESTIONS]
