"""A match as JSON values, and back.

Hosts keep these in their databases, so every later release must open them: to change the
format, raise VERSION and go on reading the old one. Event kinds and endings are stored by value.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from rummy_core.cards import ACE, JOKER, KING, PACK, Card, Cards
from rummy_core.events import Event, EventKind
from rummy_core.melds import TableMeld, arrangements
from rummy_core.presets import PRESETS
from rummy_core.rules import OPTIONS, Rules
from rummy_core.scoring import Ending, HandResult, Score
from rummy_core.state import Checkpoint, State, Turn

VERSION = 1

_LARGEST = 10**9
_SEAT_FIELDS = ("min_seats", "max_seats", "two_packs_from")
_SPELLINGS = {
    card: str(card)
    for card in (
        *PACK,
        JOKER,
        *(card._replace(joker=True) for card in PACK),
        *(Card(rank, "", joker=True) for rank in range(ACE, KING + 1)),
    )
}
_CARDS = {spelling: card for card, spelling in _SPELLINGS.items()}

_T = TypeVar("_T")


class SaveError(ValueError):
    """A save that is damaged, or from a later release. The message never shows a card."""


def dump_rules(rules: Rules) -> dict[str, Any]:
    """Every value, so that a match is not changed by a change to its preset."""
    seats = {name: getattr(rules, name) for name in _SEAT_FIELDS}
    return {"version": VERSION, "preset": rules.preset, **seats, **rules.options()}


def load_rules(data: object) -> Rules:
    """Raises SaveError."""
    saved = _versioned(data)
    with _reading("rules"):
        _require(saved["preset"] in PRESETS)
        _require(all(option.allows(saved[name]) for name, option in OPTIONS.items()))
        values: dict[str, Any] = {name: saved[name] for name in ("preset", *OPTIONS)}
        values |= {name: _number(saved[name], 1) for name in _SEAT_FIELDS}
        rules = Rules(**values)
        _require(rules.target is not None or rules.hands is not None)
        rules.check_seats(rules.min_seats)
    return rules


def dump_state(state: State) -> dict[str, Any]:
    """The whole state, hidden cards included: store it, never show it."""
    turn = state.turn
    card = _spelled((turn.card,)) if turn.card else ""
    return {
        "version": VERSION,
        "rules": dump_rules(state.rules),
        "scores": list(state.scores),
        "hand": state.hand_number,
        "dealer": state.dealer,
        "hands": [_spelled(hand) for hand in state.hands],
        "stock": _spelled(state.stock),
        "discards": _spelled(state.discards),
        "turn": [turn.seat, card, turn.taken, turn.melds_made, turn.tabled],
        "undo": [turn.undos, _dump_checkpoint(turn.checkpoint)],
        "melds": _dump_melds(state.melds),
        "pass": state.stock_pass,
        "tabled": sorted(state.tabled_earlier),
        "turns": [state.turns, state.turns_without_draw],
        "history": ",".join(map(_dump_event, state.history)),
        "result": _dump_result(state.result) if state.result else None,
        "winners": list(state.winners),
    }


def load_state(data: object) -> State:
    """Raises SaveError."""
    saved = _versioned(data)
    rules = load_rules(saved.get("rules"))
    with _reading("cards"):
        hands = tuple(tuple(sorted(_cards(hand))) for hand in _exactly(list, saved["hands"]))
        seats = len(hands)
        rules.check_seats(seats)
        stock, discards = _cards(saved["stock"]), _cards(saved["discards"])
        melds = tuple(_load_meld(meld, rules, seats) for meld in _exactly(list, saved["melds"]))
        tabled = [card.in_hand for meld in melds for card in meld.cards]
        held = [card for hand in hands for card in hand]
        _require(sorted([*held, *stock, *discards, *tabled]) == sorted(rules.all_cards(seats)))
    with _reading("scores"):
        scores = tuple(_number(total, -_LARGEST) for total in _exactly(list, saved["scores"]))
        result = None if saved["result"] is None else _load_result(saved["result"], hands)
        winners = _seats(saved["winners"], seats)
        _require(len(scores) == seats and (result is not None or not winners))
    with _reading("history"):
        entries = _exactly(str, saved["history"]).split(",") if saved["history"] != "" else []
        history = tuple(_load_event(entry, seats) for entry in entries)
    with _reading("turn"):
        turns, turns_without_draw = map(_number, _exactly(list, saved["turns"]))
        turn = _load_turn(saved["turn"], seats)
        undos, checkpoint = _exactly(list, saved.get("undo", [0, None]))
        turn = turn._replace(undos=_number(undos))
        if checkpoint is not None:
            before = _load_checkpoint(checkpoint, rules, seats)
            needed = Counter(card.in_hand for meld in before.melds for card in meld.cards)
            _require(needed <= Counter([*tabled, *hands[turn.seat]]))
            _require(turn.tabled and 0 <= len(melds) - len(before.melds) <= turn.melds_made)
            turn = turn._replace(checkpoint=before)
        return State(
            rules=rules,
            scores=scores,
            hand_number=_number(saved["hand"], 1),
            dealer=_seat(saved["dealer"], seats),
            hands=hands,
            stock=stock,
            discards=discards,
            turn=turn,
            melds=melds,
            stock_pass=_number(saved["pass"], 1, rules.stock_passes or _LARGEST),
            tabled_earlier=frozenset(_seats(saved["tabled"], seats)),
            turns=turns,
            turns_without_draw=turns_without_draw,
            history=history,
            result=result,
            winners=winners,
        )


# The whole history is written after every move, and the same few events keep coming back.
@lru_cache(maxsize=8192)
def _dump_event(event: Event) -> str:
    parts = (event.kind.value, str(event.seat), _spelled(event.cards), str(event.meld or ""))
    return ":".join(parts).rstrip(":")


def _load_event(entry: str, seats: int) -> Event:
    parts = entry.split(":")
    kind, seat, cards, meld = parts + [""] * (4 - len(parts))
    number = _number(int(meld), 1) if meld else None
    event = Event(EventKind(kind), _seat(int(seat), seats), _cards(cards), number)
    _require(event == event.seen_by(None))
    return event


def _dump_result(result: HandResult) -> list[Any]:
    # Scores are stored and not worked out again, because a later release may score differently.
    scores = [
        [score.seat, [list(item) for item in score.items], score.factor, score.shared_by]
        for score in result.scores
    ]
    return [result.ending.value, result.went_out, list(result.held), scores]


def _load_result(saved: Any, hands: tuple[Cards, ...]) -> HandResult:
    ending, went_out, held, scores = _exactly(list, saved)
    seats = len(hands)
    _require(len(_exactly(list, held)) == seats)
    return HandResult(
        Ending(ending),
        None if went_out is None else _seat(went_out, seats),
        hands,
        tuple(map(_number, held)),
        tuple(_load_score(score, seats) for score in _exactly(list, scores)),
    )


def _load_score(saved: Any, seats: int) -> Score:
    seat, items, factor, shared_by = _exactly(list, saved)
    pairs = ((_seat(source, seats), _number(points)) for source, points in _exactly(list, items))
    return Score(_seat(seat, seats), tuple(pairs), _number(factor, 1), _number(shared_by, 1, seats))


def _dump_melds(melds: tuple[TableMeld, ...]) -> list[Any]:
    return [[meld.owner, _spelled(meld.cards), list(meld.players)] for meld in melds]


def _dump_checkpoint(checkpoint: Checkpoint | None) -> list[Any] | None:
    return [_dump_melds(checkpoint.melds), checkpoint.tabled] if checkpoint else None


def _load_checkpoint(saved: Any, rules: Rules, seats: int) -> Checkpoint:
    melds, tabled = _exactly(list, saved)
    loaded = tuple(_load_meld(meld, rules, seats) for meld in _exactly(list, melds))
    return Checkpoint(loaded, _exactly(bool, tabled))


def _load_meld(saved: Any, rules: Rules, seats: int) -> TableMeld:
    owner, cards, players = _exactly(list, saved)
    meld = TableMeld(_seat(owner, seats), _cards(cards), _seats(players, seats))
    _require(len(meld.players) == len(meld.cards))
    _require(meld.cards in arrangements(meld.cards, rules, rules.packs(seats)))
    return meld


def _load_turn(saved: Any, seats: int) -> Turn:
    seat, spelling, taken, melds_made, tabled = _exactly(list, saved)
    card = None if spelling == "" else _CARDS[spelling]
    _require(card == card.in_hand if card else not (taken or melds_made or tabled))
    return Turn(
        _seat(seat, seats), card, _exactly(bool, taken), _number(melds_made), _exactly(bool, tabled)
    )


def _versioned(data: object) -> dict[str, Any]:
    with _reading("version"):
        saved = _exactly(dict, data)
        version = _number(saved["version"], 1)
    if version > VERSION:
        raise SaveError(f"This save has version {version}: it needs a later release.")
    return saved


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError):
        # The cause is dropped because it may quote a hidden card.
        raise SaveError(f"This save is damaged: its {part} cannot be read.") from None


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _exactly(kind: type[_T], value: object) -> _T:
    if type(value) is not kind:
        raise TypeError
    return value


def _number(value: object, least: int = 0, most: int = _LARGEST) -> int:
    number = _exactly(int, value)
    _require(least <= number <= most)
    return number


def _seat(value: object, seats: int) -> int:
    return _number(value, 0, seats - 1)


def _seats(values: object, seats: int) -> tuple[int, ...]:
    return tuple(_seat(value, seats) for value in _exactly(list, values))


def _spelled(cards: Cards) -> str:
    return " ".join([_SPELLINGS[card] for card in cards])


def _cards(text: object) -> Cards:
    return tuple(_CARDS[spelling] for spelling in _exactly(str, text).split())
