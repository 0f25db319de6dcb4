"""The server's leaderboard."""

from collections.abc import Sequence

from bot.screens.parts import Board, lines
from bot.screens.words import count, safe_name
from bot.storage.results import Standing


def leaderboard(leaders: Sequence[Standing]) -> Board:
    rows = (
        f"`{1 + sum((o.wins, o.points) > (row.wins, row.points) for o in leaders)}` "
        f"{safe_name(row.name)} · **{count(row.wins, 'win')}** in "
        f"{count(row.matches, 'match', 'matches')} · {count(row.points, 'point')}"
        for row in leaders
    )
    empty = "Nobody is on it yet. Finish a match to be the first: `/rummy start`."
    return Board("Rummy leaderboard", lines(rows) or empty)
