"""A loopback stand-in for Discord's REST API and gateway, for running the real process against.

async with FakeDiscord() as fake, BotProcess(fake, folder) as bot:
    channel = fake.add_guild().channels[0]
    ann = fake.add_member(channel.guild, "Ann")
    await bot.start()
    await fake.slash(ann, channel, "rummy start", computers=1).finished()
    await channel.until(channel.public)
"""

from .driver import FakeDiscord
from .model import Channel, Guild, Interaction, Member, Message, Permission
from .process import BotProcess, clean_environment

__all__ = [
    "BotProcess",
    "Channel",
    "FakeDiscord",
    "Guild",
    "Interaction",
    "Member",
    "Message",
    "Permission",
    "clean_environment",
]
