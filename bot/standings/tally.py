"""What one match adds to the boards. A finished match and a rebuild both come through here."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.standings import skill
from bot.standings.skill import Skill
from bot.storage import editions, results, totals
from bot.storage.database import Transaction
from bot.storage.editions import Edition
from bot.storage.results import Match, Result
from bot.storage.totals import ALL_TIME, Key, Rated, Total

_WEEK = 7 * 86_400
_A_MONDAY = 4 * 86_400  # 5 January 1970.
_NOTHING = Total()
_NEWCOMER = Total(rating=skill.START, mu=Skill().mu, sigma=Skill().sigma)


class RatingChange(NamedTuple):
    seat: int
    rating: int
    change: int
    provisional: bool
    # In a server's first season these would only repeat the others.
    season_rating: int | None = None
    season_change: int = 0


def week_of(moment: float) -> int:
    """As a period. Weeks start on Monday at 00:00 UTC."""
    return -int((moment - _A_MONDAY) // _WEEK)


async def record(transaction: Transaction, match: Match) -> tuple[RatingChange, ...]:
    """Saves the match, and all that it changes."""
    match = await results.record(transaction, match)
    edition = await editions.to_add_to(transaction, match.guild, match.game)
    return await add_to(transaction, edition, match)


async def add_to(
    transaction: Transaction, edition: Edition, match: Match
) -> tuple[RatingChange, ...]:
    periods = (ALL_TIME, match.season, week_of(match.finished_at))
    users = [result.user for result in match.results]
    before = await totals.load(transaction, edition, match.rated, periods, users)
    after = dict(before)
    rated = add(after, match)
    await totals.save(transaction, edition, after.items())
    await totals.save_ratings(transaction, edition, rated)
    changes = []
    for change in changes_of(match, rated):
        if match.season > 1:
            key = (True, match.season, next(r.user for r in match.results if r.seat == change.seat))
            now, was = after[key].rating, before.get(key, _NEWCOMER).rating
            change = change._replace(season_rating=now, season_change=now - was)
        changes.append(change)
    return tuple(changes)


def changes_of(match: Match, rated: Iterable[Rated]) -> list[RatingChange]:
    seats = {result.user: result.seat for result in match.results}
    return [
        RatingChange(seats[r.user], r.rating, r.change, skill.provisional(r.nth)) for r in rated
    ]


def add(kept: dict[Key, Total], match: Match, *, weekly: bool = True) -> list[Rated]:
    """Changes `kept`, and gives the all-time ratings that moved."""
    counted = [result for result in match.results if result.counted]
    week = [week_of(match.finished_at)] if weekly else []
    rated = []
    if match.rated and counted:
        rated = _rate(kept, match, ALL_TIME)
        _rate(kept, match, match.season)
    for period in (ALL_TIME, match.season, *week):
        for result in counted:
            key = (match.rated, period, result.user)
            kept[key] = _with_result(kept.get(key, _NOTHING), match, result)
    for period in week:
        for each in rated:
            key = (True, period, each.user)
            kept[key] = kept[key]._replace(rating=kept[key].rating + each.change)
    return rated


def _rate(kept: dict[Key, Total], match: Match, period: int) -> list[Rated]:
    before = [kept.get((True, period, result.user), _NEWCOMER) for result in match.results]
    skills = [Skill(total.mu, total.sigma) for total in before]
    after = skill.after_match(skills, [result.place for result in match.results])
    # A match that was hardly begun, or that everyone left, can cost but must be worth nothing.
    played = all(result.counted for result in match.results) and match.ending != "abandoned"
    rated = []
    for result, total, old, new in zip(match.results, before, skills, after, strict=True):
        if result.counted:
            new = new if played or new.rating < old.rating else old
            rating = new.rating
            kept[True, period, result.user] = total._replace(rating=rating, **new._asdict())
            change = rating - total.rating
            rated.append(Rated(result.user, match.number, total.matches + 1, rating, change))
    return rated


def _with_result(total: Total, match: Match, result: Result) -> Total:
    scored = match.usual_scoring
    return Total(
        matches=total.matches + 1,
        wins=total.wins + result.won,
        computer_wins=total.computer_wins + bool(result.won and match.computers),
        points=total.points + (result.points if scored else 0),
        rummies=total.rummies + result.rummies,
        best_hand=max(total.best_hand, result.best_hand if scored else 0),
        rating=total.rating,
        mu=total.mu,
        sigma=total.sigma,
    )
