"""Finished matches, and the leaderboard that they add up to."""

from typing import NamedTuple

from bot.storage.database import Database, Transaction


class Result(NamedTuple):
    seat: int
    user: int
    name: str
    place: int
    won: bool
    points: int
    rummies: int
    best_hand: int


class Match(NamedTuple):
    id: int
    guild: int
    game: str
    ending: str
    rated: bool
    computers: int
    usual_scoring: bool
    finished_at: float
    results: tuple[Result, ...]


class Standing(NamedTuple):
    name: str
    wins: int
    matches: int
    points: int


async def record(transaction: Transaction, match: Match) -> None:
    await transaction.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?)", match[:-1])
    await transaction.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (match.id, r.seat, r.user, r.place, r.won, r.points, r.rummies, r.best_hand)
            for r in match.results
        ],
    )
    await transaction.executemany(
        "REPLACE INTO members VALUES (?, ?, ?)",
        [(match.guild, result.user, result.name) for result in match.results],
    )


async def leaders(database: Database, guild: int, limit: int) -> list[Standing]:
    rows = await database.read(
        """SELECT name, sum(won) AS wins, count(*), sum(points * usual_scoring) AS total
           FROM matches JOIN results ON match_id = id JOIN members USING (guild_id, user_id)
           WHERE guild_id = ? GROUP BY user_id ORDER BY wins DESC, total DESC LIMIT ?""",
        guild,
        limit,
    )
    return [Standing(*row) for row in rows]
