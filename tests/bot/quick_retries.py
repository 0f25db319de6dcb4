"""The bot, with its waits between tries cut short so that a test need not sit through them."""

import sys

from bot.cli.main import main
from bot.discord_app import publisher

RETRY_SECONDS = 0.1

if __name__ == "__main__":
    publisher.RETRY_SECONDS = (RETRY_SECONDS,)
    sys.exit(main())
