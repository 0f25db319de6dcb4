"""The end of a hand with its sum written out, the totals, and the end of a match."""

from bot.screens.felt import seat_names
from bot.screens.parts import Button, Panel, lines, paragraphs
from bot.screens.rules_text import game_name, match_length
from bot.screens.taps import Action, tap_id
from bot.screens.words import count, listed, names
from bot.tables import outcome
from bot.tables.table import Closure, Table
from rummy_core.cards import labels
from rummy_core.rules import MAX_TURNS, MAX_TURNS_WITHOUT_DRAW
from rummy_core.scoring import Ending, HandResult, Score, finish_reached
from rummy_core.views import PublicView

_ENDINGS = {
    Ending.OUT: "{name} went out",
    Ending.RUMMY: "Rummy! {name} went out all at once, for double",
    Ending.LOWEST_HAND: "The stock ran out, so the hands are counted",
    Ending.STOCK_EXHAUSTED: "The stock ran out, so nobody scores",
    Ending.NO_DRAWS: f"Nobody drew for {MAX_TURNS_WITHOUT_DRAW} turns, so nobody scores",
    Ending.TOO_LONG: f"The hand reached {MAX_TURNS} turns, so nobody scores",
}
_CLOSURES = {
    Closure.WON: "🏆 {winners} the match!",
    Closure.FORFEIT: "🏆 {winners} by forfeit: everyone else left.",
    Closure.ABANDONED: "Every player has left or gone idle, so the table has closed.",
    Closure.AGREED: "Everyone still at the table agreed to end the match.",
    Closure.MODERATOR: "A moderator ended the match.",
    Closure.UNREACHABLE: "The bot lost this channel, so the table has closed.",
    Closure.BROKEN: "The bot could not go on with this match. Its host can see why in the log.",
}
_GONE_RULE = "-# Whoever left or is away places below those who stayed, the first to go last."
_SHEET_LINES = 15


def hand_headline(table: Table, result: HandResult) -> str:
    name = "" if result.went_out is None else names(table)[result.went_out]
    return _ENDINGS[result.ending].format(name=name)


def match_headline(table: Table, view: PublicView) -> str:
    who = names(table)
    won = [who[seat] for seat in outcome.winners(table, view)]
    winners = f"{listed(won)} {'wins' if len(won) == 1 else 'win'}" if won else ""
    return _CLOSURES[table.closure or Closure.WON].format(winners=winners)


def showdown(table: Table, view: PublicView, result: HandResult) -> str:
    """Everyone's remaining cards, and who scored what from them."""
    who, hands = names(table), []
    for seat, cards in enumerate(result.hands):
        if cards:
            values = " + ".join(str(view.rules.points(card)) for card in cards)
            total = f"{values} = " if len(cards) > 1 else ""
            hands.append(f"{who[seat]}: {labels(cards)} ({total}{result.held[seat]})")
    verb = "adds" if view.rules.scoring == "penalty" else "scores"
    sums = [f"{who[score.seat]} {verb} {_sum(score, result)}" for score in result.scores]
    return paragraphs(lines("**Left in hand**", hands), lines(sums))


def _sum(score: Score, result: HandResult) -> str:
    own = result.held[score.seat]
    terms = [
        f"({points + own} − {own})" if points != result.held[seat] else str(points)
        for seat, points in score.items
    ]
    working = " + ".join(terms) or "0"
    if len(terms) == 1 and score.factor == score.shared_by == 1:
        working = working.strip("()")
    for sign, number in (("×", score.factor), ("÷", score.shared_by)):
        if number > 1:
            working = (
                f"({working}) {sign} {number}" if len(terms) > 1 else f"{working} {sign} {number}"
            )
    return f"**{score.points}**" if working.isdigit() else f"{working} = **{score.points}**"


def totals(table: Table, view: PublicView) -> str:
    who, places = seat_names(table), outcome.placings(table, view)
    order = sorted(range(view.seats), key=places.__getitem__)
    tied = (
        not table.closure
        and view.result
        and finish_reached(view.rules, view.scores, len(table.sheet))
    )
    return lines(
        f"**Totals** (playing {match_length(view.rules)})",
        (f"`{places[seat]}` {who[seat]} · **{view.scores[seat]}**" for seat in order),
        _GONE_RULE if any(seat.gone for seat in table.seats) else None,
        "First place is shared, so there is another hand." if tied else None,
    )


def score_sheet(table: Table, view: PublicView) -> Panel:
    who, hands = names(table), []
    for number, line in enumerate(table.sheet, 1):
        scorers = [seat for seat, points in enumerate(line.points) if points]
        if len(scorers) > 3:  # Too many to name: the figures follow the order of the seats.
            scored = " · ".join(f"{points:+}" for points in line.points)
        else:
            scored = ", ".join(f"{who[seat]} {line.points[seat]:+}" for seat in scorers)
        rummy = " (rummy)" if line.ending == Ending.RUMMY else ""
        hands.append(f"Hand {number}: {scored or 'no score'}{rummy}")
    earlier = len(hands) - _SHEET_LINES
    text = paragraphs(
        f"### {game_name(view.rules.preset)}: scores",
        lines(
            f"-# After {count(earlier, 'earlier hand')}:" if earlier > 0 else None,
            hands[-_SHEET_LINES:] or "The first hand is still being played.",
        ),
        totals(table, view),
    )
    return Panel((text, (Button("Rules", tap_id(Action.RULES, table.id)),)))
