"""What each member has chosen, server by server."""

from enum import StrEnum
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.errors import StorageError

_REMEMBERED = 5_000  # The people at more tables than one process can play.
_SELECT = "SELECT sort, pings, text_only FROM preferences WHERE guild_id = ? AND user_id = ?"


class Sort(StrEnum):
    RANK = "rank"
    SUIT = "suit"
    MELDS = "melds"


class Pings(StrEnum):
    ALWAYS = "always"
    IDLE = "idle"
    NEVER = "never"


class Preferences(NamedTuple):
    sort: Sort = Sort.RANK
    pings: Pings = Pings.IDLE
    text_only: bool = False


class PreferenceStore:
    """Keeps recent answers in memory, since every tap asks."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[tuple[int, int], Preferences] = {}

    async def of(self, guild: int, user: int) -> Preferences:
        if (guild, user) not in self._known:
            try:
                rows = await self._database.read(_SELECT, guild, user)
            except StorageError:  # No answer, and no move, should fail for want of a sort order.
                return Preferences()
            found = [
                Preferences(Sort(sort), Pings(pings), bool(text)) for sort, pings, text in rows
            ]
            if len(self._known) >= _REMEMBERED:
                self._known.clear()
            self._known.setdefault((guild, user), found[0] if found else Preferences())
        return self._known[guild, user]

    def forget(self) -> None:
        """For when rows have been deleted."""
        self._known.clear()

    async def save(self, guild: int, user: int, preferences: Preferences) -> None:
        async with self._database.transaction() as transaction:
            await transaction.execute(
                "REPLACE INTO preferences VALUES (?, ?, ?, ?, ?)", (guild, user, *preferences)
            )
        self._known[guild, user] = preferences
