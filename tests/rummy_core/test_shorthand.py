import random

import pytest

from rummy_core import NotationError, make_rules, parse_move
from rummy_core.cards import notation, without
from rummy_core.melds import arrangements
from rummy_core.shorthand import resolve
from tests.rummy_core.generated import cards

HAND = cards("* 4c 4d 4h 4s 7c 7h 8h 9h Th Qs Kc Kd Ks")


def read(text):
    return resolve(text, HAND, lambda some: arrangements(some, make_rules(), 1))


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("7h 8h 9h", ["7 8 9 hearts", "7,8,9h", "789h", "♥7 ♥8 ♥9", "♥789", "7 8 9", "7-9"]),
        ("7h 8h 9h", ["seven eight nine of hearts", "7-8-9", "7h 8 9"]),
        ("8h 9h Th", ["8910h", "89T"]),
        ("Kc Kd Ks", ["KKK", "kings", "three kings", "3 Kings", "K's", "three Ks", "K K Ks"]),
        ("4c 4d 4h 4s", ["fours", "4444", "four 4s"]),
        ("*", ["jk", "wild", "JK"]),
        ("8h 9h *", ["8 9 wild"]),
        ("8h 9h *Th", ["8 9 *Th"]),
        ("Qs", ["Q", "queen"]),
        ("2c", ["2c"]),
    ],
)
def test_shorthand_with_one_reading(expected, spellings):
    for text in spellings:
        assert notation(read(text)) == expected, text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7", '"7" could be 7♣ or 7♥.'),
        ("Q 7", '"7" could be 7♣ or 7♥.'),
        ("444", '"444" could be 4♣ 4♦ 4♥ or 4♣ 4♦ 4♠ or'),
        ("four kings", '"four kings" does not fit your hand: you hold only K♣ K♦ K♠.'),
        ("789c", '"789c" does not fit your hand: you hold no 8♣.'),
        ("aces", '"aces" does not fit your hand: you hold no A.'),
        ("7 8 banana", '"banana" is not a card'),
        ("hearts", '"hearts" is not a card'),
        ("7h-9d", '"7h-9d" is not a range'),
        ("joker as 5h", '"as" is unclear'),
    ],
)
def test_otherwise_the_word_and_its_candidates_are_named(text, message):
    with pytest.raises(NotationError) as error:
        read(text)
    assert str(error.value).startswith(message)


def test_records_take_no_shorthand():
    with pytest.raises(NotationError):
        parse_move("meld 789h")


def test_any_shorthand_gives_held_cards_or_a_message():
    rng = random.Random(1)
    pieces = [*"4789KQ*-♥ ,'ſİ", " ", "three ", "kings", "wild", " of ", "fours", "10"]
    found = 0
    for _ in range(5000):
        text = "kings " + "".join(rng.choices(pieces, k=rng.randint(1, 5)))
        try:
            without(HAND, read(text))
        except NotationError:
            continue
        found += 1
    assert found > 100
