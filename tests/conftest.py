import os
import random
import shutil
from types import SimpleNamespace

import pytest

from newdawn.config.cli import collect_seldom
from newdawn.web.limits import rates
from tests import hosted
from tests.marks import marks_of

SEED_DRAWERS = (
    "hosting.gm.review",
    "hosting.setup.choices",
    "hosting.setup.saved_scenarios",
    "hosting.setup.worlds",
    "hosting.turns.lifecycle",
    "web.gm.edits.leaders",
)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def pytest_configure():
    collect_seldom()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for mark in marks_of(item):
            item.add_marker(mark)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield), collector.config)


def _refuse_skip(report, config):
    if report.skipped and config.getoption("no_skips"):
        report.outcome, report.longrepr = "failed", f"Skipped, which --no-skips forbids: {report.longrepr}"
    return report


@pytest.fixture
def game(db):
    """A started game of three players. Ask for `transactional_db` too if threads are to see it."""
    return hosted.make_game()


@pytest.fixture
def war(db):
    """A started game whose first month brings a battle."""
    return hosted.make_game(world=hosted.make_war())


@pytest.fixture(autouse=True)
def _empty_queue():
    yield
    hosted.drop_tasks()


@pytest.fixture(autouse=True)
def _fresh_limits(monkeypatch):
    """Users' ids come round again from test to test."""
    monkeypatch.setattr(rates, "tally", rates.Tally())


@pytest.fixture(autouse=True)
def _repeatable_seeds(request, monkeypatch):
    """Draws the seeds of dice and maps from the test's name, so that no test fails by chance."""
    chance = random.Random(request.node.nodeid)
    seeded = SimpleNamespace(
        token_bytes=chance.randbytes,
        token_hex=lambda: chance.randbytes(32).hex(),
        randbits=chance.getrandbits,
        randbelow=chance.randrange,
    )
    for module in SEED_DRAWERS:
        monkeypatch.setattr(f"newdawn.{module}.secrets", seeded)


def _service(variable):
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set")


@pytest.fixture(scope="session")
def postgres_url():
    return _service("TEST_DATABASE_URL")


@pytest.fixture(scope="session")
def redis_url():
    return _service("TEST_REDIS_URL")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    """Has pytest-playwright's `page` use the machine's own Chromium. The headless shell is the lightest."""
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))
    chromium = next(filter(None, found), None) or pytest.skip("there is no chromium on PATH")
    return browser_type_launch_args | {"executable_path": chromium}
