"""Which messages in a channel are a table's, so that a restart finds them again."""

from typing import NamedTuple

from bot.storage.database import Database


class Post(NamedTuple):
    message: int | None = None
    shows: int = 0
    serial: int = 0  # How many of its kind were sent.


class Replaced(NamedTuple):
    """An old message that has yet to be deleted or, if it is kept, to lose its buttons."""

    message: int
    keep: bool


async def load(database: Database, kind: str) -> dict[int, Post]:
    rows = await database.read(
        """SELECT table_id, message_id, shows, serial
           FROM tables JOIN posts ON table_id = id WHERE to_draw AND kind = ?""",
        kind,
    )
    return {table: Post(*post) for table, *post in rows}


async def load_replaced(database: Database) -> list[tuple[int, Replaced]]:
    """Each with its table."""
    rows = await database.read(
        """SELECT table_id, message_id, shows
           FROM tables JOIN posts ON table_id = id WHERE to_draw AND kind LIKE 'replaced %'"""
    )
    return [(table, Replaced(message, bool(keep))) for table, message, keep in rows]


async def save(
    database: Database, table: int, kind: str, post: Post, replaced: Replaced | None = None
) -> None:
    rows = [(kind, *post, table)]
    if replaced:
        rows.append((f"replaced {replaced.message}", *replaced, 0, table))
    query = "REPLACE INTO posts SELECT id, ?, ?, ?, ? FROM tables WHERE id = ?"
    await database.write([(query, row) for row in rows])


async def forget_replaced(database: Database, table: int, message: int) -> None:
    query = "DELETE FROM posts WHERE table_id = ? AND kind = ?"
    await database.write([(query, (table, f"replaced {message}"))])


async def finish(database: Database, table: int) -> None:
    """Notes that a closed table needs no more drawing."""
    await database.write(
        [
            ("UPDATE tables SET to_draw = 0 WHERE id = ? AND NOT live", (table,)),
            ("DELETE FROM posts WHERE table_id = ?", (table,)),
        ]
    )
