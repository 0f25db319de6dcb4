"""The checks that need the bot running, with the faults off: all must move on and catch up."""

import asyncio
import time
from collections import defaultdict
from functools import partial
from itertools import cycle, product

from bot.screens.board import table_board
from bot.screens.rules_text import GAMES
from bot.screens.taps import Action
from rummy_core.final_sheet import final_sheet
from tests.chaos import ledger, wording
from tests.chaos.controls import Controls
from tests.chaos.mischief import boards
from tests.chaos.player import answer_to
from tests.chaos.wording import Standing

PATIENCE_SECONDS = 70  # The bot's longest wait between two tries, and a little.
_RECEIPT_SECONDS = 3  # The longest that the storm holds back a reply.


async def eventually(check, seconds=PATIENCE_SECONDS):
    """What `check` still finds once the bot has had its time."""
    deadline = time.monotonic() + seconds
    while True:
        faults = await check()
        if not faults or time.monotonic() > deadline:
            return faults
        await asyncio.sleep(1)


async def stuck_tables(database, channels):
    """Every live table must play on, and every other channel must be able to open one."""
    before = ledger.read_tables(database)

    def moved(saved):
        was = before.get(saved.table.id)
        if was is None:
            return saved.table.started
        return saved.table.turn > was.table.turn or saved.table.closure != was.table.closure

    async def check():
        moving = {s.table.channel for s in ledger.read_tables(database).values() if moved(s)}
        return [f"channel {c.id}: no turn was played" for c in channels if c.id not in moving]

    return await eventually(check)


def stale_boards(fake, tables, witness, uptime):
    """Each table has one message with buttons, and it shows what the database holds."""
    orphans = orphaned_boards(witness, uptime)
    for table, saved in tables.items():
        channel = fake.world.channels[saved.table.channel]
        current = table_board(saved.table, saved.snapshot.public)
        shown = [m for m in boards(channel) if Controls(m).table == table and m.id not in orphans]
        if saved.table.closure and not shown:  # A moderator may have deleted it since.
            shown = witness.closings[table][-1:]
        if len(shown) != 1:
            yield f"table {table}: {len(shown)} boards {[(m.id, m.text[:50]) for m in shown]}"
        elif not _shows(shown[0], current):
            yield f"table {table}: shows {shown[0].text!r}, not {current.text!r}"


def orphaned_boards(witness, uptime):
    """Answers to commands whose process died before it could learn the message's id."""
    return {
        message.id
        for _, interaction in witness.interactions
        if interaction.custom_id is None
        and (message := interaction.original)
        and Controls(message).first(Action.JOIN, Action.SCORES)
        and (at := witness.posted_at.get(message.id))
        and not message.edits
        and any(0 <= death - at <= _RECEIPT_SECONDS for death in uptime.deaths)
        and any(m.id > message.id for m in boards(message.channel))
    }


async def wrong_standings(fake, clubs, tables, witness):
    """`clubs` gives each server's members. The expected results are those shown in public."""
    faults = []
    for guild, members in clubs.items():
        names = {member.name for member in members}
        expected = defaultdict(Standing)
        for table, closings in witness.closings.items():
            if not closings or closings[0].channel.guild is not guild:
                continue
            first, *later = (wording.result_on(message, names) for message in closings)
            if any(result != first for result in later) or not _agrees(first, tables.get(table)):
                faults.append(f"table {table}: its result, shown as {first}, did not stand")
                continue
            for name, (won, score, gone) in first.items():
                if gone or not wording.hardly_begun(closings[0]):
                    # Whoever went gets no credit for what a computer scored.
                    gain = Standing(won, 1, min(score, 0) if gone else score)
                    _add(expected, (tables[table].table.rules.preset, name), gain)
        shown = await _shown_standings(fake, guild, members)
        if shown != expected:
            faults.append(f"server {guild.id}: shows {shown}, not {dict(expected)}")
    return faults


async def _shown_standings(fake, guild, members):
    """Each game's rated and casual boards, added up. Members take turns, to stay unthrottled."""
    shown, askers = defaultdict(Standing), cycle(members)
    for game, board in product(GAMES, ("rated", "casual")):
        ask = partial(fake.slash, next(askers), guild.channels[0], "rummy leaderboard")
        pages = [await answer_to(ask(game=game, board=board, by=by)) for by in ("wins", "points")]
        if None in pages:
            return None
        for name, standing in wording.standings_on(*pages).items():
            _add(shown, (game, name), standing)
    return shown


def _add(standings, key, gain):
    standings[key] = Standing(*map(sum, zip(standings[key], gain, strict=True)))


def _agrees(result, saved):
    if saved is None or not saved.table.closure:
        return False
    if not result:
        return saved.table.closure not in ("won", "forfeit")
    seats = zip(saved.table.seats, final_sheet(saved.snapshot.public), strict=True)
    scores = {seat.name: final.total for seat, final in seats if seat.user}
    return scores == {name: finish.score for name, finish in result.items()}


def _shows(message, board):
    buttons = [button.id for row in board.rows for button in row if not button.disabled]
    return board.text in message.text and buttons == [c.id for c in Controls(message).all]
