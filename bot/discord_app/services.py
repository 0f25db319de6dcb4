"""The parts of a running bot, wired together."""

import asyncio

import discord

from bot.background import Background
from bot.discord_app.in_flight import InFlight
from bot.discord_app.panels import Panels
from bot.discord_app.publisher import Publisher
from bot.discord_app.throttle import Throttle
from bot.settings import Settings
from bot.storage import Database
from bot.storage.preferences import PreferenceStore
from bot.tables.service import Tables

_FIRST_HEARTBEAT_SECONDS = 600


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Services:
    def __init__(self, client: discord.Client, settings: Settings) -> None:
        self.client = client
        self.background = Background()
        self.in_flight = InFlight()
        self.database = Database(settings.database)
        self.preferences = PreferenceStore(self.database)
        self.throttle = Throttle(settings.taps_per_second)
        self.tables = Tables(self.database, settings, self.background, now)
        self.panels = Panels(self.preferences, self.background)
        self.publisher = Publisher(
            client, self.database, self.tables, self.background, self.panels.ping_delay
        )
        self.tables.listeners += [self.panels.changed, self.publisher.changed]
        self._running = False

    async def start(self) -> None:
        await self.database.open()
        await self.publisher.restore(await self.tables.restore())
        self._running = True
        self.background.start(self._beat, "The heartbeat")

    async def stop(self) -> None:
        await self.background.stop()
        if self._running:
            self._running = False
            await self.tables.note_alive()
            self.tables.hold(lambda _: True)
        await self.database.close()

    async def _beat(self) -> None:
        """Even with no moves and a crash, at least half of any uptime counts against deadlines."""
        seconds = _FIRST_HEARTBEAT_SECONDS
        while True:
            await asyncio.sleep(seconds)
            await self.tables.note_alive()
            seconds *= 2
