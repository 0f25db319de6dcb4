"""A replayed record in words, for a terminal."""

from collections.abc import Iterator

from rummy_core.cards import labels
from rummy_core.events import Event, EventKind
from rummy_core.records import Record, Replay
from rummy_core.rules import MAX_TURNS, MAX_TURNS_WITHOUT_DRAW
from rummy_core.scoring import Ending, HandResult, Score
from rummy_core.state import State, Step

_LONGEST_NAME = 40
_DEEDS = {
    EventKind.DEALT: "{name} deals.",
    EventKind.STOCK_REBUILT: "The discards become the stock.",
    EventKind.DREW: "{name} draws {cards}.",
    EventKind.TOOK: "{name} takes {cards} from the discards.",
    EventKind.MELDED: "{name} melds {cards}.",
    EventKind.LAID_OFF: "{name} lays off {cards} on meld {meld}.",
    EventKind.SWAPPED: "{name} swaps {cards} for the joker in meld {meld}.",
    EventKind.UNDID: "{name} takes back {cards}.",
    EventKind.DISCARDED: "{name} discards {cards}.",
}
_ENDINGS = {
    Ending.OUT: "{name} goes out.",
    Ending.RUMMY: "{name} goes rummy, which scores double.",
    Ending.LOWEST_HAND: "The stock is used up, and the hands are counted.",
    Ending.STOCK_EXHAUSTED: "Stalemate: the stock is used up.",
    Ending.NO_DRAWS: f"Stalemate: nobody drew from the stock for {MAX_TURNS_WITHOUT_DRAW} turns.",
    Ending.TOO_LONG: f"Stalemate: the hand has lasted {MAX_TURNS} turns.",
}


class Narrator:
    """Pass `watch` to `replay`, then ask for the `story`."""

    def __init__(self, record: Record) -> None:
        self._record = record
        names = record.names or ("",) * record.seats
        self._names = [_printable(name) or f"Seat {seat}" for seat, name in enumerate(names)]
        self._lines = [f"{record.rules.preset.capitalize()} Rummy for {record.seats}."]
        if record.position:
            self._lines += self._table(record.position)

    def watch(self, number: int, step: Step) -> None:
        deeds = (self._deed(event) for event in step.events if event.kind in _DEEDS)
        self._lines.append(f"{number}. {' '.join(deeds)}")
        if step.move is None:
            self._lines += self._table(step.state)
        if step.state.result:
            self._lines += self._result(step.state, step.state.result)

    def story(self, replay: Replay) -> str:
        lines = list(self._lines)
        if replay.refused and replay.refusal:
            move = self._record.moves[replay.refused - 1]
            lines.append(f"Move {replay.refused} ({move}) is refused: {replay.refusal.reason}")
        if self._record.moves and not replay.state.result:
            lines += self._table(replay.state)
        return "\n".join(lines)

    def _deed(self, event: Event) -> str:
        name, cards = self._names[event.seat], labels(event.cards)
        return _DEEDS[event.kind].format(name=name, cards=cards, meld=event.meld)

    def _table(self, state: State) -> Iterator[str]:
        task = "play or discard" if state.turn.card else "draw"
        yield f"Hand {state.hand_number}: {self._names[state.turn.seat]} is to {task}."
        for name, hand in zip(self._names, state.hands, strict=True):
            yield f"  {name} holds {labels(hand) or 'nothing'}"
        for number, meld in enumerate(state.melds, 1):
            yield f"  Meld {number} ({self._names[meld.owner]}): {labels(meld.cards)}"
        top = state.discards[-1].label if state.discards else "none"
        yield f"  Top discard: {top}. Stock: {len(state.stock)}, pass {state.stock_pass}."

    def _result(self, state: State, result: HandResult) -> Iterator[str]:
        yield _ENDINGS[result.ending].format(name=self._names[state.turn.seat])
        for name, hand, points in zip(self._names, result.hands, result.held, strict=True):
            if hand:
                yield f"  {name} is left with {labels(hand)}, worth {points}."
        for score in result.scores:
            yield f"  {self._names[score.seat]} adds {_sum(score)}."
        totals = zip(self._names, state.scores, strict=True)
        yield f"Totals: {', '.join(f'{name} {total}' for name, total in totals)}."
        for seat in state.winners:
            yield f"{self._names[seat]} wins the match."


def _sum(score: Score) -> str:
    working = " + ".join(str(points) for _, points in score.items) or "0"
    scale = f" × {score.factor}" if score.factor > 1 else ""
    scale += f" / {score.shared_by}" if score.shared_by > 1 else ""
    if scale:
        working = (f"({working})" if len(score.items) > 1 else working) + scale
    return working if working == str(score.points) else f"{working} = {score.points}"


def _printable(name: str) -> str:
    # A record may come from a stranger, and control characters would drive the terminal.
    return "".join(c for c in name[:_LONGEST_NAME] if c.isprintable()).strip()
