import pytest

from tests.discord_server import APPLICATION, SECRET, serving_discord
from tests.letters import Clock


@pytest.fixture(autouse=True)
def discord(monkeypatch):
    with serving_discord(monkeypatch) as server:
        yield server


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def application(settings):
    """The operator has set Discord up."""
    settings.NEWDAWN_DISCORD_ID, settings.NEWDAWN_DISCORD_SECRET = APPLICATION, SECRET
