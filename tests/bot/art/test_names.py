import pytest

from bot.art.fonts import EAST_ASIAN, MAIN, face_for
from bot.art.lettering import SMALLEST, shortened, text_width
from bot.art.names import drawable_name


@pytest.mark.parametrize(
    "name", ["Zoë", "Nguyễn", "Александра", "Γιώργος", "田中さくら", "王小明", "김민준", "42", "J"]
)
def test_a_name_that_can_be_drawn_is_kept(name):
    assert drawable_name(name, 0) == name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("𝓕𝓪𝓷𝓬𝔂 🌸 ᴄᴀᴛ", "Fancy CAT"),
        ("Ｗｉｄｅ ⓐ🅱🅒", "Wide aBC"),
        ("🇦🇳🇳 🇫🇷", "ANN"),
        ("Z\u0336a\u0334l\u0335", "Zal"),
        ("Omar عمر", "Omar"),
        *((name, "Player 3") for name in ("محمد", "דוד", "प्रिया", "สมชาย 1", "🔥🔥", "(ب)", "")),
    ],
)
def test_any_other_name_is_made_plain(name, drawn):
    assert drawable_name(name, 2) == drawn


def test_no_script_leaves_an_empty_box():
    assert [face_for(c) for c in "a…·田ب🔥"] == [MAIN, MAIN, MAIN, EAST_ASIAN, None, None]
    for start in range(0, 0x20000, 997):
        name = "".join(map(chr, range(start, start + 8)))
        assert all(map(face_for, drawable_name(name, 0)))


def test_a_shortened_name_fits_and_keeps_its_number():
    short = shortened("Computer 11", SMALLEST, 70)
    assert short.startswith("Co")
    assert short.endswith("…11")
    assert text_width(short, SMALLEST) <= 70
