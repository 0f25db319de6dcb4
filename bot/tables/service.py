"""Every live table. A change is made under the table's lock, saved, and only then shown."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random, SystemRandom

from bot.background import Background, Chore
from bot.settings import Settings
from bot.storage import Database, StorageError, results
from bot.storage import tables as stored
from bot.tables import deadlines, outcome
from bot.tables.draft import Draft, Refused
from bot.tables.snapshot import Snapshot, Unreadable
from bot.tables.table import Closure, Table, Wait

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
FAILURES_ALLOWED = 3
# The event loop's clock and the calendar's can differ by a hair.
_EARLY_SECONDS = 0.05

Guilds = Callable[[int], bool]


class Closed(Refused):
    def __init__(self) -> None:
        super().__init__("That table has closed. `/rummy start` opens a new one.")


class Occupied(Refused):
    def __init__(self) -> None:
        super().__init__("This channel already has a table.")


@dataclass
class _Live:
    snapshot: Snapshot
    alarm: Chore
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    held_since: float | None = None  # While its players cannot reach the bot.
    unsaved_since: float | None = None  # While its changes cannot be saved.
    not_before: float = 0
    failures: int = 0
    lost: bool = False  # Its channel is gone.


class Tables:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        background: Background,
        clock: Callable[[], float],
    ) -> None:
        self.random: Random = SystemRandom()
        self.listeners: list[Callable[[Snapshot], None]] = []
        self._database = database
        self._settings = settings
        self._background = background
        self._clock = clock
        self._live: dict[int, _Live] = {}
        self._channels: dict[int, int] = {}
        self._in_guild: Counter[int] = Counter()
        self._reserved: set[int] = set()
        self._opening = asyncio.Lock()

    def get(self, table: int) -> Snapshot | None:
        live = self._live.get(table)
        return live.snapshot if live else None

    def in_channel(self, channel: int) -> Snapshot | None:
        return self.get(self._channels.get(channel, 0))

    def all(self) -> list[Table]:
        return [live.snapshot.table for live in self._live.values()]

    async def find(self, guild: int, table: int) -> Snapshot:
        """A table of this server, live or closed."""
        snapshot = self.get(table)
        if snapshot and snapshot.table.guild == guild:
            return snapshot
        row = await stored.find(self._database, guild, table)
        try:
            snapshot = row and Snapshot.from_row(row)
        except Unreadable:
            snapshot = None
        if snapshot is None:
            raise Closed
        return snapshot

    async def open(self, table: Table) -> Snapshot:
        """Listeners are not told: the caller shows the new lobby."""
        async with self._opening:
            if table.channel in self._channels:
                raise Occupied
            self._require_room(table.guild)
            draft = Draft(Snapshot(table), self._clock(), self.random)
            snapshot = await self._save(draft, table)
            self._arm(self._add(snapshot))
            return snapshot

    @asynccontextmanager
    async def reserving(self, table: Table) -> AsyncIterator[None]:
        """Holds a table's id while its thread is being made, so that it gets only one."""
        self._require_room(table.guild)
        opened = await stored.find(self._database, table.guild, table.id)
        if opened or table.id in self._reserved or table.id in self._live:
            raise Refused("That table has already been opened.")
        self._reserved.add(table.id)
        try:
            yield
        finally:
            self._reserved.discard(table.id)

    @asynccontextmanager
    async def changing(self, table: int) -> AsyncIterator[Draft]:
        """Saves the draft when the block ends. If the block or the save fails, nothing changes."""
        live = self._live.get(table)
        if live is None:
            raise Closed
        async with live.lock:
            before = live.snapshot.table
            if before.closure:
                raise Closed
            draft = Draft(live.snapshot, self._clock(), self.random)
            yield draft
            if draft.table is before:
                return
            # A player whose move could not be saved must not be timed out for it.
            if (since := live.unsaved_since) is not None:
                draft.update(due=deadlines.after_outage(before, since, draft.now, self._settings))
            try:
                live.snapshot = await self._save(draft, before)
            except StorageError:
                live.unsaved_since = since or draft.now
                live.not_before = self._clock() + 3 * RETRY_SECONDS
                raise
            live.unsaved_since = None
            live.not_before = live.failures = 0
            self._changed(live)

    async def restore(self) -> list[Snapshot]:
        """Loads what needs drawing. Clocks stand still until `release`."""
        began, now = await stored.alive_at(self._database), self._clock()
        snapshots = []
        for row in await stored.to_draw(self._database):
            try:
                snapshot = Snapshot.from_row(row)
            except Unreadable as error:
                log.error("Table %d cannot be read (%s), so it is set aside", row.id, error)
                async with self._database.transaction() as transaction:
                    await stored.set_aside(transaction, row.id)
                continue
            snapshots.append(snapshot)
            if row.live:
                self._add(snapshot).held_since = min(began, now)
        return snapshots

    def lose(self, table: int) -> None:
        """Closes a table whose channel is gone, as soon as that can be saved."""
        if live := self._live.get(table):
            live.lost = True
            self._arm(live)

    def hold(self, guilds: Guilds) -> None:
        """Stops the clocks in servers that the bot cannot hear."""
        for live in self._live.values():
            if live.held_since is None and guilds(live.snapshot.table.guild):
                live.held_since = self._clock()
                self._arm(live)

    async def release(self, guilds: Guilds) -> None:
        """Starts their clocks again, with the lost time given back."""
        held = [live for live in self._live.values() if live.held_since is not None]
        held = [live for live in held if guilds(live.snapshot.table.guild)]
        for live in held:
            async with live.lock:
                if live.held_since is not None and not live.snapshot.table.closure:
                    table = replace(live.snapshot.table, due=self._true_due(live))
                    live.snapshot = replace(live.snapshot, table=table)
                    live.held_since = None
                    self._changed(live)
        if held:
            await self.note_alive()

    async def note_alive(self) -> None:
        """Saves the time, from which a restart reckons how long the bot was down."""
        try:
            async with self._database.transaction() as transaction:
                dues = [(self._true_due(live), table) for table, live in self._live.items()]
                await stored.note_alive(transaction, self._clock(), dues)
        except StorageError as error:
            log.warning("The deadlines could not be saved: %s", error)

    def _require_room(self, guild: int) -> None:
        if self._in_guild[guild] >= (most := self._settings.tables_per_server):
            raise Refused(f"This server is at its limit of {most} tables. Finish one first.")

    def _true_due(self, live: _Live) -> float:
        table = live.snapshot.table
        if live.held_since is None:
            return table.due
        return deadlines.after_outage(table, live.held_since, self._clock(), self._settings)

    async def _save(self, draft: Draft, before: Table) -> Snapshot:
        deadlines.reschedule(draft, before, self._settings)
        snapshot = draft.snapshot()
        async with self._database.transaction() as transaction:
            await stored.save(transaction, snapshot.to_row(), draft.steps, draft.now)
            if outcome.counts(draft.table) and snapshot.public:
                match = outcome.match_of(draft.table, snapshot.public, draft.now)
                await results.record(transaction, match)
        return snapshot

    def _add(self, snapshot: Snapshot) -> _Live:
        table = snapshot.table
        alarm = Chore(self._background, partial(self._wake, table.id), f"Table {table.id}'s clock")
        live = self._live[table.id] = _Live(snapshot, alarm)
        self._channels[table.channel] = table.id
        self._in_guild[table.guild] += 1
        return live

    def _changed(self, live: _Live) -> None:
        table = live.snapshot.table
        if table.closure:
            del self._live[table.id], self._channels[table.channel]
            self._in_guild[table.guild] -= 1
        self._arm(live)
        for listener in self.listeners:
            listener(live.snapshot)

    def _arm(self, live: _Live) -> None:
        if live.snapshot.table.closure or (live.held_since is not None and not live.lost):
            live.alarm.cancel()
        else:
            live.alarm.request(after=self._seconds_left(live))

    def _seconds_left(self, live: _Live) -> float:
        wakes_at = 0 if live.lost else deadlines.wakes_at(live.snapshot.table)
        return max(wakes_at, live.not_before) - self._clock()

    async def _wake(self, table: int) -> None:
        live = self._live.get(table)
        if live is None:
            return
        try:
            async with self.changing(table) as draft:
                # Asked again under the lock: a move may have come in since the alarm rang.
                if live.lost:
                    draft.close(Closure.UNREACHABLE)
                elif live.held_since is not None or self._seconds_left(live) > _EARLY_SECONDS:
                    self._arm(live)
                elif live.failures >= FAILURES_ALLOWED:
                    draft.close(Closure.BROKEN)
                elif live.unsaved_since is not None and draft.table.wait is not Wait.COMPUTER:
                    draft.update()  # Saving it gives the lost time back.
                else:
                    await deadlines.fall_due(draft)
        except Closed:
            pass
        except StorageError as error:
            log.warning("Table %d could not be saved, and will try again: %s", table, error)
            self._arm(live)
        except Exception:
            log.exception("Table %d could not go on", table)
            live.failures += 1
            live.not_before = self._clock() + RETRY_SECONDS
            self._arm(live)
