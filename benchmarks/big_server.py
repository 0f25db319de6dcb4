"""Makes up half a year of results for one server. The bot's own rebuild works out its boards."""

from collections.abc import Iterator
from itertools import accumulate, count, islice
from pathlib import Path
from random import Random
from unittest.mock import patch

from bot.standings import rebuilding
from bot.storage import Database, editions, results, seasons
from bot.storage.results import Match, Result
from bot.tables.deadlines import DAY

# One game has most of the matches, so that its boards hold nearly every member.
GAMES, _SHARES = ("standard", "classic", "block"), (8, 1, 1)
SEASONS = 3
_SPAN = 180 * DAY
_AT_ONCE = 20_000

Members = list[tuple[int, str]]


async def fill(path: Path, guild: int, members: Members, size: int, now: float) -> None:
    database, matches = Database(path), _matches(guild, members, size, now)
    await database.open()
    try:
        while some := list(islice(matches, _AT_ONCE)):
            async with database.transaction() as transaction:
                await results.insert(transaction, some)
        async with database.transaction() as transaction:
            for season in range(1, SEASONS):
                await seasons.end(transaction, guild, season, now - _SPAN * (1 - season / SEASONS))
            for game in GAMES:
                await editions.want(transaction, guild, game)
        with patch.multiple(rebuilding, MATCHES_AT_ONCE=_AT_ONCE, ROWS_AT_ONCE=_AT_ONCE):
            for edition in await editions.wanted(database):
                await rebuilding.rebuild(database, edition, now)
    finally:
        await database.close()


def _matches(guild: int, members: Members, size: int, now: float) -> Iterator[Match]:
    """Everybody plays at least once, and the first members far more than the rest."""
    random, made, waiting = Random(0), 0, list(members)
    keenness = list(accumulate((rank + 1) ** -0.6 for rank in range(len(members))))
    for number in count(1):
        seats = min(random.choice((2, 2, 3, 4)), size - made)
        if not seats:
            return
        newcomers = min(seats, len(waiting)) if random.random() < 0.7 else 0
        players = {waiting.pop() for _ in range(newcomers)}
        if number % 100 == 0:  # The keenest are regular rivals too.
            players.update(members[:3][: seats - len(players)])
        while len(players) < seats:
            players.update(random.choices(members, cum_weights=keenness))
        rated, share = seats > 1 and random.random() < 0.8, made / size
        yield Match(
            id=number,
            guild=guild,
            game=random.choices(GAMES, _SHARES)[0],
            ending="won",
            rated=rated,
            computers=0 if rated else 1,
            usual_scoring=True,
            finished_at=now - _SPAN * (1 - share),
            number=number,
            season=1 + int(share * SEASONS),
            results=tuple(
                Result(n, *player, n + 1, n == 0, points, points % 9 == 0, points // 2)
                for n, player in enumerate(random.sample(sorted(players), seats))
                for points in [random.randrange(100) + 100 * (n == 0)]
            ),
        )
        made += seats
