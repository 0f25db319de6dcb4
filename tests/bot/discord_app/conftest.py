import pytest

from tests.bot.online import quick_fake


@pytest.fixture
async def fake():
    async with quick_fake() as fake:
        yield fake
