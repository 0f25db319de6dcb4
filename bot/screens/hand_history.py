"""Who took and threw what in this hand. It holds only what everyone saw."""

from bot.screens import felt
from bot.screens.parts import Button, Panel, lines
from bot.screens.taps import Action, tap_id
from bot.tables.table import Table
from rummy_core.views import PublicView

_TURNS_A_PAGE = 15


def hand_history(table: Table, view: PublicView, pages_back: int) -> Panel:
    turns = [f"`{n}` {sentence}" for n, (_, sentence) in enumerate(felt.turns(table, view), 1)]
    pages_back = min(pages_back, max(len(turns) - 1, 0) // _TURNS_A_PAGE)
    end = len(turns) - pages_back * _TURNS_A_PAGE
    shown = turns[max(end - _TURNS_A_PAGE, 0) : end]
    text = lines(f"### Hand {view.hand_number} so far", shown or "Nobody has moved yet.")

    def turn_to(label: str, page: int) -> Button:
        return Button(label, tap_id(Action.HISTORY, table.id, page, detail=label))

    buttons = [turn_to("Earlier", pages_back + 1)] if end > _TURNS_A_PAGE else []
    buttons.append(turn_to("Later", pages_back - 1) if pages_back else turn_to("Refresh", 0))
    return Panel((text, tuple(buttons)))
