"""Whole servers, as real processes."""

import json
import re
import socket

import pytest
import requests

from tests.faults.services import Postgres, postgres_programs
from tests.hosted import LONG_GUN


def test_one_process_serves_the_first_game_and_resolves_it(site):
    server = site.serve("--first-game")
    logins = site.home / "data" / "first-game.txt"
    gm_token, token = re.findall(r"token +(\S+)", logins.read_text())
    assert str(logins) in server.output()
    assert not re.search("password|nd_", server.output())
    assert logins.stat().st_mode & 0o077 == 0
    demo = {"game": site.call("GET", "games/", token)["games"][0]["id"], "gm": {"token": gm_token}}
    route = f"games/{demo['game']}/turns/{site.turn(demo)['id']}/"

    site.call("PUT", route + "orders/", token, data=f"mobilise industry 10\n{LONG_GUN}")
    site.call("PUT", route + "ready/", token, json={"ready": True})
    site.wait_for_turn(demo, 2)

    assert "Long Gun" in str(site.call("GET", f"games/{demo['game']}/turns/current/briefing/", token))
    assert requests.get(f"{site.url}/healthz").status_code == 200
    assert requests.get(f"{site.url}/static/admin/css/base.css").status_code == 200
    record = site.home / "dice.json"
    record.write_text(json.dumps(site.call("GET", route + "dice/", token)))
    assert site.json("verify", record)["seeds"] == 2

    assert (site.home / "data" / "newdawn.sqlite3").stat().st_mode & 0o077 == 0
    assert "WARNING" not in server.output()

    server.terminate()
    assert server.wait() == 0
    assert "logins" not in site.serve("--first-game").output()
    assert site.turn(demo)["number"] == 2


def test_one_process_keeps_the_deadline_of_a_game_that_another_made(site):
    site.serve()
    demo = site.json("demo", "--factions", "2", "--schedule", "* * * * * *", "--review")
    assert site.wait_for_turn(demo, 1, "review")["deadline"]


def test_a_worker_and_beat_keep_a_deadline_on_postgresql_and_redis(production_site):
    site = production_site
    demo = site.json("demo", "--factions", "2", "--schedule", "* * * * * *", "--review")
    player = demo["factions"][0]["token"]
    site.serve()
    route = f"games/{demo['game']}/turns/{site.turn(demo)['id']}/"
    site.call("PUT", route + "orders/", player, data=LONG_GUN)

    assert requests.get(f"{site.url}/readyz").json()["problems"].keys() == {"no_worker"}
    site.start("worker")
    site.start("beat")
    site.wait_for_turn(demo, 1, "review")
    site.call("POST", route + "publish/", demo["gm"]["token"])
    site.wait_for_turn(demo, 2, "review")

    assert "Long Gun" in str(site.call("GET", f"games/{demo['game']}/turns/current/briefing/", player))
    assert requests.get(f"{site.url}/readyz").status_code == 200
    assert not (site.home / "data" / "newdawn.sqlite3").exists()
    assert "Traceback" not in site.logs()


def test_a_worker_and_beat_that_start_first_wait_for_the_database_to_be_migrated(production_site):
    site = production_site
    early = [site.start("worker", "--concurrency", "1"), site.start("beat")]
    site.wait_for(lambda: all("to migrate the database" in each.output() for each in early))
    site.serve()
    site.wait_for(lambda: requests.get(f"{site.url}/readyz").ok, every=0.5)
    assert "Traceback" not in site.logs()


def test_a_worker_waits_for_a_database_that_is_down(site):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        site.env |= {"DATABASE_URL": f"postgres://{address}/newdawn", "REDIS_URL": f"redis://{address}/0"}
        worker = site.start("worker")
        site.wait_for(lambda: "Waiting for the database" in worker.output())
    assert worker.poll() is None


@pytest.mark.skipif(not postgres_programs(), reason="it needs initdb")
def test_the_server_waits_for_a_database_that_is_down_and_then_serves(site):
    postgres = Postgres()
    try:
        postgres.stop()
        site.env["DATABASE_URL"] = postgres.url
        server = site.start("serve", "--port", "0")
        site.wait_for(lambda: "Waiting for the database" in server.output())
        postgres.start()
        site.wait_for(lambda: "It listens on" in server.output())
    finally:
        site.stop()
        postgres.remove()


def test_a_turn_closed_while_redis_is_down_is_run_later(site):
    demo = site.json("demo", "--factions", "2")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        site.env["REDIS_URL"] = f"redis://127.0.0.1:{deaf.getsockname()[1]}/0"
        server = site.serve()
        route = f"games/{demo['game']}/turns/{site.turn(demo)['id']}/resolve/"
        assert site.call("POST", route, demo["gm"]["token"])["state"] == "resolving"
        assert "left to the sweep" in server.output()
        server.kill()

    del site.env["REDIS_URL"]
    site.serve()
    assert site.wait_for_turn(demo, 2)


def test_a_port_in_use_is_explained_before_any_game_is_made(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = site.run("serve", "--first-game", "--port", str(taken.getsockname()[1]))
    assert (done.returncode, done.stdout) == (1, "")
    assert "Try another --port" in done.stderr


def test_bench_leaves_the_servers_own_database_alone(site):
    result = site.json("bench", "--factions", "3", "--batches", "4")
    assert result["turn_ms"] > 0 < result["peak_mb"]
    assert result.keys() >= {"battles", "orders"}
    # Every command makes the database's file, empty, so that it is private from the start.
    written = {
        path.name for path in (site.home / "data").rglob("*") if path.is_file() and path.stat().st_size
    }
    assert written == {"secret_key"}


def test_the_neighbours_benchmark_really_loads_the_server(site):
    result = site.json("bench", "neighbours", "--factions", "2", "--batches", "2", "--runs", "1")
    assert result["alone"]["saves"] == result["beside_hostile"]["saves"] == 40
    assert result["hostile_answers"].keys() >= {"war game 200", "save 400", "signed out 429"}
    assert result["hostile_turns_due"] > 0
    assert not (site.home / "data/backups").exists()


def test_simulate_seats_a_talkative_bot_from_the_current_folder(site):
    (site.home / "bot.py").write_text("def play(briefing):\n    print('Thinking')\n    return ''\n")
    result = site.json("simulate", "--factions", "2", "--months", "1", "--strategies", "bot:play")
    assert result["games"][0]["factions"][0]["strategy"] == "bot:play"
