import pytest

from tests.bot.club import open_club


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path) as club:
        yield club
