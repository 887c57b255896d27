"""Whole servers, in which one game or one visitor must not stop another."""

import json
from contextlib import ExitStack
from http.client import HTTPConnection
from resource import RLIMIT_NOFILE, getrlimit, setrlimit
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from bs4 import BeautifulSoup

from tests.config.processes import PATIENCE

# In December each point of research buys a roll, and each roll makes a list as long as the weight.
HOSTILE_GAME = """
import json
from newdawn.accounts.models import User
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.rulesets.loading import house_rules
from newdawn.games.models import Game, Token
from newdawn.hosting.setup.starting import create_game
rules = house_rules('''[advancement]
focus_weight = {weight}
point_months_per_roll = 1
most_rolls = 1000
[technology.pure_mathematics]
cost = 1000000000''')
world = new_world(rules, 1, ["Red", "Blue"])
world.month = 12
world.nations["f1"].research.point_months = 100_000
world.nations["f1"].research.focus = "pure_mathematics"
user = User.objects.create_user("hostile-{weight}")
game = create_game(Game(name="Hostile"), world, rules, user, [user, "idle"])
print(json.dumps(dict(game=game.pk, gm=dict(token=Token.objects.issue(user)))))
"""
SUBSCRIBE = """
from allauth.account.models import EmailAddress
from newdawn.accounts.models import User
from newdawn.hosting.models import Subscription
user = User.objects.get(username={username!r})
EmailAddress.objects.create(user=user, email="player@example.org", verified=True, primary=True)
Subscription.objects.create(user=user, mail=["published"])
"""
COUNT_INDEXED = "from newdawn.factions.models import NationStatus; print(NationStatus.objects.count())"


def shell(site, script):
    done = site.run("shell", "--no-imports", "-c", script)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(params=["one process", "real workers"])
def start(request, site):
    """A function that starts the site's processes as the manual says."""
    if request.param == "real workers":
        request.getfixturevalue("production_site")

    def start():
        site.serve()
        if request.param == "real workers":
            site.start("worker")
            site.start("beat")

    return start


def test_a_turn_past_its_time_or_memory_fails_with_the_reason_and_others_run(site, start):
    site.env |= {"NEWDAWN_TIME_LIMIT": "8", "NEWDAWN_MEMORY_LIMIT": "200"}
    demo = site.json("demo", "--factions", "2")
    slow, large = (json.loads(shell(site, HOSTILE_GAME.format(weight=each))) for each in (10**6, 10**9))
    start()

    for hostile, reason in [(slow, "stopped after 8 seconds"), (large, "stopped at 200 MiB of memory")]:
        root, token = f"games/{hostile['game']}/", hostile["gm"]["token"]
        site.call("POST", f"{root}turns/{site.turn(hostile)['id']}/resolve/", token)
        site.play(demo)
        site.wait_for_turn(hostile, 12, "failed")
        assert reason in str(site.call("GET", root + "notices/", token))
    assert site.play(demo)["number"] == 4


def test_mail_indexing_and_backups_need_nothing_more_to_be_started(site, start):
    demo = site.json("demo", "--factions", "2")
    shell(site, SUBSCRIBE.format(username=demo["factions"][0]["username"]))
    start()
    site.play(demo)
    site.wait_for(
        lambda: [each for each in (site.home / "data/mail").iterdir() if "are in" in each.read_text()]
    )
    site.wait_for(lambda: int(shell(site, COUNT_INDEXED)) >= 2)
    site.wait_for(lambda: list(site.home.glob("data/backups/daily-*.backup")))
    assert "Traceback" not in site.logs()


def test_a_request_past_its_time_is_stopped_and_the_next_is_answered(site):
    demo = site.json("demo", "--factions", "2")
    site.env["NEWDAWN_TIME_LIMIT"] = "3"
    site.serve()
    route, token = f"games/{demo['game']}/turns/{site.turn(demo)['id']}/", demo["gm"]["token"]
    hostile = json.loads(shell(site, HOSTILE_GAME.format(weight=10**6)))
    dry_run = f"{site.url}/api/v1/games/{hostile['game']}/turns/{site.turn(hostile)['id']}/dry-run/"
    answer = requests.post(dry_run, headers={"Authorization": f"Bearer {hostile['gm']['token']}"})
    assert (answer.status_code, answer.json()["code"]) == (503, "stopped")
    assert "after 3 seconds" in answer.json()["message"]
    assert site.call("POST", route + "dry-run/", token)


def test_a_thousand_idle_connections_are_served(site):
    soft, hard = getrlimit(RLIMIT_NOFILE)
    site.serve()
    with ExitStack() as held:
        setrlimit(RLIMIT_NOFILE, (max(soft, 2000), hard))
        held.callback(setrlimit, RLIMIT_NOFILE, (soft, hard))
        for _ in range(1000):
            connection = HTTPConnection(urlsplit(site.url).netloc, timeout=PATIENCE)
            held.callback(connection.close)
            connection.request("GET", "/healthz")
            assert connection.getresponse().read() == b'{"status": "ok"}'
        assert requests.get(f"{site.url}/accounts/login/", timeout=PATIENCE).status_code == 200


def test_a_browser_signs_in_and_uploads_through_a_child_process(site):
    demo = site.json("demo", "--factions", "2")
    site.serve()
    login, browser = demo["factions"][0], requests.Session()

    def post(path, **sent):
        hidden = BeautifulSoup(browser.get(site.url + path).text, "html.parser").select("input[type=hidden]")
        sent["data"] = {each["name"]: each.get("value") for each in hidden} | sent.get("data", {})
        return browser.post(site.url + path, headers={"X-CSRFToken": browser.cookies["csrftoken"]}, **sent)

    answer = post("/accounts/login/", data={"login": login["username"], "password": login["password"]})
    cookies = answer.history[0].raw.headers.getlist("Set-Cookie")
    [session] = [each for each in cookies if each.startswith("sessionid")]
    assert ("HttpOnly" in session, "SameSite=Lax" in session, len(cookies)) == (True, True, 2)
    files = {"file": ("orders.txt", 'action "Привет"'.encode())}
    assert "Привет" in post(f"/games/{demo['game']}/play/f1/orders/text/", files=files).text
    assert browser.get(f"{site.url}/café/").status_code == 404


def test_a_second_server_on_one_sqlite_file_is_refused_until_the_first_is_gone(site):
    first = site.serve()
    refused = site.run("serve", "--port", "0")
    assert (refused.returncode, "Another server is using" in refused.stderr) == (1, True)

    children = psutil.Process(first.pid).children(recursive=True)
    first.kill()
    first.wait()
    site.wait_for(lambda: all(not each.is_running() or each.status() == "zombie" for each in children))
    assert children
    site.serve()


def test_a_deadline_that_passes_while_the_server_is_down_is_moved(site):
    demo = site.json("demo", "--factions", "2")
    server = site.serve()
    site.wait_for(lambda: requests.get(f"{site.url}/readyz").ok)
    server.kill()
    server.wait()
    shell(
        site,
        "from datetime import timedelta as t; from django.utils.timezone import now\n"
        "from newdawn.games.models import Turn; from newdawn.hosting.models import Heartbeat\n"
        "assert Heartbeat.objects.update(seen=now() - t(hours=3))\n"
        "Turn.objects.update(deadline=now() - t(hours=1))",
    )
    site.serve()
    notices = f"games/{demo['game']}/notices/"
    site.wait_for(
        lambda: "The server was down" in str(site.call("GET", notices, demo["factions"][0]["token"]))
    )
    assert (site.turn(demo)["number"], site.turn(demo)["state"]) == (1, "open")
