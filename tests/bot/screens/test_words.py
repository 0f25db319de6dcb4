import pytest
from markdown_it import MarkdownIt

from bot.screens.words import LONGEST_NAME, bare_name, names, safe_name
from bot.tables.lobby import new_table
from bot.tables.table import Member, Pace
from rummy_core import make_rules


@pytest.mark.parametrize(
    "name",
    ["**x**", "_x_", "`x`", "~~x~~", "# x", "> x", "- x", "1. x", "[a](b)", "x\\", "<b>", "@here"],
)
def test_a_name_reads_as_it_was_written(name):
    [_, inline, _] = MarkdownIt("gfm-like").parse(safe_name(name))
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children).replace("\u200b", "") == name


@pytest.mark.parametrize("live", ["@everyone", "<@1>", "<t:1:R>", "https://a.b", "discord.gg/x"])
def test_what_discord_would_act_on_is_broken_up(live):
    assert live not in safe_name(live).replace("\\", "")


def test_a_name_is_one_short_line_that_turns_nothing_around():
    assert bare_name(" a\nb \u202ec ") == "a b c"
    assert bare_name("\u200b") == "Player"
    assert len(bare_name("x" * 32)) == LONGEST_NAME
    assert safe_name("שרה") == "\u2068שרה\u2069"


def test_namesakes_and_blank_names_are_told_apart():
    table = new_table(1, 1, 1, Member(1, "Computer 1"), make_rules(), Pace.NORMAL, computers=1)
    assert names(table) == ("Computer 1 (1)", "Computer 1 (2)")
    assert bare_name("\u3164") == "Player"
