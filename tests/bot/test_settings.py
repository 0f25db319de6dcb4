import logging
import re
import sys
from pathlib import Path

import pytest

from bot.settings import NAMES, SettingError, read_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


def test_the_example_file_lists_every_setting_with_its_default():
    listed = re.findall(r"^#?([A-Z_]+)=(.*)$", EXAMPLE.read_text(encoding="utf-8"), re.MULTILINE)
    assert sorted(name for name, _ in listed) == sorted(NAMES)
    assert read_settings(dict(listed)) == read_settings({})


@pytest.mark.parametrize("typed", ["a.b-c", " a.b-c\r", '"a.b-c"', "“a.b-c”", "Bot a.b-c"])
def test_a_token_is_read_as_people_paste_it_and_never_shown(typed):
    settings = read_settings({"DISCORD_TOKEN": typed})
    assert settings.token == "a.b-c"
    assert "a.b-c" not in repr(settings)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_TOKEN", "secret words"),
        ("DISCORD_API_URL", "user:secret@127.0.0.1"),
        ("DISCORD_API_URL", "http://127.0.0.1:secret"),
        ("DISCORD_GATEWAY_URL", "http://127.0.0.1"),
        ("RUMMY_COMPUTER_SECONDS", "nan"),
        ("RUMMY_COMPUTER_SECONDS", "1,5"),
        ("RUMMY_NEXT_HAND_SECONDS", "-1"),
        ("RUMMY_TABLES_PER_SERVER", "2.5"),
        ("RUMMY_TAPS_PER_SECOND", "0"),
        ("RUMMY_LOG_LEVEL", "loud"),
        ("RUMMY_METRICS_PORT", "65536"),
        ("RUMMY_METRICS_HOST", "http://secret"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(SettingError, match=name) as caught:
        read_settings({name: value})
    assert "secret" not in str(caught.value)


def test_a_misspelt_setting_gets_a_suggestion(caplog):
    with caplog.at_level(logging.WARNING):
        read_settings({"RUMMY_DATBASE": "cards.db"})
    assert "Did you mean RUMMY_DATABASE?" in caplog.text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses at any user's home")
def test_a_home_that_does_not_exist_is_a_bad_setting():
    with pytest.raises(SettingError, match="RUMMY_DATABASE"):
        read_settings({"RUMMY_DATABASE": "~rummy.db"})
