"""Keeps each table's public message and its turn ping current, through whatever Discord does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.background import Background, Chore
from bot.discord_app import failures
from bot.discord_app.poster import Poster
from bot.screens.board import past_hand_board, table_board, turn_ping
from bot.screens.parts import Board
from bot.storage import Database, StorageError, posts
from bot.storage.posts import Post
from bot.tables.service import Tables
from bot.tables.snapshot import Snapshot
from bot.tables.table import Closure, Table, Wait

log = logging.getLogger(__name__)

RETRY_SECONDS = (5, 10, 20, 40, 60)
# After a 403, the least time before another try, unless the channel is seen to change.
BARRED_SECONDS = 60
# How long a closed table waits for leave to show its result.
LAST_WORD_SECONDS = 86_400

PingDelay = Callable[[Table, int], Awaitable[float | None]]


class _Display:
    """One table's messages."""

    def __init__(self, snapshot: Snapshot, board: Poster, ping: Poster) -> None:
        self.snapshot = snapshot
        self.board = board
        self.ping = ping
        self.drawing: Chore
        self.pinging: Chore
        self.shown: Board | None = None
        self.last_result: Board | None = None
        self.offered: list[Post] = []
        self.replaced: list[Post] = []
        self.unsure = True  # Whether a send may have gone through unnoticed.
        self.changed_at = 0.0
        self.barred_at: float | None = None
        self.channel_changes = 0
        self.failures = 0


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        tables: Tables,
        background: Background,
        ping_delay: PingDelay,
    ) -> None:
        self._client = client
        self._database = database
        self._tables = tables
        self._background = background
        self._ping_delay = ping_delay
        self._displays: dict[int, _Display] = {}

    async def restore(self, snapshots: list[Snapshot]) -> None:
        """Closed tables are drawn now; live ones when their clocks start again."""
        boards, pings = [await posts.load(self._database, kind) for kind in ("board", "ping")]
        for snapshot in snapshots:
            table = snapshot.table
            self._add(snapshot, boards.get(table.id, Post()), pings.get(table.id, Post()))
            if table.closure:
                self.changed(snapshot)

    def changed(self, snapshot: Snapshot) -> None:
        display, view = self._display(snapshot), snapshot.public
        display.snapshot = snapshot
        display.changed_at = _now()
        if view and view.result and not snapshot.table.closure:
            display.last_result = past_hand_board(snapshot.table, view, view.result)
        display.drawing.request()
        display.pinging.request()

    def adopt(self, snapshot: Snapshot, message: int | None) -> None:
        """Takes over a board that was sent as an answer. With None, posts one if there is none."""
        display = self._displays.get(snapshot.table.id)
        if display is None and self._tables.get(snapshot.table.id) is None:
            return
        display = display or self._display(snapshot)
        if message:
            display.offered.append(Post(message, _hand(snapshot)))
        self.redraw(
            snapshot.table.id, table_board(snapshot.table, snapshot.public) if message else None
        )

    def redraw(self, table: int, shown: Board | None = None) -> None:
        """For when the message may no longer show what was last sent from here."""
        if display := self._displays.get(table):
            display.shown = shown
            display.drawing.request()

    def message_of(self, table: int) -> int | None:
        display = self._displays.get(table)
        return display.board.post.message if display else None

    def tables(self) -> list[Table]:
        """Live tables, and closed ones whose message does not say so yet."""
        return [display.snapshot.table for display in self._displays.values()]

    def try_again(self, table: int, *, at_once: bool) -> None:
        """Lifts the bar after a 403, now that the bot seems to be allowed."""
        display = self._displays.get(table)
        if display is None:
            return
        display.channel_changes += at_once
        barred_at = display.barred_at
        if barred_at is not None and (at_once or _now() - barred_at >= BARRED_SECONDS):
            display.barred_at = None
            display.drawing.request()
            display.pinging.request()

    def _display(self, snapshot: Snapshot) -> _Display:
        return self._displays.get(snapshot.table.id) or self._add(snapshot, Post(), Post())

    def _add(self, snapshot: Snapshot, board: Post, ping: Post) -> _Display:
        table = snapshot.table
        poster = partial(Poster, self._client, self._database, table)
        display = _Display(snapshot, poster("board", board), poster("ping", ping))
        name = f"Table {table.id}'s"
        display.drawing = Chore(self._background, partial(self._draw, display), f"{name} message")
        display.pinging = Chore(self._background, partial(self._ping, display), f"{name} ping")
        self._displays[table.id] = display
        return display

    async def _draw(self, display: _Display) -> None:
        while display.offered:
            old, new = display.board.post, display.offered.pop(0)
            display.replaced.append(old)
            await display.board.remember(new._replace(serial=old.serial))
        snapshot, changes = display.snapshot, display.channel_changes
        unreachable = snapshot.table.closure is Closure.UNREACHABLE
        if display.barred_at is None and not unreachable:
            try:
                await self._show(display, snapshot)
                display.failures = 0
            except failures.FAILURES as error:
                display.unsure, display.shown = True, None
                if self._recover(display, error, display.drawing, changes):
                    return
        if not snapshot.table.closure:
            return
        left = display.changed_at + LAST_WORD_SECONDS - _now()
        if display.barred_at is not None and not unreachable and left > 1:
            display.drawing.request(after=left)
        else:
            await self._finish(display)

    async def _show(self, display: _Display, snapshot: Snapshot) -> None:
        poster, hand = display.board, _hand(snapshot)
        while display.replaced:
            old = display.replaced[0]
            await poster.retire(old.message, keep=old.shows < poster.post.shows)
            display.replaced.pop(0)
        board = table_board(snapshot.table, snapshot.public)
        outdated = poster.post.message
        if poster.post.shows < hand:
            if display.last_result and await poster.edit(display.last_result):
                display.last_result = None
            else:  # A restart has forgotten the result, but the buttons must still go.
                await poster.retire(outdated, keep=True)
            outdated = None  # It stays, as the record of its hand.
        elif board == display.shown:
            return
        else:
            display.shown = board
            if await poster.edit(board):
                return
        display.shown = board
        await poster.send(board, hand)
        if display.unsure:
            display.unsure = False
            await poster.edit(board)
        await poster.delete(outdated)

    async def _ping(self, display: _Display) -> None:
        if display.barred_at is not None or display.snapshot.table.closure:
            return
        table, view, poster = display.snapshot.table, display.snapshot.public, display.ping
        occasion = 2 * table.turn + table.reminded
        old = poster.post
        if old.shows == occasion:
            return
        user = table.seats[view.turn].user if view and table.wait is Wait.TURN else None
        delay = None if user is None else await self._ping_delay(table, user)
        if display.snapshot.table is not table:
            return  # The change has asked for another run.
        if user is not None and delay is not None:
            if (left := display.changed_at + delay - _now()) > 0.05:
                display.pinging.request(after=left)
            else:
                changes = display.channel_changes
                try:
                    await poster.send(turn_ping(table, user), occasion)
                except failures.FAILURES as error:
                    self._recover(display, error, display.pinging, changes)
                    return
        if old.message:
            if poster.post == old:
                await poster.remember(old._replace(message=None))
            await poster.delete(old.message)

    def _recover(self, display: _Display, error: Exception, chore: Chore, changes: int) -> bool:
        """Whether another try is on its way. `changes` were the channel's when this one began."""
        table, code = display.snapshot.table, failures.code_of(error)
        log.warning("Table %d could not be shown (%s)", table.id, failures.describe(error))
        display.failures += 1
        if code == failures.UNKNOWN_CHANNEL:
            self._tables.lose(table.id)
        elif isinstance(error, discord.Forbidden) or code == failures.THREAD_LOCKED:
            if changes != display.channel_changes:  # The refusal may be out of date already.
                chore.request()
                return True
            display.barred_at = _now()
        elif failures.passing(error) and (not table.closure or display.failures < 30):
            chore.request(after=RETRY_SECONDS[min(display.failures, len(RETRY_SECONDS)) - 1])
            return True
        return False

    async def _finish(self, display: _Display) -> None:
        table = display.snapshot.table
        if self._displays.pop(table.id, None) is None:
            return
        display.pinging.cancel()
        if display.barred_at is None and table.closure is not Closure.UNREACHABLE:
            await display.ping.delete(display.ping.post.message)
        with suppress(StorageError):  # At worst it is drawn once more after a restart.
            await posts.finish(self._database, table.id)


def _hand(snapshot: Snapshot) -> int:
    """The lobby's message becomes the first hand's."""
    return snapshot.public.hand_number if snapshot.public else 1


def _now() -> float:
    return asyncio.get_running_loop().time()
