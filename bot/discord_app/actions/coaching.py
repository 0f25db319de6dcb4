"""Hint and Review."""

from collections.abc import Callable
from typing import TypeVar

from bot.discord_app.actions import playing
from bot.discord_app.visit import Visit
from bot.screens import notices
from bot.screens.offers import Focus, selection_of
from bot.screens.review import review_screen
from bot.tables import frames
from bot.tables.draft import Refused, playing_seat
from bot.tables.snapshot import Snapshot
from rummy_core.players import coach

_T = TypeVar("_T")

_DECISIONS = 3


async def hint(visit: Visit, snapshot: Snapshot) -> None:
    playing_seat(snapshot.table, visit.user)
    view = snapshot.seen_by(visit.user)
    if view is None:
        raise Refused(notices.NOT_STARTED)
    if snapshot.table.rated:
        raise Refused(notices.NO_HINTS)
    focus = Focus(notice=notices.HINT_OUT_OF_TURN)
    if not snapshot.table.closure and view.table.turn == view.seat and not view.table.result:
        advice = await _ask_coach(visit, coach.hint, view)
        revision = snapshot.table.revision_of(visit.user)
        snapshot = await visit.table(snapshot.table.id)  # The turn may have run out meanwhile.
        current = snapshot.table.revision_of(visit.user) == revision
        focus = Focus(selection_of(view, advice.move), hint=advice) if current else Focus()
    await playing.show_hand(visit, snapshot, focus)


async def review(visit: Visit, snapshot: Snapshot) -> None:
    table, seat = snapshot.table, snapshot.table.seat_of(visit.user)
    if seat is None or not (table.closure and table.started):
        raise Refused(notices.NO_REVIEW)
    record, own = await frames.record_and_decisions(visit.services.database, table, seat)
    differences = await _ask_coach(visit, coach.review, record, seat, own, _DECISIONS)
    await visit.reply.tell(review_screen(differences))


async def _ask_coach(visit: Visit, question: Callable[..., _T], *arguments: object) -> _T:
    """One question at a time for each member, so that nobody can fill the queue."""
    asking = visit.services.asking_the_coach
    if visit.user in asking:
        raise Refused(notices.COACH_IS_BUSY)
    asking.add(visit.user)
    try:
        return await visit.services.coach.run(question, *arguments)
    finally:
        asking.discard(visit.user)
