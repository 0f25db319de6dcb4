"""One table's messages in its channel: the board, and the ping for whoever is to move."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable

import discord

from bot.background import Background, Chore, loop_time
from bot.discord_app import failures
from bot.discord_app.poster import Poster
from bot.screens.board import past_hand_board, table_board, turn_ping
from bot.screens.parts import Board
from bot.storage.posts import Post
from bot.tables.snapshot import Snapshot
from bot.tables.table import Closure, Table, Wait

log = logging.getLogger(__name__)

RETRY_SECONDS = (5, 10, 20, 40, 60)
_LAST_TRIES = 30  # For a closed table.


class Display(ABC):
    """A message kept current by one chore, which tries again or stands down when Discord fails."""

    def __init__(
        self,
        snapshot: Snapshot,
        poster: Poster,
        background: Background,
        lost: Callable[[int], None],
    ) -> None:
        self.snapshot = snapshot
        self.poster = poster
        self.chore = Chore(background, self._run, f"A message of table {snapshot.table.id}")
        self.barred_at: float | None = None
        self.locked = False
        self.done: Callable[[], Awaitable[None]] | None = None
        self._lost = lost
        self._failures = 0
        self._unbarred = False  # Since this try began.
        self._replaced: list[tuple[int, bool]] = []  # Messages, and whether each is to stay.

    def changed(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.chore.request()

    def unbar(self) -> None:
        self._unbarred = True
        if self.barred_at is not None:
            self.barred_at = None
            self.chore.request()

    @abstractmethod
    async def show(self, snapshot: Snapshot) -> None:
        """Brings the message up to date."""

    def replace(self, message: int | None, *, keep: bool = False) -> None:
        if message is not None:
            self._replaced.append((message, keep))

    async def _run(self) -> None:
        snapshot = self.snapshot
        table = snapshot.table
        if table.closure is not Closure.UNREACHABLE:
            if self.barred_at is not None:
                return
            self._unbarred = False
            try:
                await self.show(snapshot)
                while self._replaced:
                    message, keep = self._replaced[0]
                    await self.poster.retire(message, keep=keep)
                    del self._replaced[0]
                self._failures = 0
            except failures.FAILURES as error:
                if self._put_off(table, error):
                    return
        if table.closure and self.done:
            await self.done()

    def _put_off(self, table: Table, error: Exception) -> bool:
        log.warning("Table %d could not be shown (%s)", table.id, failures.describe(error))
        code = failures.code_of(error)
        self._failures += 1
        if code == failures.UNKNOWN_CHANNEL:
            self._lost(table.id)
        elif isinstance(error, discord.Forbidden) or code == failures.THREAD_LOCKED:
            self.barred_at, self.locked = loop_time(), code == failures.THREAD_LOCKED
            if self._unbarred:  # The refusal may be out of date already.
                self.unbar()
            return True
        elif failures.passing(error) and (not table.closure or self._failures < _LAST_TRIES):
            self.chore.request(after=RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS)) - 1])
            return True
        return False


class BoardDisplay(Display):
    posted: Callable[[int], None]  # Told when a new hand's board has pushed the panels up.

    _shown: Board | None = None
    _last_result: Snapshot | None = None
    _offered: tuple[tuple[int, Snapshot], ...] = ()
    _unsure = True  # Whether a send may have gone through unnoticed.

    def changed(self, snapshot: Snapshot) -> None:
        if snapshot.public and snapshot.public.result:
            self._last_result = snapshot
        super().changed(snapshot)

    def offer(self, message: int, showing: Snapshot) -> None:
        self._offered += ((message, showing),)

    def forget(self) -> None:
        self._shown = None

    async def show(self, snapshot: Snapshot) -> None:
        try:
            await self._show(snapshot)
        except failures.FAILURES:  # The request may have taken effect all the same.
            self._shown, self._unsure = None, True
            raise

    async def _show(self, snapshot: Snapshot) -> None:
        await self._take_offers()
        poster, hand = self.poster, _hand(snapshot)
        board = table_board(snapshot.table, snapshot.public)
        outdated, new_hand = poster.post.message, 0 < poster.post.shows < hand
        if new_hand:
            await self._close_last_hand()
            outdated = None  # It stays, as the record of its hand.
        elif poster.post.shows > hand or board == self._shown:
            return
        else:
            self._shown = board
            if await poster.edit(board):
                return
        self._shown = board
        await poster.send(board, hand)
        self.replace(outdated)
        if new_hand:
            self.posted(snapshot.table.id)
        if self._unsure:
            self._unsure = False
            await poster.edit(board)

    async def _take_offers(self) -> None:
        """A board that was sent as an answer replaces the one for the same hand."""
        while self._offered:
            (message, showing), self._offered = self._offered[0], self._offered[1:]
            old, hand = self.poster.post, _hand(showing)
            if hand < old.shows:
                self.replace(message)
                continue
            # An answer that rewrote our own message may have crossed an edit of ours.
            fresh = message != old.message
            self._shown = table_board(showing.table, showing.public) if fresh else None
            self._unsure = self._unsure and old.serial > 0
            await self.poster.remember(Post(message, hand, old.serial))
            if fresh:
                self.replace(old.message, keep=old.shows < hand)

    async def _close_last_hand(self) -> None:
        last = self._last_result
        if last and last.public and last.public.result and _hand(last) == self.poster.post.shows:
            await self.poster.edit(past_hand_board(last.table, last.public, last.public.result))
            self._last_result = None
        elif self.poster.post.message:  # A restart forgot the result, but the buttons must go.
            await self.poster.retire(self.poster.post.message, keep=True)


class PingDisplay(Display):
    delay: Callable[[Table, int], Awaitable[float | None]]

    _changed_at = 0.0

    def changed(self, snapshot: Snapshot) -> None:
        self._changed_at = loop_time()
        super().changed(snapshot)

    async def show(self, snapshot: Snapshot) -> None:
        table, view, poster = snapshot.table, snapshot.public, self.poster
        occasion, old = 2 * table.turn + table.reminded, poster.post
        if view and not table.closure and table.wait is Wait.TURN:
            if old.shows == occasion:
                return
            user = table.seats[view.turn].user or 0
            delay = await self.delay(table, user)
            if self.snapshot is not snapshot:
                return  # The change has asked for another run.
            if delay is not None and (left := self._changed_at + delay - loop_time()) > 0.05:
                self.chore.request(after=left)
            elif delay is not None:
                await poster.send(turn_ping(table, user), occasion)
        if poster.post != old:
            self.replace(old.message)
        elif old.message:
            await poster.retire(old.message)
            await poster.remember(old._replace(message=None))


def _hand(snapshot: Snapshot) -> int:
    """The lobby's message becomes the first hand's."""
    return snapshot.public.hand_number if snapshot.public else 1
