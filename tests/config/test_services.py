"""The server's processes beside a real PgBouncer, a real Redis, and another program's settings."""

import re
import subprocess
import sys

import pytest
import redis

from tests.config.services import PASSWORD, guarded_redis, pgbouncer

HUNG_WORKER = """
import time
from django.db import InternalError, OperationalError, connection, transaction
from newdawn.config.postgresql import base
from newdawn.games.locking import locked_game
from newdawn.games.models import Game
from threading import Thread

with transaction.atomic(), connection.cursor() as cursor:
    cursor.execute("SHOW idle_in_transaction_session_timeout")
    print("limit", cursor.fetchone()[0])

def take_lock():
    with locked_game(game):
        print("taken")

game, base.IDLE_LIMIT = Game.objects.get().pk, "500ms"
try:
    with locked_game(game):
        other = Thread(target=take_lock)
        other.start()
        other.join()
except (InternalError, OperationalError):
    print("cut off")
"""

IN_CHUNKS = """
from django.contrib.auth.models import Permission
from django.db import transaction

def read():
    return sum(Permission.objects.filter(pk=each.pk).count() for each in Permission.objects.iterator(5))

print(read() == transaction.atomic(read)() == Permission.objects.count() > 20)
"""


@pytest.fixture
def folder(tmp_path_factory):
    """With a short name, as a socket's path must be."""
    return tmp_path_factory.mktemp("s")


def python(site, code):
    start = "import newdawn.config.wsgi\n"
    done = subprocess.run([sys.executable, "-c", start + code], env=site.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def play_a_turn(site):
    demo = site.json("demo", "--factions", "2")
    site.serve()
    if "REDIS_URL" in site.env:
        site.start("worker", "--concurrency", "1")
    assert site.play(demo)["number"] == 2


def test_a_game_is_played_through_pgbouncer_and_a_hung_worker_loses_its_lock(site, new_database, folder):
    with pgbouncer(new_database(), folder) as site.env["DATABASE_URL"]:
        play_a_turn(site)
        assert "Traceback" not in site.logs()
        site.stop()
        assert python(site, IN_CHUNKS) == "True\n"
        assert python(site, HUNG_WORKER).splitlines() == ["limit 5min", "taken", "cut off"]


@pytest.mark.parametrize("way", ["socket", "tls"])
def test_a_turn_is_queued_on_a_guarded_redis(site, folder, way):
    with guarded_redis(folder) as urls:
        site.env["REDIS_URL"] = urls[way]
        play_a_turn(site)
        site.stop()
        with redis.Redis(unix_socket_path=str(folder / "socket"), password=PASSWORD) as client:
            assert list(client.info("keyspace")) == ["db3"]
    assert not re.search("Zq7|k9", site.logs())


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [("IP:127.0.0.1", False, "self.signed certificate"), ("DNS:cache.example", True, "IP address mismatch")],
)
def test_a_certificate_that_is_untrusted_or_anothers_is_refused(site, folder, name, options, cause):
    with guarded_redis(folder, name) as urls:
        site.env["REDIS_URL"] = urls["tls"] if options else urls["tls"].partition("?")[0]
        site.run("migrate")
        worker = site.start("worker", "--concurrency", "1")
        site.wait_for(lambda: re.search(cause, worker.output()))
    assert not re.search("Zq7|k9", site.logs())


@pytest.mark.parametrize("with_redis", [False, True])
def test_another_programs_celery_settings_count_for_nothing(site, folder, tmp_path_factory, with_redis):
    theirs = tmp_path_factory.mktemp("t")
    with guarded_redis(folder) as urls, guarded_redis(theirs):
        broker = f"redis+socket://:{PASSWORD.replace('/', '%2F').replace('#', '%23')}@{theirs / 'socket'}"
        addresses = ("BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND")
        foreign = dict.fromkeys(addresses, broker) | dict.fromkeys(("APP", "CONFIG_MODULE", "LOADER"), "shop")
        site.env |= foreign | {f"CELERY_{name}": value for name, value in foreign.items()}
        site.env |= {"REDIS_URL": urls["socket"]} if with_redis else {}
        with redis.Redis(unix_socket_path=str(theirs / "socket"), password=PASSWORD) as client:
            client.rpush("celery", "their task")
            play_a_turn(site)
            code = "from celery import current_app\nprint(current_app.connection_for_write().as_uri())"
            assert python(site, code).startswith(f"redis+socket://:**@{folder}" if with_redis else "memory:")
            assert client.lrange("celery", 0, -1) == [b"their task"]
            assert client.info("stats")["total_connections_received"] == 1
