"""The Rules screen, its forms for the host, and the reading of what is typed into them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from bot.screens.parts import Button, Choice, Form, Menu, Panel, Question, Row, in_rows, lines
from bot.screens.rules_text import GAMES, PACES, game_name, sections
from bot.screens.taps import Action, tap_id
from bot.screens.words import as_text, warning
from bot.tables.draft import Refused
from bot.tables.table import Table
from rummy_core.presets import make_rules
from rummy_core.rules import OPTIONS, Rules, RulesError, Value


class _Wording(NamedTuple):
    label: str
    values: Mapping[Value, str] = {True: "Yes", False: "No"}
    blank: str | None = None  # What an empty line means, for a number that is typed.


_WORDING = {
    "target": _Wording("Points that end the match", blank="no target"),
    "hands": _Wording("Hands that end the match", blank="no limit"),
    "scoring": _Wording(
        "Scoring",
        {
            "winner": "Going out collects the others' cards; highest wins",
            "penalty": "Each adds their own cards; lowest wins",
        },
    ),
    "rummy_double": _Wording("Going out all at once counts double"),
    "hand_size": _Wording("Cards dealt", blank="the usual for the table's size"),
    "aces": _Wording(
        "Aces",
        {"low": "Low (A-2-3)", "high_or_low": "High or low (Q-K-A)", "wrap": "Wrap (K-A-2)"},
    ),
    "ace_value": _Wording("Points for an ace", blank="1 if aces are low, otherwise 15"),
    "jokers": _Wording("Jokers in each pack", {0: "None", 1: "One", 2: "Two"}),
    "meld_first": _Wording("Meld before you may lay off"),
    "one_meld_per_turn": _Wording("Only one new meld a turn"),
    "must_discard": _Wording("The last card must be discarded"),
    "return_taken": _Wording("A taken discard may go straight back"),
    "stock_passes": _Wording("Times through the stock", blank="no limit"),
    "reshuffle": _Wording("Shuffle the discards into a new stock"),
    "exhausted": _Wording(
        "After the last pass",
        {"stalemate": "Nobody scores", "lowest_hand": "The lowest hand wins"},
    ),
}
# A form holds five questions at most.
_FORMS = {
    "Scoring": ("target", "hands", "scoring", "rummy_double"),
    "Cards": ("hand_size", "aces", "ace_value", "jokers"),
    "Turns": ("meld_first", "one_meld_per_turn", "must_discard", "return_taken"),
    "Stock": ("stock_passes", "reshuffle", "exhausted"),
}
_NOTHING = ("", "-", "none", "no", "off", "no limit", "no target", "default", "usual")
_NUMBER = re.compile(r"[0-9]{1,3}(?:[ ,.'][0-9]{3})?|[0-9]{4,6}")


def rules_in_force(rules: Rules, seats: int) -> str:
    return lines(
        f"### {game_name(rules.preset)}",
        *(
            lines(f"**{heading}**", (f"- {sentence}" for sentence in sentences))
            for heading, sentences in sections(rules, seats).items()
            if sentences
        ),
    )


def rules_screen(table: Table, user: int, problem: str | None = None) -> Panel:
    text = lines(rules_in_force(table.rules, len(table.seats)), f"**Pace**\n- {PACES[table.pace]}.")
    if table.started or table.closure or user != table.host:
        return Panel((lines(text, warning(problem)),))
    advice = warning(problem) or "-# You are the host: change anything below."
    return Panel((text, advice, *_controls(table)))


def _controls(table: Table) -> list[Row]:
    games = (
        Choice(name, preset, preset == table.rules.preset, detail)
        for preset, (name, detail) in GAMES.items()
    )
    paces = (Choice(label, pace, pace is table.pace) for pace, label in PACES.items())
    forms = [Button(title, tap_id(Action.EDIT_RULES, table.id, detail=title)) for title in _FORMS]
    return [
        Menu(tap_id(Action.CHOOSE_GAME, table.id), "Game", tuple(games)),
        Menu(tap_id(Action.CHOOSE_PACE, table.id), "Pace", tuple(paces)),
        *in_rows(forms, 4),
    ]


def rules_form(table: Table, title: str) -> Form:
    if title not in _FORMS:
        raise Refused("That form is out of date. Tap **Rules** again.")
    values = table.rules.options()
    questions = tuple(_question(name, values[name]) for name in _FORMS[title])
    return Form(tap_id(Action.SAVE_RULES, table.id), f"House rules: {title.lower()}", questions)


def _question(name: str, value: Value) -> Question:
    label, values, blank = _WORDING[name]
    if blank:
        detail = f"{str(OPTIONS[name]).capitalize()}. Empty means {blank}."
        return Question(name, label, detail, text="" if value is None else str(value))
    choices = (Choice(text, str(each), each == value) for each, text in values.items())
    return Question(name, label, choices=tuple(choices))


def answered(rules: Rules, answers: Mapping[str, str]) -> Rules:
    """The rules with a form's answers. Raises Refused, naming the answer that cannot be used."""
    changes = {name: _value(name, text) for name, text in answers.items() if name in _WORDING}
    return checked(rules.preset, rules.options() | changes)


def checked(preset: str, options: Mapping[str, Value]) -> Rules:
    try:
        return make_rules(preset, **options)
    except RulesError as error:
        raise Refused(as_text(str(error))) from None


def _value(name: str, text: str) -> Value:
    label, values, blank = _WORDING[name]
    tidy = " ".join(unicodedata.normalize("NFKC", text).strip("\"'“”‘’ ").lower().split())
    if not blank:
        for value in values:
            if str(value) == text:
                return value
    elif tidy in _NOTHING:
        return None
    elif _NUMBER.fullmatch(tidy) and OPTIONS[name].allows(number := int(re.sub(r"\D", "", tidy))):
        return number
    raise Refused(f"**{label}** must be {OPTIONS[name]}, not “{as_text(tidy[:20])}”.")
