"""What can be measured from outside the bot: its processes, its answers and its requests."""

import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil

from benchmarks.percentiles import percentile
from tests.fake_discord import BotProcess, FakeDiscord, Interaction

Figures = dict[str, Any]


def cpu_seconds(bot: BotProcess) -> float:
    """With its children's, living or not."""
    return sum(sum(process.cpu_times()[:4]) for process in _family(bot))


def megabytes(bot: BotProcess) -> float:
    return round(sum(process.memory_info().rss for process in _family(bot)) / 1e6, 1)


def _family(bot: BotProcess) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(bot.process.pid)
        return [parent, *parent.children(recursive=True)]
    raise RuntimeError(f"The bot has stopped:\n{bot.log}")


def errors(bot: BotProcess) -> int:
    return bot.log.count("ERROR")


async def answers(taps: Sequence[Interaction]) -> Figures:
    """A tap that got no answer counts as three seconds, when Discord gives up on it."""
    late = sum([not await tap.answered() for tap in taps])
    waits = [tap.seconds_to_answer if tap.latency is None else tap.latency for tap in taps]
    return {
        "taps": len(taps),
        "ack_p50_ms": round(percentile(waits, 0.5) * 1000, 1),
        "ack_p99_ms": round(percentile(waits, 0.99) * 1000, 1),
        "ack_max_ms": round(percentile(waits, 1) * 1000, 1),
        "unanswered": late,
    }


class Traffic:
    """The most requests under the global limit in any second, which is stricter than the fake."""

    def __init__(self, fake: FakeDiscord) -> None:
        self._fake, self._spend = fake, fake.limits.spend
        self._last_second: deque[float] = deque()
        self._most = 0
        fake.limits.spend = self._note

    def figures(self) -> Figures:
        counts = self._fake.rest.counts
        refused = sum(count for (_, status), count in counts.items() if status == 429)
        return {"most_requests_a_second": self._most, "rate_limited": refused}

    def _note(self, route: str, major: str, *, exempt_from_global: bool) -> dict[str, str]:
        if not exempt_from_global:
            self._last_second.append(now := time.monotonic())
            while self._last_second[0] <= now - 1:
                self._last_second.popleft()
            self._most = max(self._most, len(self._last_second))
        return self._spend(route, major, exempt_from_global=exempt_from_global)
