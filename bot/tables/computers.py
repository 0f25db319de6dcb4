"""Turns that no person plays: a computer's, and the safe one after a timeout."""

import logging

from bot.tables import play
from bot.tables.draft import Cause, Draft
from rummy_core.players.greedy import greedy_move
from rummy_core.players.safe import safe_move
from rummy_core.views import seat_view

log = logging.getLogger(__name__)


async def play_turn(draft: Draft) -> None:
    seat, turn = draft.state.turn.seat, draft.table.turn
    try:
        while _still(draft, turn):
            play.apply(draft, seat, greedy_move(seat_view(draft.state, seat)), Cause.COMPUTER)
    except Exception:
        log.exception("The computer failed at table %d, so a safe turn is played", draft.table.id)
        play_safe_turn(draft, Cause.COMPUTER)


def play_safe_turn(draft: Draft, cause: Cause) -> None:
    seat, turn = draft.state.turn.seat, draft.table.turn
    while _still(draft, turn):
        play.apply(draft, seat, safe_move(seat_view(draft.state, seat)), cause)


def _still(draft: Draft, turn: int) -> bool:
    return draft.table.turn == turn and draft.state.result is None
