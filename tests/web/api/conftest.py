import pytest

from newdawn.web.api import limits


@pytest.fixture(autouse=True)
def _fresh_limits(monkeypatch):
    """Users' ids come round again from test to test."""
    monkeypatch.setattr(limits, "tally", limits.Tally())
