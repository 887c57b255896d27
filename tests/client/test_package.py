import ast
import subprocess
import sys
import tomllib
from pathlib import Path

from newdawn.atlas import hexes
from newdawn_client.hexes import distance

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "client/src/newdawn_client"


def test_it_needs_nothing_but_httpx():
    imported = set()
    for node in (node for path in SOURCE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text()))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
            imported |= {name.partition(".")[0] for name in names}
    declared = tomllib.loads((ROOT / "client/pyproject.toml").read_text())["project"]["dependencies"]
    assert imported - sys.stdlib_module_names - {"newdawn_client"} == {
        each.partition(">")[0] for each in declared
    }


def test_the_starter_is_thirty_lines():
    assert len((SOURCE / "bots/starter.py").read_text().splitlines()) <= 30


def test_its_hexes_are_the_servers():
    labels = [*hexes.around("C3", 2), *hexes.around("AA20", 2)]
    assert all(distance(one, other) == hexes.distance(one, other) for one in labels for other in labels)


def test_its_types_have_not_drifted_from_the_api():
    done = subprocess.run(
        [sys.executable, ROOT / "scripts/client-types", "--check"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
