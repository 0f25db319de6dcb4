"""The answer to one interaction, which Discord must get within three seconds."""

import asyncio
import logging
from functools import partial
from typing import Any

import discord

from bot.background import Background
from bot.discord_app.failures import ALREADY_ANSWERED, FAILURES, code_of, describe, passing
from bot.discord_app.look import PLAIN, Look
from bot.discord_app.permissions import may_attach
from bot.discord_app.render import deliver, render_form
from bot.discord_app.rewrites import edit_sent, update_tapped
from bot.screens import notices
from bot.screens.parts import Board, Form, Panel, Screen

log = logging.getLogger(__name__)

DEFER_SECONDS = 2.0


class Reply:
    """If the work is slow, it defers by itself, and what is sent later still lands rightly."""

    def __init__(self, interaction: discord.Interaction, background: Background) -> None:
        self.interaction = interaction
        message = interaction.message
        # Only a private message may be rewritten with one player's cards.
        self.on_panel = bool(message and message.flags.ephemeral and message.flags.components_v2)
        self.look = PLAIN  # For private messages.
        self.answered = False
        self._tapped = message.id if message else None
        self._deferred = False
        self._sending = asyncio.Lock()
        self._watchdog = asyncio.get_running_loop().call_later(
            DEFER_SECONDS, background.start, self._defer, "A deferral"
        )

    def close(self) -> None:
        self._watchdog.cancel()

    async def tell(self, screen: Screen) -> int | None:
        """Sends a new private message. Gives its id if this interaction's token can edit it."""
        interaction, look, sent_id = self.interaction, self.look, None
        async with self._sending:
            if self.answered or (self._deferred and self.on_panel):
                await deliver(partial(interaction.followup.send, ephemeral=True), screen, look)
            elif self._deferred:
                edited = await deliver(interaction.edit_original_response, screen, look, edit=True)
                sent_id = edited.id
            else:
                send = partial(interaction.response.send_message, ephemeral=True)
                sent = await self._answer(deliver(send, screen, look))
                sent_id = sent.message_id if sent else None
            self.answered = True
            return sent_id

    async def show(self, panel: Panel) -> int | None:
        """Rewrites the panel that was tapped, or sends a new one. Gives the message's id."""
        if not self.on_panel:
            return await self.tell(panel)
        interaction = self.interaction
        async with self._sending:
            if self._deferred or self.answered:
                await deliver(partial(edit_sent, interaction, None), panel, self.look, edit=True)
            else:
                edit = partial(update_tapped, interaction)
                await self._answer(deliver(edit, panel, self.look, edit=True))
            self.answered = True
            return self._tapped

    async def announce(self, board: Board) -> int | None:
        """The new message's id, or None if the channel did not get it."""
        async with self._sending:
            if not self._deferred:
                return await self._announce(board)
        await self.tell(board)
        return None

    async def redraw(self, board: Board, otherwise: Screen = notices.DONE) -> None:
        """Rewrites the public message that was tapped, if that can still be done at once."""
        async with self._sending:
            if not self._deferred:
                edit = partial(update_tapped, self.interaction)
                await self._answer(deliver(edit, board, self._public_look, edit=True))
                return
        await self.tell(otherwise)

    @property
    def _public_look(self) -> Look:
        return Look(pictures=may_attach(self.interaction))

    async def ask(self, form: Form) -> None:
        async with self._sending:
            if not self._deferred:
                await self._answer(self.interaction.response.send_modal(render_form(form)))
                return
        await self.tell(notices.TOO_SLOW)

    async def _announce(self, board: Board) -> int | None:
        sent, send = None, self.interaction.response.send_message
        try:
            sent = await self._answer(deliver(send, board, self._public_look))
        except FAILURES as error:
            if not passing(error):
                raise
        if sent is not None:  # Slow mode or AutoMod can make a public answer private.
            return None if sent.is_ephemeral() else sent.message_id
        # It may have arrived with no receipt, and then the table must not be posted twice.
        message = await self.interaction.original_response()
        self.answered = True
        return None if message.flags.ephemeral else message.id

    async def _answer(self, sending: Any) -> discord.InteractionCallbackResponse[Any] | None:
        self.close()
        try:
            sent: discord.InteractionCallbackResponse[Any] | None = await sending
        except FAILURES as error:
            # discord.py retried an answer that had arrived, but whose receipt was lost.
            if code_of(error) != ALREADY_ANSWERED:
                raise
            sent = None
        self.answered = True
        return sent

    async def _defer(self) -> None:
        async with self._sending:
            if self.answered:
                return
            try:
                await self.interaction.response.defer(ephemeral=True, thinking=not self.on_panel)
            except FAILURES as error:
                log.warning("Discord did not take a deferral (%s)", describe(error))
                self._deferred = code_of(error) == ALREADY_ANSWERED
            else:
                self._deferred = True
