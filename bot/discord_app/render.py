"""Turns a screen into the arguments that discord.py sends or edits with."""

from typing import Any, TypeVar

import discord
from discord import ui

from bot.screens.parts import (
    Board,
    Button,
    ChannelMenu,
    Choice,
    Form,
    Menu,
    Panel,
    Ping,
    Row,
    Screen,
)

_V = TypeVar("_V", bound=ui.View | ui.LayoutView | ui.Modal)

# Those that can hold a table. Discord's description of its API does not list media channels.
CHANNEL_KINDS = [
    discord.ChannelType[kind] for kind in ("text", "news", "forum", "voice", "stage_voice")
]
_LONGEST_LABEL = 80
_LONGEST_ANSWER = 20


def render(screen: Screen) -> dict[str, Any]:
    # Always given, because an edit without content forgets the client's default.
    message: dict[str, Any] = {"allowed_mentions": discord.AllowedMentions.none()}
    match screen:
        case str():
            message["content"] = screen
        case Ping():
            message["allowed_mentions"].users = [discord.Object(screen.user)]
            message |= {"content": screen.text, "view": _view(screen.rows)}
        case Board():
            embed = discord.Embed(
                title=screen.title, description=screen.text, colour=screen.colour.value
            )
            message |= {"embed": embed.set_footer(text=screen.footer), "view": _view(screen.rows)}
        case Panel():
            message["view"] = _layout(screen)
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


def _view(rows: tuple[Row, ...]) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(rows):
        for control in _controls(row):
            control.row = number
            view.add_item(control)
    return _stopped(view)


def _layout(panel: Panel) -> ui.LayoutView:
    blocks: list[ui.Item[Any]] = [
        ui.TextDisplay(block) if isinstance(block, str) else ui.ActionRow(*_controls(block))
        for block in panel.blocks
    ]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*blocks, accent_colour=panel.colour.value))
    return _stopped(view)


def _controls(row: Row) -> list[ui.Item[Any]]:
    if isinstance(row, Menu):
        return [ui.Select(custom_id=row.id, placeholder=row.prompt, options=_options(row.choices))]
    if isinstance(row, ChannelMenu):
        return [_channel_menu(row)]
    return [_button(button) for button in row]


def _channel_menu(menu: ChannelMenu) -> ui.Item[Any]:
    return ui.ChannelSelect(
        custom_id=menu.id,
        placeholder=menu.prompt,
        channel_types=CHANNEL_KINDS,
        default_values=[discord.Object(channel) for channel in menu.chosen],
        min_values=0,
        max_values=menu.most,
    )


def _button(button: Button) -> ui.Item[Any]:
    return ui.Button(
        label=button.label[:_LONGEST_LABEL],
        custom_id=button.id,
        style=discord.ButtonStyle[button.style.value],
        disabled=button.disabled,
    )


def _options(choices: tuple[Choice, ...]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=choice.label[:_LONGEST_LABEL],
            value=choice.value,
            default=choice.chosen,
            description=choice.detail,
        )
        for choice in choices
    ]


def _stopped(view: _V) -> _V:
    """The router answers every tap, so discord.py must not keep the view."""
    view.stop()
    return view
