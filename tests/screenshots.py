"""`make screenshots`: plays the demo in Chromium, and saves each screen at two widths."""

import argparse
import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser import CHROMIUM, Tab, browser, demo

WIDTHS = {"desktop": 900, "phone": 390}
PLAY = re.compile(r"(Go out|Meld|Lay off|Knock|Gin|Big gin)(?! …).*")
MY_MOVE = re.compile(r"^(Draw|Pass|Next hand|Rematch)")


async def shoot(tab, folder, name, messages=1):
    for size, width in WIDTHS.items():
        await tab.portrait(folder / f"{name}-{size}.png", width=width, messages=messages)


async def _nothing():
    pass


async def _told_to_take(tab):
    await tab.click("Hint")
    return re.match(r" Take\s*:", (await tab.text()).rpartition("💡")[2])


async def play_turn(tab, before_playing):
    """False once the match is over."""
    await tab.wait_for_button(MY_MOVE)
    labels = await tab.buttons()
    if "Rematch" in labels:
        return False
    first = next(label for label in labels if MY_MOVE.match(label))
    if first == "Draw" and await _told_to_take(tab):
        first = re.compile(r"^Take \S+$")
    await tab.click(first)
    if first in ("Pass", "Next hand"):
        return True
    while play := next(filter(PLAY.fullmatch, await tab.buttons()), None):
        await before_playing()
        await tab.click(play)
        before_playing = _nothing
    labels = await tab.buttons()
    if "Clear" in labels:
        await tab.click("Hint")  # It selects the best discard.
        await tab.click(re.compile("^Discard"))
    return True


async def play(folder, game, computers):
    with TemporaryDirectory() as scratch:
        async with demo(scratch, RUMMY_COMPUTER_SECONDS="0") as running, browser() as chromium:
            tab = await Tab.open(chromium, running.url, scale=2)
            await tab.slash("rummy start", computers=computers, hands=1, **game)
            await shoot(tab, folder, "lobby")
            await tab.click("Start")
            await tab.wait_for_button(MY_MOVE)
            await shoot(tab, folder, "first-turn", messages=2)

            async def before_playing():
                if "Rematch" in await tab.buttons():
                    return
                await tab.slash("rummy table")
                await shoot(tab, folder, "table")
                await tab.click("My hand")
                await shoot(tab, folder, "panel")

            await play_turn(tab, before_playing)
            await before_playing()  # In case no later turn has a play to show.
            while await play_turn(tab, before_playing):
                pass
            await shoot(tab, folder, "end-of-hand", messages=2)
            await tab.slash("rummy leaderboard")
            await shoot(tab, folder, "leaderboard")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=Path("screenshots"))
    parser.add_argument("--game", help="as it is named in /rummy start")
    parser.add_argument("--computers", type=int, default=2)
    arguments = parser.parse_args()
    if CHROMIUM is None:
        parser.error("Chromium is not on PATH")
    arguments.into.mkdir(parents=True, exist_ok=True)
    game = {"game": arguments.game} if arguments.game else {}
    asyncio.run(play(arguments.into, game, arguments.computers))
    print(f"The pictures are in {arguments.into}")


if __name__ == "__main__":
    main()
