"""Everything here that depends on the bot's words. When a screen is reworded, change this."""

import re
from typing import NamedTuple

from rummy_core.cards import JOKER, PACK

_CARDS = {card.label: card for card in (*PACK, JOKER)}
_CARD = re.compile(r"(?<!\w)(?:10|[2-9AJQK])[♣♦♥♠]")
_IN_WORDS = {card.words: card for card in PACK}
_CARD_IN_WORDS = re.compile("|".join(_IN_WORDS))
_SPELLED_CARDS = re.compile(r"(?:\b[2-9ATJQK][cdhs]\b\W{1,4}){2}")
_NUMBER = r"(-?[\d,]+)"
_TOTAL = re.compile(rf"^`\d+` (\w+)( \((?:left|away)\))?.* [·=] \*\*{_NUMBER}\*\*$", re.MULTILINE)
_LEADER = re.compile(
    rf"^`\d+` \W*(\w+)\W* · \*\*{_NUMBER} (?:win|point)s?\*\* in {_NUMBER} match", re.MULTILINE
)


class Standing(NamedTuple):
    wins: int = 0
    matches: int = 0
    points: int = 0


class Finish(NamedTuple):
    won: bool
    score: int
    gone: bool


def card_on(button):
    """The card that a button names, or None."""
    label = button.get("label") or ""
    return _CARDS.get(label) or next(iter(cards_in(label)), None)


def cards_in(text):
    return {_CARDS[label] for label in _CARD.findall(text)}


def cards_shown(message):
    """In its text, and in the descriptions of its pictures."""
    text = "\n".join((message.text, *(each["description"] or "" for each in message.attachments)))
    return cards_in(text) | {_IN_WORDS[words] for words in _CARD_IN_WORDS.findall(text.lower())}


def names_cards(line):
    """For a log, which could hold them as labels or as a record spells them."""
    return bool(_CARD.search(line) or _SPELLED_CARDS.search(line))


def stock_on(board):
    found = re.search(r"Stock \*\*(\d+)", board.text)
    return found and int(found[1])


def warns(panel):
    """A refused tap gets the current panel too, but with a warning."""
    return "⚠️" in panel.text


def result_on(board, names):
    """How a closed table's message says that these people finished. Empty if it does not count."""
    if "does not count" in board.text:
        return {}
    headline = next((line for line in board.text.splitlines() if "🏆" in line), "")
    winners = re.findall(r"\w+", headline)
    return {
        name: Finish(name in winners, _number(score), bool(gone))
        for name, gone, score in _TOTAL.findall(board.text)
        if name in names
    }


def hardly_begun(board):
    """Whether the match ended in its first round of turns, and so counts only for who left."""
    return "first round of turns" in board.text


def standings_on(by_wins, by_points):
    points = {name: _number(total) for name, total, _ in _LEADER.findall(by_points.text)}
    return {
        name: Standing(_number(wins), _number(matches), points.get(name))
        for name, wins, matches in _LEADER.findall(by_wins.text)
    }


def _number(text):
    return int(text.replace(",", ""))
