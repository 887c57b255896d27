"""Clients that other people's generators write from the schema."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from newdawn.games.models import Game, Token
from tests.hosted import as_player, gm, make_game, play, seat

BOTS = Path(__file__).parent / "generated"
TOOLS = Path(__file__).parents[2] / ".venv/generators"

pytestmark = pytest.mark.skipif(not (TOOLS / "stamp").exists(), reason="run scripts/install-generators")


@pytest.fixture
def run(tmp_path):
    path = os.pathsep.join([str(TOOLS / "bin"), str(TOOLS / "node_modules/.bin"), os.environ["PATH"]])

    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture
def played(live_server):
    """The address, a game that has a report to read, and tokens for a player and the GM."""
    game = make_game(humans=1, computers=["builder", "conqueror"])
    play(game, 2)
    return live_server.url, game.pk, Token.objects.issue(seat(game).user), Token.objects.issue(gm(game))


def assert_orders_are_saved():
    game = Game.objects.get()
    turn = f"turns/{game.current_turn().pk}"
    industry = as_player(game).get(f"{turn}/briefing/").json()["outlook"]["industry"]["value"]
    mobilise, metacap = as_player(game).get(f"{turn}/orders/").json()["orders"]
    assert (mobilise["points"], metacap["caps"]) == (industry // 2, {"range": 3})


def save_schema(client, folder, query=""):
    response = client.get(f"/api/v1/schema/{query}")
    (folder / "schema.json").write_bytes(response.content)
    return response.json()


def generate_python(run, *options):
    where = ("--path", "schema.json", "--output-path", "newdawn_api", "--meta", "none")
    return run("openapi-python-client", "generate", *where, *options)


def test_a_python_client_is_written_with_no_warning_and_plays(client, played, run, tmp_path):
    save_schema(client, tmp_path, "?simple")
    generate_python(run, "--fail-on-warning")
    run("python", shutil.copy(BOTS / "bot.py", tmp_path), *played)
    assert_orders_are_saved()


def test_the_full_schema_gives_it_every_operation_and_model_too(client, run, tmp_path):
    schema = save_schema(client, tmp_path)
    output = generate_python(run)
    unsupported = re.findall(r"Unsupported content.type ([\w/+]+)", output)
    assert set(unsupported) == {"text/plain", "image/svg+xml", "image/webp"}
    assert len(re.findall("^(WARNING|Unable)", output, re.MULTILINE)) == len(unsupported)
    operations = {each["operationId"] for path in schema["paths"].values() for each in path.values()}
    assert {file.stem for file in tmp_path.glob("newdawn_api/api/*/[!_]*.py")} == operations


def test_a_typescript_client_keeps_optional_fields_optional_and_plays(client, played, run, tmp_path):
    components = save_schema(client, tmp_path)["components"]["schemas"]
    output = run("openapi-typescript", "schema.json", "--output", "api.d.ts")
    assert len(output.splitlines()) == 2, output
    # tsc refuses a `true` if an object that lacks that field is not of the type.
    checks = [
        f'true satisfies {{}} extends Pick<components["schemas"]["{name}"], "{field}"> ? true : false;\n'
        for name, schema in components.items()
        for field in sorted(schema.get("properties", {}).keys() - schema.get("required", ()))
    ]
    assert len(checks) > 100
    (tmp_path / "bot.mts").write_text((BOTS / "bot.mts").read_text() + "".join(checks))
    (tmp_path / "node_modules").symlink_to(TOOLS / "node_modules")
    run("tsc", "--strict", "--module", "nodenext", "--target", "es2022", "bot.mts")
    run("node", "bot.mjs", *played[:3])
    assert_orders_are_saved()
