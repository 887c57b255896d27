"""Backups of real servers, and restoring them."""

import gzip
import json
import os
import signal
import sqlite3
from contextlib import closing

import psycopg
import pytest
import requests

from tests.config.processes import PATIENCE
from tests.config.services import pgbouncer
from tests.hosted import LONG_GUN
from tests.writing.pictures import opened, png

both_databases = pytest.mark.parametrize("database", ["sqlite", "postgresql"])


@pytest.fixture
def move(site, request, database):
    """Gives the site an empty home, with an empty database."""

    def move(name):
        site.env["NEWDAWN_HOME"] = str(site.home / name)
        if database == "postgresql":
            site.env["DATABASE_URL"] = request.getfixturevalue("new_database")()

    move("old")
    return move


def shell(site, script):
    done = site.run("shell", "--no-imports", "-c", script)
    assert done.returncode == 0, done.stderr
    return done.stdout


def tables(site):
    """As another process sees them."""
    if url := site.env.get("DATABASE_URL"):
        with psycopg.connect(url) as other:
            return other.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
    with closing(sqlite3.connect(f"{site.env['NEWDAWN_HOME']}/newdawn.sqlite3")) as other:
        return other.execute("SELECT name FROM sqlite_master").fetchall()


def read(site, demo, route):
    return site.call("GET", f"games/{demo['game']}/turns/{route}/", demo["factions"][0]["token"])


def commitments(site, demo):
    return {stream["commitment"] for stream in read(site, demo, "current/dice")["streams"]}


NEW_TOKENS = """
import json
from newdawn.games.models import Game, Token
game = Game.objects.get()
gm, player = ({"token": Token.objects.issue(user)} for user in (game.gms.get(), game.seats.first().user))
print(json.dumps({"game": game.pk, "gm": gm, "factions": [player]}))
"""


@both_databases
def test_a_backup_of_a_running_server_is_restored_with_new_dice(site, move):
    # It needs none of PostgreSQL's programs.
    site.env["PATH"] = ""
    demo = site.json("demo", "--factions", "2")
    site.serve()
    first, second = site.turn(demo), site.play(demo)
    route = f"games/{demo['game']}/turns/{second['id']}/orders/"
    site.call("PUT", route, old_token := demo["factions"][0]["token"], data=LONG_GUN)
    kept = {
        each: read(site, demo, each) for each in ("current/briefing", "current/orders", f"{first['id']}/dice")
    }
    revealed_later = commitments(site, demo)
    pictures = f"games/{demo['game']}/pictures/"
    picture = site.call("POST", pictures, old_token, data=png("blue"))["key"]

    site.json("backup", backup := site.home / "backup")
    site.play(demo)
    site.stop()

    assert backup.stat().st_mode & 0o077 == 0
    assert "the database is not empty" in site.run("restore", backup).stderr
    move("new")
    (cut := site.home / "cut").write_bytes(backup.read_bytes()[:-5000])
    assert "was not restored: it is damaged" in site.run("restore", cut).stderr
    assert site.json("restore", backup) == {"games": [demo["game"]]}
    site.serve()
    answer = requests.get(
        f"{site.url}/api/v1/me/", headers={"Authorization": f"Bearer {old_token}"}, timeout=60
    )
    assert answer.status_code == 401
    demo = json.loads(shell(site, NEW_TOKENS))
    assert {each: read(site, demo, each) for each in kept} == kept
    bearer = {"Authorization": f"Bearer {demo['factions'][0]['token']}"}
    answer = requests.get(f"{site.url}/api/v1/{pictures}{picture}/", headers=bearer, timeout=60)
    assert opened(answer.content).getpixel((0, 0)) == (0, 0, 255)
    assert revealed_later.isdisjoint(commitments(site, demo))
    assert site.play(demo)["number"] == 3


def test_a_backup_is_made_and_restored_through_pgbouncer(site, new_database, tmp_path):
    with pgbouncer(new_database(), tmp_path) as site.env["DATABASE_URL"]:
        game = site.json("demo", "--factions", "2")["game"]
        site.json("backup", "backup")
    with pgbouncer(new_database(), tmp_path) as site.env["DATABASE_URL"]:
        assert site.json("restore", "backup") == {"games": [game]}
        assert site.json("export", game, "game.zip")["lost"] == 0


# It stops when the data is loaded and the first of two games has its new dice.
STOPPING_RESTORE = """
import os, signal
from django.core.management import call_command
from newdawn.hosting.transfer import restoring
# A shell starts a background job with Ctrl-C ignored, and the job's children inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
restoring.tell_gms = lambda *args: os.kill(os.getpid(), signal.SIGSTOP)
call_command("restore", "backup")
"""


@pytest.mark.parametrize(
    ("database", "ending"),
    [("sqlite", signal.SIGINT), ("sqlite", signal.SIGKILL), ("postgresql", signal.SIGKILL)],
)
def test_a_restore_that_is_killed_leaves_nothing_to_play_and_serve_refuses(site, move, ending):
    games = {site.json("demo", "--factions", "2")["game"] for _ in range(2)}
    site.json("backup", "backup")
    move("new")

    restore = site.start("shell", "--no-imports", "-c", STOPPING_RESTORE)
    assert os.WIFSTOPPED(os.waitpid(restore.pid, os.WUNTRACED)[1]), restore.output()
    assert tables(site) == []
    restore.send_signal(ending)
    restore.send_signal(signal.SIGCONT)
    assert restore.wait(PATIENCE) != 0

    refused = site.run("serve", "--port", "0")
    assert (refused.returncode, "Run `newdawn restore` again" in refused.stderr) == (1, True)
    assert tables(site) == []
    assert set(site.json("restore", "backup")["games"]) == games
    assert site.run("migrate").returncode == 0


WAYS_IN = """
import json
from allauth.account.forms import default_token_generator as links
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from newdawn.games.models import Game, Invitation, Token
from newdawn.hosting.notify import preferences
from newdawn.hosting.seats import joining
from newdawn.hosting.models import Heartbeat, Letter, Notice, Subscription
game = Game.objects.get()
gm = game.gms.get()
"""
OPEN_THEM = f"""{WAYS_IN}
joining.invite(game, role=Invitation.Role.GM, by=gm)
Client().force_login(game.seats.first().user)
Letter.objects.create(user=gm, channel="mail", occasion="old")
Heartbeat.objects.create(seen=timezone.now())
assert links.check_token(gm, link := links.make_token(gm)) and Session.objects.exists()
print((link, preferences.subscription_of(gm).calendar_key))
"""
TRY_THEM = f"""{WAYS_IN}
ended = Token, Invitation, Session, Letter, Heartbeat
print(json.dumps({{
    "left": [repr(row) for each in ended for row in each.objects.all()],
    "link": links.check_token(gm, link),
    "calendar": Subscription.objects.filter(calendar_key=key).exists(),
    "everyone": Notice.objects.filter(public=True).first().text,
    "gms": Notice.objects.get(public=False, seat=None).text,
}}))
"""


def test_every_way_in_ends_and_people_are_told_what_to_check(site):
    site.json("demo", "--factions", "2")
    opened = shell(site, OPEN_THEM)
    site.json("backup", "backup")
    # The same home, so that the secret key is not what ends them.
    for file in (site.home / "data").glob("newdawn.sqlite3*"):
        file.unlink()

    assert "who is staff" in site.run("restore", "backup").stdout

    found = json.loads(shell(site, f"link, key = {opened}{TRY_THEM}"))
    assert (found["left"], found["link"], found["calendar"]) == ([], False, False)
    assert "changed your password" in found["everyone"]
    assert "who runs, plays and watches" in found["gms"]


def test_one_damaged_game_does_not_stop_a_restore(site):
    damaged, sound = (site.json("demo", "--factions", "2")["game"] for _ in range(2))
    site.json("backup", "backup")
    with closing(sqlite3.connect(site.home / "backup")) as backup, backup:
        backup.execute("UPDATE games_revision SET world = substr(world, 2) WHERE game_id = ?", [damaged])
    site.env["NEWDAWN_HOME"] = str(site.home / "new")

    assert set(site.json("restore", "backup")["games"]) == {damaged, sound}

    with closing(sqlite3.connect(site.home / "new/newdawn.sqlite3")) as restored:
        told = dict(restored.execute("SELECT game_id, text FROM hosting_notice WHERE public"))
    assert "The GM must roll the game back" in told[damaged]
    assert "new dice" in told[sound]


@both_databases
def test_a_later_versions_backup_is_refused(site, move, database):
    site.run("migrate")
    record = "MigrationRecorder(connection).record_applied('games', '9999_later')"
    imports = "from django.db import connection; from django.db.migrations.recorder import MigrationRecorder"
    shell(site, f"{imports}; {record}")
    site.json("backup", "backup")
    move("new")
    assert "a later version of New Dawn made it" in site.run("restore", "backup").stderr
    assert tables(site) == []


@both_databases
def test_an_empty_database_makes_no_backup_and_a_strangers_file_is_not_restored(site, move, database):
    with closing(sqlite3.connect(site.home / "sqlite")) as other:
        other.execute("CREATE TABLE recipes (name)")
    (site.home / "postgresql").write_bytes(gzip.compress(b"Recipes\n"))
    before = (site.home / database).read_bytes()
    assert "the database is empty" in site.run("backup", database).stderr
    assert (site.home / database).read_bytes() == before
    assert "not a backup of New Dawn" in site.run("restore", database).stderr
    other_kind = "sqlite" if database == "postgresql" else "postgresql"
    assert f"not a backup of a {database}" in site.run("restore", other_kind).stderr.lower()


def modes(site):
    return {file.name: file.stat().st_mode & 0o777 for file in (site.home / "data").glob("newdawn.sqlite3*")}


def test_the_database_is_private_whichever_command_makes_it_and_an_open_one_is_mended(site):
    (site.home / "data").mkdir(mode=0o755)
    site.run("createsuperuser", "--no-input", "--username", "admin")
    assert modes(site)["newdawn.sqlite3"] == 0o600

    (file := site.home / "data/newdawn.sqlite3").chmod(0o644)
    with closing(sqlite3.connect(file)) as holder:
        holder.execute("SELECT * FROM sqlite_master")
        assert list(modes(site).values()) == [0o644] * 3
        assert site.run("migrate").returncode == 0
        assert list(modes(site).values()) == [0o600] * 3
