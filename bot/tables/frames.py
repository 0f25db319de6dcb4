"""A finished match from its log: its record, and each step with every hand face up."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from bot.storage import Database
from bot.storage import tables as stored
from bot.tables.draft import Cause, Refused
from bot.tables.table import Table
from rummy_core.cards import Card, Cards
from rummy_core.records import RecordError, match_record, read_record, replay
from rummy_core.rules import Rules
from rummy_core.state import State, Step
from rummy_core.views import PublicView, public_view


class Frame(NamedTuple):
    number: int  # From 0.
    frames: int
    view: PublicView
    hands: tuple[Cards, ...]
    drawn: Card | None  # By this step.
    turn_starts: tuple[int, ...]  # The frames at which a turn has ended or a hand was dealt.
    deals: tuple[int, ...]
    cut_short: bool  # This release's rules refuse the rest of the log.


async def record_of(database: Database, table: Table, names: Sequence[str]) -> dict[str, Any]:
    moves = await _moves(database, table)
    return match_record(table.rules, len(table.seats), table.first_dealer, moves, names)


async def record_and_decisions(
    database: Database, table: Table, seat: int
) -> tuple[dict[str, Any], set[int]]:
    """With the numbers, in it, of the moves that the seat's player made for themselves."""
    _require_closed(table)
    moves: list[str] = []
    decisions = set()
    for mover, cause, step in await stored.logged_steps(database, table.id):
        moves += step  # A step's move comes after any shuffle that it caused.
        if (mover, cause) == (seat, Cause.PLAYER):
            decisions.add(len(moves))
    return match_record(table.rules, len(table.seats), table.first_dealer, moves), decisions


async def frame_of(database: Database, table: Table, number: int) -> Frame:
    moves = await _moves(database, table)
    try:
        steps, cut_short = await asyncio.to_thread(
            _steps, table.rules, len(table.seats), table.first_dealer, moves
        )
    except RecordError:
        raise Refused("The log of that match cannot be read.") from None
    number = min(number, len(steps) - 1)
    state = steps[number].state
    before = steps[max(number - 1, 0)].state
    return Frame(
        number=number,
        frames=len(steps),
        view=public_view(state),
        hands=state.hands,
        drawn=state.turn.card if state.turn.card and not before.turn.card else None,
        turn_starts=tuple(n for n, step in enumerate(steps) if _between_turns(step.state)),
        deals=tuple(n for n, step in enumerate(steps) if step.move is None),
        cut_short=cut_short,
    )


async def _moves(database: Database, table: Table) -> tuple[str, ...]:
    _require_closed(table)
    return tuple(await stored.logged_moves(database, table.id))


def _require_closed(table: Table) -> None:
    if not table.closure:
        raise Refused("That match is still being played.")


def _between_turns(state: State) -> bool:
    return state.result is not None or state.turn.card is None


@lru_cache(maxsize=8)
def _steps(
    rules: Rules, seats: int, dealer: int, moves: tuple[str, ...]
) -> tuple[tuple[Step, ...], bool]:
    """Cached, since every tap of a replay asks again."""
    steps: list[Step] = []
    record = read_record(match_record(rules, seats, dealer, moves))
    played = replay(record, shuffle=list, watch=lambda _, step: steps.append(step))
    return tuple(steps), played.refused is not None
