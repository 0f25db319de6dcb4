"""Reading a table's rules, and the host's changes to them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from bot.discord_app.visit import Visit
from bot.screens import notices
from bot.screens.house_rules import answered, checked, rules_form, rules_screen
from bot.screens.taps import Tap
from bot.tables import lobby
from bot.tables.draft import Draft, Refused
from bot.tables.snapshot import Snapshot
from bot.tables.table import Pace


async def show(visit: Visit, snapshot: Snapshot) -> None:
    await visit.reply.tell(rules_screen(snapshot.table, visit.user))


async def choose_game(visit: Visit, snapshot: Snapshot, tap: Tap) -> None:
    await _change(
        visit, snapshot, lambda d: lobby.set_rules(d, visit.user, checked(tap.detail, {}))
    )


async def choose_pace(visit: Visit, snapshot: Snapshot, tap: Tap) -> None:
    if tap.detail not in tuple(Pace):
        raise Refused(notices.UNKNOWN_CONTROL)
    await _change(visit, snapshot, lambda d: lobby.set_pace(d, visit.user, Pace(tap.detail)))


async def edit(visit: Visit, snapshot: Snapshot, tap: Tap) -> None:
    lobby.require_host(snapshot.table, visit.user, "change the rules")
    await visit.reply.ask(rules_form(snapshot.table, tap.detail))


async def save(visit: Visit, snapshot: Snapshot) -> None:
    data: Mapping[str, Any] = visit.interaction.data or {}
    answers = dict(_answers(data.get("components", ())))
    await _change(
        visit, snapshot, lambda d: lobby.set_rules(d, visit.user, answered(d.table.rules, answers))
    )


async def _change(visit: Visit, snapshot: Snapshot, how: Callable[[Draft], None]) -> None:
    try:
        async with visit.services.tables.changing(snapshot.table.id) as draft:
            how(draft)
    except Refused as refused:
        # Redrawn, or a menu would go on showing the choice that was refused.
        await visit.reply.show(rules_screen(snapshot.table, visit.user, refused.reason))
    else:
        await visit.reply.show(rules_screen(draft.table, visit.user))


def _answers(components: Iterable[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for label in components:
        field = label.get("component", {})
        if "values" in field:
            yield from ((field["custom_id"], value) for value in field["values"][:1])
        elif "custom_id" in field:
            yield field["custom_id"], field.get("value") or ""
