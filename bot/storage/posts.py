"""Which messages in a channel are a table's, so that a restart finds them again."""

from typing import NamedTuple

from bot.storage.database import Database, Transaction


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
    async with database.transaction() as transaction:
        await write(transaction, table, kind, post)
        if replaced:
            await write(transaction, table, f"replaced {replaced.message}", Post(*replaced))


async def write(transaction: Transaction, table: int, kind: str, post: Post) -> None:
    await transaction.execute(
        "REPLACE INTO posts SELECT id, ?, ?, ?, ? FROM tables WHERE id = ?", (kind, *post, table)
    )


async def forget_replaced(database: Database, table: int, message: int) -> None:
    async with database.transaction() as transaction:
        await transaction.execute(
            "DELETE FROM posts WHERE table_id = ? AND kind = ?", (table, f"replaced {message}")
        )


async def finish(database: Database, table: int) -> None:
    """Notes that a closed table needs no more drawing."""
    async with database.transaction() as transaction:
        await transaction.execute(
            "UPDATE tables SET to_draw = 0 WHERE id = ? AND NOT live", (table,)
        )
        await transaction.execute("DELETE FROM posts WHERE table_id = ?", (table,))
