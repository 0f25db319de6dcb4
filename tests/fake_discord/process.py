"""The real `rummy-bot` process, pointed at the fake."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import bot

_INHERITED = ("PATH", "LANG", "LD_LIBRARY_PATH", "SYSTEMROOT", "TMPDIR", "TEMP")


def clean_environment(**variables):
    """Free of the developer's own token and settings, and able to import this checkout."""
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    root = Path(bot.__file__).parent.parent
    return inherited | {"PYTHONPATH": str(root), "PYTHONUTF8": "1"} | variables


class BotProcess:
    """Can be started again after a kill: the database and the log in `folder` carry on."""

    def __init__(self, fake, folder, **settings):
        self._fake = fake
        self.folder = Path(folder)
        self.settings = fake.settings | settings
        self.module = "bot"
        """Name another to run the bot with a test's patches."""
        self.process = None
        self._log_path = self.folder / f"bot-{id(self):x}.log"

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exception):
        if self.process is not None:
            await self.kill()

    @property
    def log(self):
        """Standard output and error, of every run so far."""
        return self._log_path.read_text(encoding="utf-8", errors="replace")

    async def spawn(self):
        # A file, because an unread pipe would fill up and block the bot.
        with self._log_path.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", self.module),
                cwd=self.folder,
                env=clean_environment(**self.settings),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self, seconds=60):
        """Returns once the bot can receive interactions."""
        gateway = self._fake.gateway
        before = gateway.identifies
        await self.spawn()
        online = asyncio.create_task(
            self._fake.until(lambda: gateway.identifies > before and gateway.connected, None)
        )
        ended = asyncio.create_task(self.process.wait())
        done, pending = await asyncio.wait(
            (online, ended), timeout=seconds, return_when=asyncio.FIRST_COMPLETED
        )
        for task in pending:
            task.cancel()
        if online not in done:
            raise RuntimeError(f"The bot did not come online:\n{self.log}")

    async def wait(self, seconds=60):
        """The exit status."""
        return await asyncio.wait_for(self.process.wait(), seconds)

    async def stop(self, signal_number=signal.SIGTERM):
        self.process.send_signal(signal_number)
        return await self.wait()

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()
