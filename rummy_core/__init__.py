"""The rules of Rummy: no I/O, no clock, and nothing outside the standard library.

The names in `__all__` are the public API, described in docs/engine.md, and later releases keep
them working. Submodules are shared with the bot and may change in any release.
"""

from rummy_core.cards import Card
from rummy_core.engine import apply, check, new_match, next_hand
from rummy_core.moves import Move
from rummy_core.presets import make_rules
from rummy_core.records.spelling import parse_move
from rummy_core.refusals import Refusal
from rummy_core.rules import Rules, RulesError
from rummy_core.saves import SaveError, dump_state, load_state
from rummy_core.state import State, Step
from rummy_core.typed import NotationError
from rummy_core.views import PublicView, SeatView, public_view, seat_view

__all__ = [
    "Card",
    "Move",
    "NotationError",
    "PublicView",
    "Refusal",
    "Rules",
    "RulesError",
    "SaveError",
    "SeatView",
    "State",
    "Step",
    "apply",
    "check",
    "dump_state",
    "load_state",
    "make_rules",
    "new_match",
    "next_hand",
    "parse_move",
    "public_view",
    "seat_view",
]
