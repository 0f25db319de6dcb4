"""Sends, edits and deletes one kind of a table's messages, and remembers which is current."""

import logging
from contextlib import suppress

import discord

from bot.discord_app.failures import FAILURES, THREAD_ARCHIVED, UNKNOWN_MESSAGE, code_of
from bot.discord_app.render import render
from bot.screens.parts import Screen
from bot.storage import Database, StorageError, posts
from bot.storage.posts import Post
from bot.tables.table import Table

log = logging.getLogger(__name__)

_NOBODY = discord.AllowedMentions.none()


class Poster:
    def __init__(
        self, client: discord.Client, database: Database, table: Table, kind: str, post: Post
    ) -> None:
        self.post = post
        self._channel = client.get_partial_messageable(table.channel, guild_id=table.guild)
        self._database = database
        self._table = table.id
        self._kind = kind

    async def send(self, screen: Screen, shows: int) -> None:
        """A send that is tried again, even after a crash, gives back the first message."""
        serial = self.post.serial + 1
        while True:
            nonce = f"{self._table:x}{self._kind[0]}{serial:x}"
            try:
                message = await self._channel.send(nonce=nonce, **render(screen))
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE or serial > self.post.serial + 1:
                    raise
                serial += 1  # That first message has been deleted since.
            else:
                await self.remember(Post(message.id, shows, serial))
                return

    async def edit(self, screen: Screen) -> bool:
        """False if the message is gone or out of reach, so that only a new one will do."""
        if self.post.message is None:
            return False
        try:
            await self._channel.get_partial_message(self.post.message).edit(**render(screen))
        except discord.HTTPException as error:
            if code_of(error) not in (UNKNOWN_MESSAGE, THREAD_ARCHIVED):
                raise
            return False
        return True

    async def delete(self, message: int | None) -> None:
        """Tidying only: a message that stays behind does no harm."""
        if message is not None:
            with suppress(*FAILURES):
                await self._channel.get_partial_message(message).delete()

    async def retire(self, message: int | None, *, keep: bool) -> None:
        """Takes the buttons off an old board, or deletes it. Raises what is worth another try."""
        if message is None:
            return
        old = self._channel.get_partial_message(message)
        try:
            await (old.edit(view=None, allowed_mentions=_NOBODY) if keep else old.delete())
        except discord.HTTPException as error:
            if code_of(error) not in (UNKNOWN_MESSAGE, THREAD_ARCHIVED):
                raise

    async def remember(self, post: Post) -> None:
        self.post = post
        try:
            await posts.save(self._database, self._table, self._kind, post)
        except StorageError as error:
            log.warning("Table %d's message could not be noted: %s", self._table, error)
