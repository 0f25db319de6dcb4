"""Looking things up."""

from bot.discord_app.visit import Visit
from bot.screens import notices, results, standings
from bot.storage import results as stored
from bot.tables.draft import Refused
from bot.tables.snapshot import Snapshot

_LEADERS = 20


async def scores(visit: Visit, snapshot: Snapshot) -> None:
    if snapshot.public is None:
        raise Refused(notices.NOT_STARTED)
    await visit.reply.tell(results.score_sheet(snapshot.table, snapshot.public))


async def leaderboard(visit: Visit) -> None:
    leaders = await stored.leaders(visit.services.database, visit.guild, _LEADERS)
    await visit.reply.announce(standings.leaderboard(leaders))
