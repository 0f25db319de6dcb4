"""Taps on a page that the bot has changed since it was drawn."""

import discord
import pytest
import simcord

from bot.cli.demo.live import LivePreview


def buttons(*labels):
    view = discord.ui.View()
    for label in labels:
        view.add_item(discord.ui.Button(label=label, custom_id=label))
    view.stop()
    return view


class Client(discord.Client):
    def __init__(self):
        super().__init__(intents=discord.Intents.default())
        self.taps = []

    async def on_message(self, message):
        if not message.author.bot:
            self.sent = await message.channel.send(view=buttons("Draw", "Take"))

    async def on_interaction(self, interaction):
        self.taps.append(interaction.data["custom_id"])
        await interaction.response.defer()


@pytest.mark.parametrize(
    ("now", "taps"),
    [(["Draw", "Take"], ["Draw"]), (["Sort", "Take", "Draw"], ["Draw"]), (["Discard"], [])],
)
async def test_a_late_tap_reaches_the_button_that_was_seen_or_none(now, taps):
    client = Client()
    async with simcord.run(client) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("cards")
        ann = guild.add_member(env.create_user("Ann"))
        await ann.send(channel, "deal")
        preview = env.preview(channel, viewers=[ann], layout="channel")
        LivePreview(preview)
        async with preview:
            page = preview._open_page(None, None)
            [row] = page.snapshot["messages"][str(client.sent.id)]["components"]
            tap = {
                "protocol_version": 3,
                "sequence": 1,
                "request_id": "first",
                "generation": page.generation,
                "bot_generation": page.snapshot["botGeneration"],
                "published_revision": page.revision,
                "kind": "click",
                "target_id": str(client.sent.id),
                "control_key": row["components"][0]["control_key"],
            }
            await client.sent.edit(view=buttons(*now))
            await preview.refresh()
            receipt = await preview._action(page.id, tap)
    assert client.taps == taps
    assert receipt["rejected"] == (not taps)
