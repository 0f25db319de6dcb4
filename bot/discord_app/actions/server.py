"""A moderator's changes to the server's defaults, and to where tables may open."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from datetime import timedelta
from functools import wraps
from typing import Any

import discord

from bot.discord_app import server_rules
from bot.discord_app.actions.house_rules import form_answers, read_pace
from bot.discord_app.visit import Visit
from bot.screens import notices, server
from bot.screens.house_rules import checked
from bot.screens.rule_changes import Change, answered, differences, switched
from bot.screens.rule_forms import rules_form
from bot.screens.taps import Action, Tap, read_tap, tap_id
from bot.storage import servers
from bot.tables.draft import Refused
from bot.tables.table import Pace
from rummy_core.rules import Rules

Handler = Callable[[Visit, Tap], Awaitable[None]]

# Discord checks only the command, so a screen must not long outlive its owner's role.
_SCREEN_LIFE = timedelta(hours=1)
_ON_MODERATORS_SCREENS = (Action.SERVER_GAME, Action.SERVER_CHANNELS)


def _from_own_screen(handle: Handler) -> Handler:
    """A server can give the command to anyone, so the proof is the screen that it answered with.

    Discord supplies the tapped message, which a member cannot forge as they can a `custom_id`.
    """

    @wraps(handle)
    async def guarded(visit: Visit, tap: Tap) -> None:
        message = visit.interaction.message
        origin = message.interaction_metadata if message else None
        if not (message and origin and origin.user.id == visit.user and visit.reply.on_panel):
            raise Refused(server.NOT_YOURS)
        if not any(action in _ON_MODERATORS_SCREENS for action in _actions(message.components)):
            raise Refused(server.NOT_YOURS)
        if visit.interaction.created_at - message.created_at > _SCREEN_LIFE:
            raise Refused(server.TOO_OLD)
        await handle(visit, tap)

    return guarded


async def defaults(visit: Visit, game: str | None, pace: str | None) -> None:
    await _change(
        visit,
        (lambda rules: switched(rules, 0, game)) if game else None,
        read_pace(pace) if pace else None,
    )


@_from_own_screen
async def choose_game(visit: Visit, tap: Tap) -> None:
    await defaults(visit, tap.detail, None)


@_from_own_screen
async def choose_pace(visit: Visit, tap: Tap) -> None:
    await defaults(visit, None, tap.detail)


@_from_own_screen
async def edit(visit: Visit, tap: Tap) -> None:
    rules, _ = await server_rules.defaults(visit)
    await visit.reply.ask(rules_form(rules, tap.detail, tap_id(Action.SERVER_SAVE)))


@_from_own_screen
async def save(visit: Visit, _: Tap) -> None:
    await _change(visit, lambda rules: answered(rules, 0, form_answers(visit)))


@_from_own_screen
async def clear(visit: Visit, _: Tap) -> None:
    await _change(visit, lambda rules: Change(checked(rules.preset, {})))


async def channels(visit: Visit, add: int | None, remove: int | None) -> None:
    allowed = await server_rules.allowed_channels(visit)
    if add is None and remove is None:
        await visit.reply.show(server.channels_screen(allowed))
    elif remove is not None and remove not in allowed:
        raise Refused(server.NOT_LISTED)
    else:
        await _allow(visit, {each for each in (*allowed, add) if each and each != remove})


@_from_own_screen
async def choose_channels(visit: Visit, _: Tap) -> None:
    data: Mapping[str, Any] = visit.interaction.data or {}
    chosen = data.get("values", ())
    if not set(chosen) <= set(data.get("resolved", {}).get("channels", ())):
        raise Refused(notices.UNKNOWN_CONTROL)
    await _allow(visit, set(map(int, chosen)))


async def _change(
    visit: Visit, how: Callable[[Rules], Change] | None, pace: Pace | None = None
) -> None:
    remarks: tuple[str, ...] = ()
    if how or pace:
        # Read inside the transaction, or two moderators' forms could undo each other.
        async with visit.services.database.transaction() as transaction:
            if how:
                rules, remarks = how((await server_rules.defaults(visit)).rules)
                await servers.save_rules(transaction, visit.guild, rules.preset, differences(rules))
            if pace:
                await servers.save_pace(transaction, visit.guild, pace)
    await visit.reply.show(server.defaults_screen(await server_rules.defaults(visit), remarks))


async def _allow(visit: Visit, allowed: set[int]) -> None:
    if len(allowed) > server.MOST_CHANNELS:
        raise Refused(server.TOO_MANY_CHANNELS)
    async with visit.services.database.transaction() as transaction:
        await servers.save_channels(transaction, visit.guild, allowed)
    await visit.reply.show(server.channels_screen(sorted(allowed)))


def _actions(components: Iterable[discord.Component]) -> Iterator[Action]:
    for component in components:
        if tap := read_tap(getattr(component, "custom_id", None) or ""):
            yield tap.action
        yield from _actions(getattr(component, "children", ()))
