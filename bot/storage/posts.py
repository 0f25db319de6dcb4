"""Which messages in a channel are a table's, so that a restart finds them again."""

from typing import NamedTuple

from bot.storage.database import Database


class Post(NamedTuple):
    message: int | None = None
    shows: int = 0
    serial: int = 0  # How many of its kind were sent.


async def load(database: Database, kind: str) -> dict[int, Post]:
    rows = await database.read(
        """SELECT table_id, message_id, shows, serial
           FROM tables JOIN posts ON table_id = id WHERE to_draw AND kind = ?""",
        kind,
    )
    return {table: Post(*post) for table, *post in rows}


async def save(database: Database, table: int, kind: str, post: Post) -> None:
    async with database.transaction() as transaction:
        await transaction.execute(
            "REPLACE INTO posts SELECT id, ?, ?, ?, ? FROM tables WHERE id = ?",
            (kind, *post, table),
        )


async def finish(database: Database, table: int) -> None:
    """Notes that a closed table needs no more drawing."""
    async with database.transaction() as transaction:
        await transaction.execute(
            "UPDATE tables SET to_draw = 0 WHERE id = ? AND NOT live", (table,)
        )
        await transaction.execute("DELETE FROM posts WHERE table_id = ?", (table,))
