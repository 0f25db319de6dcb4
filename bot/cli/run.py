"""`rummy-bot`: connects to Discord, and stays until it is stopped."""

import argparse
import logging
import os
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import discord

from bot import create_bot
from bot.cli import demo
from bot.cli.env_file import read_variables
from bot.cli.failure import Failure
from bot.cli.logs import start_logging
from bot.cli.signals import run_until_stopped
from bot.settings import Settings, read_settings
from bot.storage import StorageError

_TOKEN = "DISCORD_TOKEN"
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. In the Developer Portal, open your application, "
    "then Bot, then Reset Token, and copy the new one."
)
_AUTHENTICATION_FAILED = 4004

log = logging.getLogger(__name__)


def run(arguments: argparse.Namespace) -> int:
    variables = read_variables()
    if arguments.or_demo and not read_settings({_TOKEN: variables.get(_TOKEN)}).token:
        print(f"{_no_token()}\nStarting the demo instead.", flush=True)
        return demo.play()
    settings = start_logging(variables)
    if settings.token is None:
        raise Failure(f"{_no_token()} To play without Discord, run: rummy-bot demo")
    try:
        run_until_stopped(_serve(variables, settings.token))
    except Exception as error:
        if cause := _explain(error, settings):
            raise Failure(cause) from None
        # Python's own traceback would not pass through the log's redaction.
        log.exception("The bot stopped on an unexpected error.")
        return 1
    log.info("Stopped.")
    return 0


async def _serve(variables: Mapping[str, str], token: str) -> None:
    async with create_bot(variables) as client:
        await client.start(token)


def _no_token() -> str:
    if _TOKEN in os.environ:
        return "DISCORD_TOKEN is empty in the environment, which wins over .env."
    if Path(".env.txt").exists():  # Notepad adds the ending, and Explorer hides it.
        return "DISCORD_TOKEN is not set. Rename .env.txt to .env if the token is in there."
    return "DISCORD_TOKEN is not set. Put your bot's token in the environment or in .env."


def _explain(error: Exception, settings: Settings) -> str | None:
    """One line, for the failures that a host can put right."""
    place, advice = "Discord", "Check the network, or try again later."
    if settings.api_url:
        address = urlsplit(settings.api_url).netloc.rpartition("@")[2]
        place, advice = f"Discord at {address}", "Check DISCORD_API_URL."
    match error:
        case StorageError():
            return str(error)
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return _REJECTED
        case discord.ConnectionClosed(code=code) if code == _AUTHENTICATION_FAILED:
            return _REJECTED
        case discord.ConnectionClosed(code=code):
            return f"Discord closed the connection with code {code}, which rules out reconnecting."
        case discord.HTTPException(status=status, code=0):
            return f"{place} answered with HTTP {status}. {advice}"
        case discord.HTTPException(status=status, text=text):
            return f"{place} answered with HTTP {status}: {' '.join(text.split())[:300]}"
        case aiohttp.ClientConnectorError(os_error=cause):
            return f"Cannot reach {place} ({cause.strerror or 'no connection'}). {advice}"
        case aiohttp.ClientError() | TimeoutError() | discord.GatewayNotFound():
            return f"Cannot reach {place} ({type(error).__name__}). {advice}"
    return None
