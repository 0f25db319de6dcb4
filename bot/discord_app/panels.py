"""Keeps each player's newest panel current for as long as its token lives."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

import discord

from bot.background import Background, Chore
from bot.discord_app import failures
from bot.discord_app.render import render
from bot.discord_app.reply import Reply
from bot.screens import notices
from bot.screens.panel import Focus, folded_panel, seat_panel
from bot.screens.parts import Colour, Panel
from bot.storage.preferences import Pings, Preferences, PreferenceStore
from bot.tables.snapshot import Snapshot
from bot.tables.table import Table

log = logging.getLogger(__name__)

TOKEN_SECONDS = 15 * 60 - 10
QUIET_SECONDS = 10  # Before a player whose panel is open is pinged.
RETRY_SECONDS = 5


class OpenPanel:
    """One member's panel at one table."""

    def __init__(self, user: int, snapshot: Snapshot) -> None:
        self.user = user
        self.snapshot = snapshot
        self.updating: Chore
        self.interaction: discord.Interaction | None = None
        self.message: int | None = None
        self.replaced: list[discord.Interaction] = []
        self.expires = 0.0
        self.focus = Focus()
        self.shown: Panel | None = None
        self.taps = 0  # Being answered now.
        self.writes = 0  # Begun so far, to tell when two have crossed.

    @property
    def live(self) -> bool:
        return self.interaction is not None and _now() < self.expires


class Panels:
    def __init__(self, preferences: PreferenceStore, background: Background) -> None:
        self._preferences = preferences
        self._background = background
        self._open: dict[int, dict[int, OpenPanel]] = {}

    def changed(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        panels = self._open.pop(table.id, {}) if table.closure else self._open.get(table.id, {})
        for panel in panels.values():
            same_cards = table.revision_of(panel.user) == panel.snapshot.table.revision_of(
                panel.user
            )
            panel.focus = panel.focus._replace(notice=None) if same_cards else Focus()
            panel.snapshot = snapshot
            if not panel.taps:
                panel.updating.request()

    @contextmanager
    def answering(self, snapshot: Snapshot, user: int) -> Iterator[OpenPanel]:
        """While a tap is being answered, the answer brings its panel up to date."""
        panels = {} if snapshot.table.closure else self._open.setdefault(snapshot.table.id, {})
        panel = panels.get(user)
        if panel is None:
            panel = panels[user] = OpenPanel(user, snapshot)
            panel.updating = Chore(self._background, partial(self._update, panel), "A panel")
        panel.taps += 1
        try:
            yield panel
        finally:
            panel.taps -= 1
            if panel.interaction is None and not panel.taps:
                panels.pop(user, None)
            elif not panel.taps:
                panel.updating.request()

    async def show(self, panel: OpenPanel, reply: Reply, focus: Focus) -> None:
        """Answers with the panel, and from then on keeps that message current."""
        wishes = await self._preferences.of(panel.snapshot.table.guild, panel.user)
        panel.focus = focus
        screen = _screen(panel, wishes)
        panel.writes += 1
        writes, panel.shown = panel.writes, None
        message = await reply.show(screen)
        if panel.live and panel.interaction and message and panel.message not in (None, message):
            panel.replaced.append(panel.interaction)
        reply.interaction.message = None  # It is large, and only the token is needed.
        panel.interaction, panel.expires = reply.interaction, _now() + TOKEN_SECONDS
        panel.message = message
        panel.shown = screen if writes == panel.writes else None

    async def ping_delay(self, table: Table, user: int) -> float | None:
        """How long after the last move a player is pinged for their turn; None for never."""
        wish = (await self._preferences.of(table.guild, user)).pings
        if wish is Pings.NEVER:
            return None
        panel = self._open.get(table.id, {}).get(user)
        watching = panel is not None and (panel.live or panel.taps > 0)
        return QUIET_SECONDS if watching and wish is Pings.IDLE else 0

    async def _update(self, panel: OpenPanel) -> None:
        await self._refresh(panel)
        while panel.replaced:  # Or it would go on showing a turn that has passed.
            with suppress(*failures.FAILURES):
                folded = render(folded_panel(panel.snapshot.table))
                await panel.replaced.pop().edit_original_response(**folded)

    async def _refresh(self, panel: OpenPanel) -> None:
        wishes = await self._preferences.of(panel.snapshot.table.guild, panel.user)
        if panel.taps or not panel.live or panel.interaction is None:
            return
        screen = _screen(panel, wishes)
        if screen == panel.shown:
            return
        interaction = panel.interaction
        panel.writes += 1
        writes, panel.shown = panel.writes, None
        try:
            await interaction.edit_original_response(**render(screen))
        except failures.FAILURES as error:
            log.info("A panel could not be updated (%s)", failures.describe(error))
            if failures.passing(error):
                panel.updating.request(after=RETRY_SECONDS)
            elif panel.interaction is interaction:
                panel.interaction = None
            return
        if writes == panel.writes:
            panel.shown = screen
        else:  # A tap's answer crossed this edit, and either may have landed last.
            panel.writes += 1
            panel.shown = None
            panel.updating.request()


def _screen(panel: OpenPanel, wishes: Preferences) -> Panel:
    snapshot = panel.snapshot
    if snapshot.table.seat_of(panel.user) is None:
        return Panel((notices.NO_SEAT,), Colour.CLOSED)
    return seat_panel(snapshot.table, snapshot.seen_by(panel.user), panel.focus, wishes)


def _now() -> float:
    return asyncio.get_running_loop().time()
