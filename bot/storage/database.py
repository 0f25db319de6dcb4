"""The connections: one that writes, a whole transaction at a time, and one that reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import aiosqlite

from bot.storage.errors import StorageError
from bot.storage.schema import migrate

Transaction = aiosqlite.Connection
Row = Sequence[Any]

# Short enough for a refusal to reach Discord within its three seconds.
BUSY_SECONDS = 1.0


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writing = asyncio.Lock()
        self._connections: list[aiosqlite.Connection] = []

    async def open(self) -> None:
        try:
            await asyncio.to_thread(self._prepare)
            self._writer = await self._connect()
            self._reader = await self._connect()
        except (sqlite3.Error, OSError) as error:
            await self.close()
            raise StorageError(f"The database {self.path} cannot be opened: {error}.") from error

    async def close(self) -> None:
        async with self._writing:
            while self._connections:
                await self._connections.pop().close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All of it is on disk when the block ends, or none of it and StorageError is raised."""
        # On a shared connection, one task's commit would take another's half-done work with it.
        async with self._writing:
            self._require_open()
            try:
                try:
                    await self._writer.execute("BEGIN IMMEDIATE")
                    yield self._writer
                    await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise
            except sqlite3.Error as error:
                raise StorageError(str(error)) from error

    async def read(self, query: str, *values: object) -> list[Row]:
        self._require_open()
        try:
            return list(await self._reader.execute_fetchall(query, values))
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    def _require_open(self) -> None:
        if not self._connections:
            raise StorageError("the bot is shutting down")

    def _prepare(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=BUSY_SECONDS)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            migrate(connection)

    async def _connect(self) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
        self._connections.append(connection)
        # FULL, so that a confirmed move survives a power cut as well as a crash.
        await connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        return connection
