"""The named games, and house rules laid over them."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from rummy_core.rules import OPTIONS, Rules, RulesError

_STANDARD = Rules(
    preset="standard",
    min_seats=2,
    max_seats=12,
    two_packs_from=7,
    hand_size=None,
    aces="low",
    ace_value=None,
    jokers=0,
    meld_first=False,
    one_meld_per_turn=False,
    must_discard=False,
    return_taken=False,
    stock_passes=None,
    reshuffle=True,
    exhausted="stalemate",
    rummy_double=True,
    scoring="winner",
    target=100,
    hands=None,
)
_CLASSIC = replace(
    _STANDARD,
    preset="classic",
    min_seats=4,
    max_seats=4,
    hand_size=7,
    meld_first=True,
    stock_passes=2,
    reshuffle=False,
    rummy_double=False,
    target=200,
)
_BLOCK = replace(_STANDARD, preset="block", stock_passes=1, exhausted="lowest_hand")

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {rules.preset: rules for rules in (_STANDARD, _CLASSIC, _BLOCK)}
)


def make_rules(preset: str = "standard", /, **options: Any) -> Rules:
    """The preset with these options changed. Raises RulesError if that cannot be played."""
    if preset not in PRESETS:
        raise RulesError(f"There is no game called {preset!r:.40}. Choose {', '.join(PRESETS)}.")
    for name, value in options.items():
        if name not in OPTIONS:
            raise RulesError(f"There is no option called {name!r:.40}.")
        if not OPTIONS[name].allows(value):
            raise RulesError(f"{name} must be {OPTIONS[name]}, not {value!r:.40}.")
    rules = replace(PRESETS[preset], **options)
    if rules.target is None and rules.hands is None:
        raise RulesError("A match needs a target or a number of hands, or it would never end.")
    rules.check_seats(rules.min_seats)
    return rules
