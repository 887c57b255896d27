import stat

import pytest
from django.core.management import CommandError, call_command

from newdawn.config.home import secret_key


def test_each_home_keeps_a_private_key_of_its_own(tmp_path):
    key = secret_key(tmp_path / "one")
    assert key == secret_key(tmp_path / "one") != secret_key(tmp_path / "two")
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / "one" / "secret_key").stat().st_mode) == 0o600


def test_pages_run_no_script_from_elsewhere(client, db):
    policy = client.get("/accounts/login/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_log_names_the_setting_that_admits_a_strange_host(client, caplog):
    assert client.get("/healthz", headers={"Host": "elsewhere.example:8000"}).status_code == 400
    assert "'elsewhere.example:8000'" in caplog.text
    assert "NEWDAWN_URL" in caplog.text
    assert "Traceback" not in caplog.text


def test_a_strange_host_is_refused(client):
    response = client.get("/api/v1/games/", headers={"Host": "elsewhere.example"})
    assert (response.status_code, response.json()["code"]) == (400, "bad_request")


@pytest.mark.parametrize("command", ["worker", "beat"])
def test_celery_commands_ask_for_redis(command):
    with pytest.raises(CommandError, match="Set REDIS_URL"):
        call_command(command)


@pytest.mark.parametrize(
    ("name", "value"),
    [("NEWDAWN_URL", "example.org"), ("NEWDAWN_HOME", __file__), ("DATABASE_URL", "nonsense")],
)
def test_a_bad_setting_is_named(site, name, value):
    site.env[name] = value
    done = site.run("demo")
    assert done.returncode == 1
    assert name in done.stderr
    assert "Traceback" not in done.stderr
