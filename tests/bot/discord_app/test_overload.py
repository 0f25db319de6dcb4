"""What gives way when there is more to do than time to do it in."""

import asyncio
import time

from bot.background import Background, Chore
from tests.bot.online import eventually, online, quick_fake
from tests.bot.test_process import match
from tests.chaos.wording import stock_on


async def test_chores_start_one_at_a_time_and_pass_one_that_gives_way():
    order, background = [], Background()

    async def refresh():
        order.append("refresh")

    async def picture():
        await background.give_way(60)
        order.append("picture")

    drawing = asyncio.create_task(picture())
    for _ in range(100):
        Chore(background, refresh, "A panel").request()
    for _ in range(10):
        await asyncio.sleep(0)
    assert len(order) <= 10
    Chore(background, refresh, "A later panel").request()
    await asyncio.wait_for(drawing, 30)
    assert order == ["refresh"] * 101 + ["picture"]


async def test_a_tap_is_answered_through_a_backlog_then_panels_follow_then_the_picture(tmp_path):
    async with quick_fake() as fake:
        fake.add_guild()
        async with online(fake, tmp_path) as client:
            party = await match(fake)
            for player in party.players:
                await player.open_panel()
            other, mover = sorted(party.players, key=lambda p: bool(p.panel.custom_id("Draw")))
            services, edited, finished = client.services, [], []
            board = party.channel.messages[services.publisher.message_of(party.table)]

            async def another_tables_refresh():
                finished.append(True)
                if mover.panel not in edited:
                    time.sleep(0.005)  # noqa: ASYNC251 (it stands for work)

            for _ in range(2000):
                Chore(services.background, another_tables_refresh, "A panel").request()
            stock = stock_on(board)
            fake.watch(lambda message: stock_on(message) == stock - 1 and edited.append(message))
            await fake.click(mover.member, mover.panel, mover.panel.custom_id("Draw")).finished()
            assert len(finished) < 2000
            assert edited == [mover.panel]

            await eventually(lambda: board in edited)
            assert edited == [mover.panel, other.panel, board]
            assert board.attachments
