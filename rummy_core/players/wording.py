"""Phrases about cards, for the reasons that go with a hint."""

from rummy_core.cards import RANK_WORDS, Cards

MOST_NAMED = 4


def one_of(cards: Cards) -> str:
    """`4♥, 9♣ or 9♠`, or for too many to read, `any of 7 cards`."""
    if len(cards) > MOST_NAMED:
        return f"any of {len(cards)} cards"
    *most, last = (card.label for card in cards)
    return f"{', '.join(most)} or {last}" if most else last


def all_gone(needed: Cards) -> str:
    """Says that none of the cards that would make a meld of a discard can come."""
    if len(needed) == 1:
        return f"{needed[0].label}, which would complete it, is gone"
    if len(needed) > 2:
        return f"all {len(needed)} cards that would complete it are gone"
    one, other = needed
    if one.rank != other.rank:
        return f"{one.label} and {other.label}, which would complete it, are both gone"
    word = RANK_WORDS[one.rank - 1]
    return f"both {word}{'es' if word == 'six' else 's'} that would complete it are gone"
