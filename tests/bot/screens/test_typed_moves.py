import pytest

from bot.screens import suggestions, typed_moves
from bot.tables.draft import Refused
from rummy_core import seat_view
from tests.rummy_core.generated import position


def view(*args, **options):
    return seat_view(position(*args, **options), 0)


def test_shorthand_means_the_cards_that_can_be_played():
    seen = view("7c 7h 8h 9h Qd Qs", "9s Ts Js")
    assert str(typed_moves.meld(seen, "789")) == "meld 7h 8h 9h"
    assert str(typed_moves.lay_off(seen, "Q", None)) == "layoff Qs"
    with pytest.raises(Refused) as refused:
        typed_moves.one_card("Q", seen)
    assert "Q♦ or Q♠" in refused.value.reason.replace("\u200b", "")


@pytest.mark.parametrize("onto", [None, 1])
def test_a_card_that_can_be_added_or_swapped_asks(onto):
    with pytest.raises(Refused) as refused:
        typed_moves.lay_off(view("9s Kd", "9c 9d *9"), "9s", onto)
    assert [str(move) for move in refused.value.choices] == ["layoff 9s 1", "swap 9s 1"]


@pytest.mark.parametrize("hand", ["7h 8h 9h 7c Kd", "7h 8h 9h 9c 9d 9s Tc Jc"])
def test_two_ranks_suggest_their_run(hand):
    assert suggestions.suggest_melds(view(hand), "7 8")[0].label == "7♥ 8♥ 9♥"
