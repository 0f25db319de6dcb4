"""A table at one moment. Views are the only way from here to its cards."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import orjson

from bot.standings.tally import RatingChange
from bot.storage.tables import TableRow
from bot.tables.shapes import fits
from bot.tables.table import Closure, HandLine, Pace, Presence, Seat, Table, Wait
from rummy_core.players.levels import Level
from rummy_core.saves import dump_rules, dump_state, load_rules, load_state
from rummy_core.state import State
from rummy_core.views import PublicView, SeatView, public_view, seat_view

_OWN_COLUMNS = ("id", "guild", "channel", "due")


class Unreadable(Exception):
    """A stored table is damaged."""


@dataclass(frozen=True)
class Snapshot:
    table: Table
    state: State | None = field(default=None, repr=False)

    @cached_property
    def public(self) -> PublicView | None:
        """None in the lobby."""
        return None if self.state is None else public_view(self.state)

    def seen_by(self, user: int) -> SeatView | None:
        """None in the lobby, and for a bystander or a leaver."""
        seat = self.table.seat_of(user)
        if self.state is None or seat is None or self.table.seats[seat].presence is Presence.LEFT:
            return None
        return seat_view(self.state, seat)

    def to_row(self) -> TableRow:
        table = self.table
        seating = {key: value for key, value in vars(table).items() if key not in _OWN_COLUMNS}
        seating["rules"] = dump_rules(table.rules)
        seating["seats"] = [seat._asdict() for seat in table.seats]
        state = None if self.state is None else _json(dump_state(self.state))
        live = table.closure is None
        return TableRow(
            table.id, table.guild, table.channel, live, table.due, _json(seating), state
        )

    @classmethod
    def from_row(cls, row: TableRow) -> "Snapshot":
        try:
            state = None if row.state is None else load_state(orjson.loads(row.state))
            table = _table(row)
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise Unreadable(type(error).__name__) from None  # Its message may quote a card.
        if not fits(table, Table) or not _coherent(table, row):
            raise Unreadable("a value is out of place")
        if table.started != bool(state) or (state and len(state.hands) != len(table.seats)):
            raise Unreadable("its seats and its hands disagree")
        return cls(table, state)


def _table(row: TableRow) -> Table:
    saved = json.loads(row.seating)
    typed = {
        "rules": load_rules(saved["rules"]),
        "pace": Pace(saved["pace"]),
        "seats": tuple(map(_seat, saved["seats"])),
        "wait": Wait(saved["wait"]),
        "sheet": tuple(HandLine(end, out, tuple(points)) for end, out, points in saved["sheet"]),
        "ratings": tuple(RatingChange(*change) for change in saved.get("ratings", ())),
        "ready": tuple(saved["ready"]),
        "ending": tuple(saved["ending"]),
        "kicked": tuple(saved["kicked"]),
        "closure": saved["closure"] and Closure(saved["closure"]),
    }
    return Table(id=row.id, guild=row.guild, channel=row.channel, due=row.due, **saved | typed)


def _seat(saved: dict[str, Any]) -> Seat:
    seat = Seat(**saved)
    return seat._replace(level=Level(seat.level), presence=Presence(seat.presence))


def _coherent(table: Table, row: TableRow) -> bool:
    seats = range(len(table.seats))
    return (
        bool(row.live) == (table.closure is None)
        and all(seat in seats for seat in (*table.ready, *table.ending))
        and table.played_on in (None, *seats)
        and all(len(line.points) == len(seats) for line in table.sheet)
    )


def _json(data: object) -> str:
    return orjson.dumps(data, default=list).decode()  # It knows no named tuples.
