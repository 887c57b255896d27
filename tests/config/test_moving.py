"""Backups and archives, between real servers."""

import sqlite3
from contextlib import closing

import pytest

from tests.hosted import LONG_GUN


def read(site, demo, route):
    return site.call("GET", f"games/{demo['game']}/turns/{route}/", demo["factions"][0]["token"])


def commitments(site, demo):
    return {stream["commitment"] for stream in read(site, demo, "current/dice")["streams"]}


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_of_a_running_server_is_restored_with_new_dice(site, request, database):
    def move_house(name):
        site.env["NEWDAWN_HOME"] = str(site.home / name)
        if database == "postgresql":
            site.env["DATABASE_URL"] = request.getfixturevalue("new_database")()

    move_house("old")
    demo = site.json("demo", "--factions", "2")
    site.serve()
    first, second = site.turn(demo), site.play(demo)
    route = f"games/{demo['game']}/turns/{second['id']}/orders/"
    site.call("PUT", route, demo["factions"][0]["token"], data=LONG_GUN)
    kept = {
        each: read(site, demo, each) for each in ("current/briefing", "current/orders", f"{first['id']}/dice")
    }
    revealed_later = commitments(site, demo)

    site.json("backup", backup := site.home / "backup")
    site.play(demo)
    site.stop()

    assert backup.stat().st_mode & 0o077 == 0
    assert "the database is not empty" in site.run("restore", backup).stderr
    move_house("new")
    (cut := site.home / "cut").write_bytes(backup.read_bytes()[:-5000])
    assert "was not restored" in site.run("restore", cut).stderr
    assert site.json("restore", backup) == {"games": [demo["game"]]}
    site.serve()
    assert {each: read(site, demo, each) for each in kept} == kept
    assert revealed_later.isdisjoint(commitments(site, demo))
    assert "restored from a backup" in str(
        site.call("GET", f"games/{demo['game']}/notices/", demo["gm"]["token"])
    )
    assert site.play(demo)["number"] == 3


def test_an_empty_database_makes_no_backup_and_a_strangers_file_is_not_restored(site):
    with closing(sqlite3.connect(file := site.home / "recipes")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = file.read_bytes()
    assert "the database is empty" in site.run("backup", file).stderr
    assert file.read_bytes() == before
    assert "not a backup of New Dawn" in site.run("restore", file).stderr


PLAY_AND_EXPORT = """
from django.core.management import call_command
from newdawn.games.models import Game
from newdawn.hosting import resolution, turns
call_command("import", {source!r})
game = Game.objects.get()
resolution.resolve_turn(turns.run_turn(game.current_turn()))
call_command("export", game.pk, {target!r})
"""


def test_a_game_moves_from_sqlite_to_postgresql_and_back_and_plays_on(site, new_database):
    demo = site.json("demo", "--factions", "2", "--computers", "1")
    site.json("export", demo["game"], "0.zip")
    for month, url in enumerate([new_database(), f"sqlite:///{site.home}/other.sqlite3"]):
        site.env["DATABASE_URL"] = url
        done = site.run(
            "shell", "-c", PLAY_AND_EXPORT.format(source=f"{month}.zip", target=f"{month + 1}.zip")
        )
        assert f"Game {demo['game']}" in done.stdout, done.stderr
    assert site.json("verify", "2.zip")["replayed"] == [1, 2]
