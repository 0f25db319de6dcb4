"""The rules in force, in plain sentences."""

from bot.screens.words import count, listed
from bot.tables.table import Pace
from rummy_core.cards import ACE, JOKER, Card
from rummy_core.presets import PRESETS
from rummy_core.rules import Rules

GAMES = {
    "standard": ("Standard Rummy", "2 to 12 players. Go out all at once to score double."),
    "classic": ("Classic Rummy", "Four players. Meld before you lay off; twice through the stock."),
    "block": ("Block Rummy", "2 to 12 players. Once through the stock, then the lowest hand wins."),
}
PACES = {
    Pace.QUICK: "Quick: 30 seconds a turn",
    Pace.NORMAL: "Normal: 90 seconds a turn",
    Pace.RELAXED: "Relaxed: 24 hours a turn",
}
_ACES = {
    "low": "Aces are low: A-2-3 is a run, Q-K-A is not.",
    "high_or_low": "Aces are high or low: A-2-3 and Q-K-A are runs, K-A-2 is not.",
    "wrap": "Runs may turn the corner: A-2-3, Q-K-A and K-A-2 all count.",
}


def game_name(preset: str) -> str:
    return GAMES[preset][0]


def match_length(rules: Rules) -> str:
    limits = []
    if rules.target:
        limits.append(f"to {count(rules.target, 'point')}")
    if rules.hands:
        limits.append(count(rules.hands, "hand"))
    return listed(limits, "or") + (", lowest wins" if rules.scoring == "penalty" else "")


def house_rules(rules: Rules, seats: int) -> list[str]:
    """The sentences that differ from the preset's."""
    usual = {
        line for section in sections(PRESETS[rules.preset], seats).values() for line in section
    }
    ours = sections(rules, seats)
    del ours["Winning"]  # The match's length is shown on its own.
    return [line for section in ours.values() for line in section if line not in usual]


def sections(rules: Rules, seats: int) -> dict[str, list[str]]:
    seats = min(max(seats, rules.min_seats), rules.max_seats)
    return {
        "The deal": _deal(rules, seats),
        "Your turn": _turn(rules),
        "The stock": _stock(rules),
        "Scoring": _scoring(rules),
        "Winning": [_winning(rules), "While first place is shared, everyone plays another hand."],
    }


def _deal(rules: Rules, seats: int) -> list[str]:
    packs = rules.packs(seats)
    pack = "one pack" if packs == 1 else "two packs"
    sentences = [f"Each of {seats} players gets {rules.cards_dealt(seats)} cards from {pack}."]
    if rules.jokers:
        sentences.append(
            f"{count(rules.jokers * packs, 'joker is', 'jokers are')} wild. A meld needs one real "
            "card, and you may swap the real card for a joker on the table."
        )
    return sentences


def _turn(rules: Rules) -> list[str]:
    optional = {
        "You must put down a meld of your own before you lay off.": rules.meld_first,
        "Only one new meld a turn, unless you go out all at once.": rules.one_meld_per_turn,
        "Your last card must be discarded.": rules.must_discard,
        "The card you took may be discarded again at once.": rules.return_taken,
        "The card you took cannot go back on the same turn.": not rules.return_taken,
    }
    return [
        "Draw from the stock or take the top discard. Meld and lay off if you like. Discard.",
        "A meld is three or more of a rank (7♣ 7♦ 7♠), or in a row in one suit (4♥ 5♥ 6♥).",
        "To lay off is to add to anyone's meld on the table.",
        _ACES[rules.aces],
        *(sentence for sentence, applies in optional.items() if applies),
    ]


def _stock(rules: Rules) -> list[str]:
    sentences = []
    if rules.stock_passes != 1:
        how = "shuffled" if rules.reshuffle else "turned over, unshuffled,"
        sentences.append(f"When the stock runs out, the discards are {how} to make a new one.")
    if rules.stock_passes:
        after = f"After {count(rules.stock_passes, 'pass', 'passes')} through the stock"
        if rules.exhausted == "stalemate":
            sentences.append(f"{after}, the hand ends and nobody scores.")
        elif rules.scoring == "penalty":
            sentences.append(f"{after}, everyone adds the cards they hold.")
        else:
            sentences.append(f"{after}, the lowest hand scores its difference from each other one.")
    return sentences


def _scoring(rules: Rules) -> list[str]:
    jokers = f", jokers {rules.points(JOKER)}" if rules.jokers else ""
    sentences = [
        "Empty your hand to go out. Everyone else adds the cards they still hold to their total."
        if rules.scoring == "penalty"
        else "Empty your hand to go out, and score every card that the others still hold.",
        f"Aces count {rules.points(Card(ACE, 's'))}, court cards 10{jokers}, the rest their pips.",
    ]
    if rules.rummy_double:
        sentences.append(
            "Going out with nothing tabled on an earlier turn, a rummy, counts double."
        )
    else:
        sentences.append("There is no bonus for going out all at once.")
    return sentences


def _winning(rules: Rules) -> str:
    ends = []
    if rules.target:
        ends.append(f"when someone reaches {count(rules.target, 'point')}")
    if rules.hands:
        ends.append(f"after {count(rules.hands, 'hand')}")
    best = "lowest" if rules.scoring == "penalty" else "highest"
    return f"The match ends {listed(ends, 'or')}, and the {best} total wins."
