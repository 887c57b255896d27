import pytest

from newdawn.web.api import limits
from tests.config.conftest import production_site, site  # noqa: F401


@pytest.fixture(autouse=True)
def _fresh_limits(monkeypatch):
    """Users' ids come round again from test to test."""
    monkeypatch.setattr(limits, "tally", limits.Tally())
