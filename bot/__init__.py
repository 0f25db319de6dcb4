"""Rummy for Discord. `create_bot` is all that this package exports."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.discord_app.client import RummyClient

__all__ = ["create_bot"]


def create_bot(settings: Mapping[str, object]) -> "RummyClient":
    """The unstarted client, for a mapping of the variables that `.env.example` lists."""
    # Imported here, so that commands which never speak to Discord start quickly.
    from bot.discord_app.client import RummyClient
    from bot.settings import read_settings

    return RummyClient(read_settings(settings))
