"""Nobody loses time from a turn while the bot or Discord is away."""

import pytest

DEAL = {"hands": ["7h 8h 9h Kc 2d", "2c 3c 5d"], "stock": "4s 6s Qs Js"}


async def test_a_slow_shutdown_is_not_taken_from_the_turn(club, monkeypatch):
    await club.match(position=DEAL)
    services, due = club.bot.services, club.snapshot().table.due
    stop = services.background.stop

    async def slowly():
        await club.wait(20)
        await stop()

    monkeypatch.setattr(services.background, "stop", slowly)
    await club.restart()
    assert club.snapshot().table.due >= due + 20


async def test_a_servers_outage_closes_nothing_and_stops_the_clock(club):
    await club.match(position=DEAL)
    guild = club.bot.get_guild(club.guild.id)
    club.env.backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
    await club.wait(3600)
    guild.unavailable = False
    with club.env._bot_scope():
        club.bot.dispatch("guild_available", guild)
    await club.wait(80)
    assert "Ann's turn" in club.board().text
    await club.wait(10)
    assert "Bob's turn" in club.board().text


@pytest.mark.parametrize("trouble", ["api", "locked thread"])
async def test_nobody_is_timed_out_while_they_cannot_move(club, trouble):
    await club.member().slash("rummy start", pace="relaxed")
    [thread] = club.channel.threads
    await club.players[0].actor.slash(thread, "rummy end")
    await club.match(channel=thread, position=DEAL, pace="quick")

    def lock(locked):
        club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": locked})

    if trouble == "api":
        club.env.inject_error("*", "/channels/*", status=503, times=None)
    else:
        lock(True)
    await club.wait(600)
    assert club.snapshot(thread).table.turn == 2  # As it was arranged.

    club.env.backend.faults.clear()
    lock(False)
    while club.snapshot(thread).table.due < club.env.now().timestamp():
        await club.wait(10)
    assert club.snapshot(thread).table.turn == 2
    await club.wait(30)
    assert "Ran out of time" in club.board(thread).text


async def test_a_short_reconnect_redraws_nothing(club):
    await club.match(position=DEAL)
    sent = len(club.env.http_requests)
    for event in ("shard_disconnect", "shard_resumed"):
        with club.env._bot_scope():
            club.bot.dispatch(event, 0)
        await club.wait(2)
    assert len(club.env.http_requests) == sent
