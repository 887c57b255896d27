"""The client against a real server and worker, each a process of its own."""

import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest

from newdawn_client import Client, run
from newdawn_client.bots import governor, starter
from tests.client.test_generators import TOOLS
from tests.config.processes import MANAGE, PATIENCE
from tests.web.bots.signing_in import token_from_the_page

ROOT = Path(__file__).parents[2]


def in_background(work):
    """On a daemon thread, since a bot whose test has failed would wait for its server for ever."""
    outcome = Future()

    def attempt():
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=attempt, daemon=True).start()
    return outcome


def test_four_bots_play_two_years_through_a_restart_and_a_rollback(production_site):
    site = production_site
    server = site.serve()
    demo = site.json("demo", "--factions", "4", "--seed", "1")
    site.start("worker")
    site.start("beat")
    keeper = Client(site.url, demo["gm"]["token"]).game()
    months = []

    def meddling(briefing):
        """The other three are waiting for this one's month, or are still sending theirs."""
        months.append(briefing["month"])
        if months[-1] == 8:
            server.kill()
            server.wait()
            site.start("serve", "--port", str(urlsplit(site.url).port))
        if len(months) == 16:
            [turn] = [turn for turn in keeper.turns() if turn["number"] == 14]
            keeper.call("POST", f"turns/{turn['id']}/rollback/", json={"reason": "A test"})
        return governor.play(briefing)

    bots = [
        in_background(partial(run, play, Client(site.url, login["token"]).game(), months=24))
        for play, login in zip(
            [meddling, governor.play, governor.play, starter.play], demo["factions"], strict=True
        )
    ]
    site.wait_for(
        lambda: all(bot.done() for bot in bots) or any(bot.done() and bot.exception() for bot in bots)
    )

    assert [bot.result(0)["month"] for bot in bots] == [25] * 4
    assert months == [*range(1, 17), *range(14, 25)]
    assert all(seat["bot"] for seat in keeper.overview()["seats"])
    *played, _ = keeper.turns()
    for faction in ("f1", "f2", "f3", "f4"):
        assert all(
            keeper.call("GET", f"turns/{turn['id']}/orders/?faction={faction}")["orders"] for turn in played
        )
    assert "Traceback" not in site.logs()


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_guides_examples_run(site):
    site.serve()
    login = site.json("demo", "--factions", "2")["factions"][0]
    token = token_from_the_page(site.url, login)
    for source in blocks("bots.md", "python"):
        (site.home / source.split()[1]).write_text(source)
    commands = {
        "newdawn-bot": [sys.executable, "-m", "newdawn_client"],
        "newdawn": MANAGE,
        "python": [sys.executable],
    }
    env = site.env | {
        "NEWDAWN_URL": site.url,
        "NEWDAWN_TOKEN": token,
        "PYTHONPATH": f"{ROOT}:{ROOT}/client/src",
    }

    printed = ""
    for line in blocks("bots.md", "sh"):
        name, *arguments = shlex.split(line)
        done = subprocess.run(
            [*commands[name], *arguments],
            env=env,
            cwd=site.home,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stderr
        printed += done.stdout + done.stderr

    assert "dropped" not in printed
    for expected in (
        "Stopped in April, year 1",
        r"mybot:play +[\d.]+%",
        r"mybot:play .* [\d.]+ \+/- [\d.]+",
        "1 order sent.\nStopped in February",
        "Looked ahead until April, year 1",
        "## Needs attention",
        "March, year 1\n$",
    ):
        assert re.search(expected, printed), printed


@pytest.mark.skipif(not (TOOLS / "stamp").exists(), reason="run scripts/install-generators")
def test_the_guides_typescript_bot_plays(site, tmp_path):
    site.serve()
    token = token_from_the_page(site.url, site.json("demo", "--factions", "2")["factions"][0])
    [source], [commands] = blocks("bots.md", "ts"), blocks("bots.md", "bash")
    (tmp_path / source.split()[1]).write_text(source)
    (tmp_path / "node_modules").symlink_to(TOOLS / "node_modules")
    env = os.environ | {"NEWDAWN_URL": site.url, "NEWDAWN_TOKEN": token, "npm_config_offline": "true"}
    done = subprocess.run(
        ["sh", "-ec", commands], env=env, cwd=tmp_path, capture_output=True, text=True, timeout=3 * PATIENCE
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.findall(r"(\w+), year 1: score \d+", done.stdout) == ["January", "February", "March"]
    with Client(site.url, token) as client:
        [game] = [client.game(each["id"]) for each in client.games() if each["sandbox"]]
        assert [each["type"] for each in game.orders(next(game.turns())["id"])] == ["mobilise", "build"]
