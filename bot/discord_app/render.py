"""Turns a screen into the arguments that discord.py sends or edits with."""

from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord import ui

from bot.discord_app import components
from bot.discord_app.components import Component, Written
from bot.discord_app.failures import blames_art
from bot.discord_app.look import PLAIN, Look
from bot.screens.parts import Board, Divider, Download, Form, Panel, Picture, Ping, Row, Screen

_T = TypeVar("_T")

_LONGEST_ANSWER = 20
_LONGEST_CONTENT = 2000
_LONGEST_PANEL = 4000
_MOST_COMPONENTS = 40
_PICTURE = "picture.png"


async def deliver(
    send: Callable[..., Awaitable[_T]], screen: Screen, look: Look = PLAIN, *, edit: bool = False
) -> _T:
    """If Discord refuses a picture or an emoji, the same screen goes again at once as text."""
    try:
        return await send(**render(screen, look, edit=edit))
    except discord.HTTPException as error:
        if not (_has_art(screen, look) and blames_art(error)):
            raise
    sent = await send(**render(screen, look.plain(), edit=edit))
    look.art_refused()
    return sent


def render(screen: Screen, look: Look = PLAIN, *, edit: bool = False) -> dict[str, Any]:
    # Always given, because an edit without content forgets the client's default.
    message: dict[str, Any] = {"allowed_mentions": discord.AllowedMentions.none()}
    files: list[discord.File] = []
    match screen:
        case str():
            dressed = look.text(screen)
            message["content"] = dressed if len(dressed) <= _LONGEST_CONTENT else screen
        case Ping():
            message["allowed_mentions"].users = [discord.Object(screen.user)]
            message |= {"content": screen.text, "view": _view(screen.rows)}
        case Board():
            message |= {"embed": _embed(screen, look, files), "view": _view(screen.rows)}
        case Panel():
            message["view"] = _layout(screen, look, files)
    if files or (edit and isinstance(screen, Board)):  # An empty list takes the old picture off.
        message["attachments" if edit else "files"] = files
    return message


def render_form(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=form.id)
    for question in form.questions:
        field: ui.Item[ui.Modal]
        if question.choices:
            options = components.options(question.choices, PLAIN)
            field = ui.Select(custom_id=question.name, options=options)
        else:
            field = ui.TextInput(
                custom_id=question.name,
                default=question.text or None,
                required=False,
                max_length=_LONGEST_ANSWER,
            )
        modal.add_item(ui.Label(text=question.label, description=question.detail, component=field))
    modal.stop()  # The router answers it, so discord.py must not keep it.
    return modal


def _has_art(screen: Screen, look: Look) -> bool:
    if isinstance(screen, Board):
        return look.pictures and screen.picture is not None
    return not isinstance(screen, Ping) and (look.pictures or bool(look.emojis))


def _embed(board: Board, look: Look, files: list[discord.File]) -> discord.Embed:
    # Small print is not documented for embeds, where its mark might show.
    text = board.text.replace("\n-# ", "\n")
    embed = discord.Embed(title=board.title, description=text, colour=board.colour.value)
    if board.picture and look.pictures:
        files.append(_drawn(board.picture))
        embed.set_image(url=files[-1].uri)
    return embed.set_footer(text=board.footer)


def _drawn(picture: Picture) -> discord.File:
    content = BytesIO(picture.draw(picture.subject))
    return discord.File(content, _PICTURE, description=picture.alt_text)


def _view(rows: tuple[Row, ...]) -> Written:
    return Written([components.action_row(row, PLAIN) for row in rows if row], layout=False)


def _layout(panel: Panel, look: Look, files: list[discord.File]) -> Written:
    texts = iter(_fitted([block for block in panel.blocks if isinstance(block, str)], look))
    items: list[Component] = []
    for block in panel.blocks:
        if isinstance(block, str):
            items.append(components.text(next(texts)))
        elif isinstance(block, Divider):
            items.append(components.separator())
        elif isinstance(block, Download):
            files.append(discord.File(BytesIO(block.content), block.name))
            items.append(components.download(files[-1].uri))
        elif not isinstance(block, Picture):
            items.append(components.action_row(block, look))
        elif look.pictures:
            files.append(_drawn(block))
            items.append(components.gallery(files[-1].uri, block.alt_text[:256]))
    size = 1 + sum(1 + len(item.get("components", ())) for item in items)
    if size > _MOST_COMPONENTS:
        items = [item for item in items if item != components.separator()]
    return Written([components.container(items, panel.colour.value)], layout=True)


def _fitted(texts: list[str], look: Look) -> list[str]:
    """Emojis and words are longer than labels, so a crowded table may have to do without."""
    room = _LONGEST_PANEL - sum(map(len, texts))
    fitted = []
    for text in reversed(texts):  # What is nearest the buttons matters most.
        dressed = look.text(text)
        fitted.append(dressed if len(dressed) - len(text) <= room else text)
        room -= len(fitted[-1]) - len(text)
    return fitted[::-1]
