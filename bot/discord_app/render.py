"""Turns a screen into the arguments that discord.py sends or edits with."""

from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord import ui

from bot.discord_app.failures import blames_art
from bot.discord_app.look import PLAIN, Look
from bot.screens.parts import (
    Board,
    Button,
    ChannelMenu,
    Choice,
    Divider,
    Download,
    Form,
    Menu,
    Panel,
    Picture,
    Ping,
    Row,
    Screen,
)

_T = TypeVar("_T")
_V = TypeVar("_V", bound=ui.View | ui.LayoutView | ui.Modal)

# Those that can hold a table. Discord's description of its API does not list media channels.
CHANNEL_KINDS = [
    discord.ChannelType[kind] for kind in ("text", "news", "forum", "voice", "stage_voice")
]
_LONGEST_LABEL = 80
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
            field = ui.Select(custom_id=question.name, options=_options(question.choices))
        else:
            field = ui.TextInput(
                custom_id=question.name,
                default=question.text or None,
                required=False,
                max_length=_LONGEST_ANSWER,
            )
        modal.add_item(ui.Label(text=question.label, description=question.detail, component=field))
    return _stopped(modal)


def _has_art(screen: Screen, look: Look) -> bool:
    if isinstance(screen, Board):
        return look.pictures and screen.picture is not None
    return not isinstance(screen, Ping) and (look.pictures or bool(look.emojis))


def _embed(board: Board, look: Look, files: list[discord.File]) -> discord.Embed:
    embed = discord.Embed(title=board.title, description=board.text, colour=board.colour.value)
    if board.picture and look.pictures:
        files.append(_drawn(board.picture))
        embed.set_image(url=files[-1].uri)
    return embed.set_footer(text=board.footer)


def _drawn(picture: Picture) -> discord.File:
    content = BytesIO(picture.draw(picture.subject))
    return discord.File(content, _PICTURE, description=picture.alt_text)


def _view(rows: tuple[Row, ...]) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(rows):
        for control in _controls(row, PLAIN):
            control.row = number
            view.add_item(control)
    return _stopped(view)


def _layout(panel: Panel, look: Look, files: list[discord.File]) -> ui.LayoutView:
    texts = iter(_fitted([block for block in panel.blocks if isinstance(block, str)], look))
    items: list[ui.Item[Any]] = []
    for block in panel.blocks:
        if isinstance(block, str):
            items.append(ui.TextDisplay(next(texts)))
        elif isinstance(block, Divider):
            items.append(ui.Separator())
        elif isinstance(block, Download):
            files.append(discord.File(BytesIO(block.content), block.name))
            items.append(ui.File(files[-1].uri))
        elif not isinstance(block, Picture):
            items.append(ui.ActionRow(*_controls(block, look)))
        elif look.pictures:
            files.append(_drawn(block))
            shown = discord.MediaGalleryItem(files[-1].uri, description=block.alt_text[:256])
            items.append(ui.MediaGallery(shown))
    size = 1 + sum(1 + len(getattr(item, "children", ())) for item in items)
    if size > _MOST_COMPONENTS:
        items = [item for item in items if not isinstance(item, ui.Separator)]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=panel.colour.value))
    return _stopped(view)


def _fitted(texts: list[str], look: Look) -> list[str]:
    """Emojis and words are longer than labels, so a crowded table may have to do without."""
    room = _LONGEST_PANEL - sum(map(len, texts))
    fitted = []
    for text in reversed(texts):  # What is nearest the buttons matters most.
        dressed = look.text(text)
        fitted.append(dressed if len(dressed) - len(text) <= room else text)
        room -= len(fitted[-1]) - len(text)
    return fitted[::-1]


def _controls(row: Row, look: Look) -> list[ui.Item[Any]]:
    if isinstance(row, Menu):
        options = _options(row.choices, look)
        return [ui.Select(custom_id=row.id, placeholder=row.prompt, options=options)]
    if isinstance(row, ChannelMenu):
        return [_channel_menu(row)]
    return [_button(button, look) for button in row]


def _channel_menu(menu: ChannelMenu) -> ui.Item[Any]:
    return ui.ChannelSelect(
        custom_id=menu.id,
        placeholder=menu.prompt,
        channel_types=CHANNEL_KINDS,
        default_values=[discord.Object(channel) for channel in menu.chosen],
        min_values=0,
        max_values=menu.most,
    )


def _button(button: Button, look: Look) -> ui.Item[Any]:
    state = f", {button.state}" if button.state and look.in_words else ""
    return ui.Button(
        label=_shortened(look.label(button.label) + state),
        emoji=look.emoji(button.card),
        custom_id=button.id,
        style=discord.ButtonStyle[button.style.value],
        disabled=button.disabled,
    )


def _options(choices: tuple[Choice, ...], look: Look = PLAIN) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=_shortened(look.label(choice.label)),
            value=choice.value,
            default=choice.chosen,
            description=choice.detail,
        )
        for choice in choices
    ]


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _stopped(view: _V) -> _V:
    """The router answers every tap, so discord.py must not keep the view."""
    view.stop()
    return view
