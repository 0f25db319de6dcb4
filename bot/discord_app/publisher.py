"""Keeps every table's public messages current, through whatever Discord does."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.background import Background, Chore, loop_time
from bot.discord_app.displays import BoardDisplay, Display, PingDisplay, Surroundings
from bot.discord_app.gate import Gate
from bot.discord_app.panels import Panels
from bot.discord_app.poster import Poster
from bot.storage import Database, StorageError, posts
from bot.storage.posts import Post
from bot.tables.deadlines import DAY
from bot.tables.service import Tables
from bot.tables.snapshot import Snapshot
from bot.tables.table import Table

# After a 403, the least time before another try, unless the channel is seen to change.
BARRED_SECONDS = 60
# How long a closed table waits to be allowed to show its result.
_PATIENCE_SECONDS = DAY


class _Messages:
    def __init__(self, board: BoardDisplay, ping: PingDisplay, giving_up: Chore) -> None:
        self.board = board
        self.ping = ping
        self.giving_up = giving_up
        self.unfinished: set[Display] = {board, ping}


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        tables: Tables,
        background: Background,
        panels: Panels,
        gate: Gate,
    ) -> None:
        self._client = client
        self._database = database
        self._around = Surroundings(background, gate, panels, tables.lose, self._finish)
        self._messages: dict[int, _Messages] = {}

    async def restore(self, snapshots: list[Snapshot]) -> None:
        """Closed tables are drawn now; live ones when their clocks start again."""
        boards, pings = [await posts.load(self._database, kind) for kind in ("board", "ping")]
        replaced = await posts.load_replaced(self._database)
        for snapshot in snapshots:
            table = snapshot.table
            self._add(snapshot, boards.get(table.id, Post()), pings.get(table.id, Post()))
            if table.closure:
                self.changed(snapshot)
        for table_id, old in replaced:
            if messages := self._messages.get(table_id):
                messages.board.retire_later(old)

    def changed(self, snapshot: Snapshot) -> None:
        messages = self._of(snapshot)
        messages.board.changed(snapshot)
        messages.ping.changed(snapshot)
        if snapshot.table.closure:
            messages.giving_up.request(after=_PATIENCE_SECONDS)

    def adopt(self, latest: Snapshot, message: int | None, showing: Snapshot) -> None:
        """Takes over a board that was sent as an answer. With None, posts one if there is none."""
        known = latest.table.id in self._messages
        if not (message or known) and latest.table.closure:
            return
        messages = self._of(latest)
        if message:
            messages.board.offer(message, showing)
        if known:
            self.redraw(latest.table.id)
        else:
            self.changed(latest)

    def redraw(self, table: int) -> None:
        """For when the message may no longer show what was last sent from here."""
        if messages := self._messages.get(table):
            messages.unfinished.add(messages.board)
            messages.board.forget()

    def message_of(self, table: int) -> int | None:
        messages = self._messages.get(table)
        return messages.board.poster.post.message if messages else None

    def barred(self, table: int) -> bool:
        """Whether the bot lacks the permissions to show this table."""
        messages = self._messages.get(table)
        return bool(messages and messages.board.barred_at is not None and not messages.board.locked)

    def note_permissions(self, table: int, *, post: bool, attach: bool) -> None:
        """Every interaction says what the bot may do in its channel."""
        if messages := self._messages.get(table):
            messages.board.poster.pictures_allowed = attach
            for display in (messages.board, messages.ping):
                since = display.barred_at
                if post and since is not None and loop_time() - since >= BARRED_SECONDS:
                    display.unbar()

    def try_again(self, affected: Callable[[Table], bool]) -> None:
        """After a change to a channel or a role, which may have lifted a bar."""
        for messages in self._messages.values():
            if affected(messages.board.snapshot.table):
                messages.board.unbar()
                messages.ping.unbar()

    def _of(self, snapshot: Snapshot) -> _Messages:
        return self._messages.get(snapshot.table.id) or self._add(snapshot, Post(), Post())

    def _add(self, snapshot: Snapshot, board_post: Post, ping_post: Post) -> _Messages:
        table, around = snapshot.table, self._around
        poster = partial(Poster, self._client, self._database, table)
        board = BoardDisplay(snapshot, poster("board", board_post), around)
        ping = PingDisplay(snapshot, poster("ping", ping_post), around)
        give_up = partial(self._finish, table.id, board, ping)
        giving_up = Chore(around.background, give_up, "Giving up on a closed table")
        messages = self._messages[table.id] = _Messages(board, ping, giving_up)
        return messages

    async def _finish(self, table: int, *displays: Display) -> None:
        if messages := self._messages.get(table):
            messages.unfinished -= set(displays)
            if not messages.unfinished:
                del self._messages[table]
                messages.giving_up.cancel()
                with suppress(StorageError):  # At worst it is drawn once more after a restart.
                    await posts.finish(self._database, table)
