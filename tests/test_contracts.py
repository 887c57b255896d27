"""The import contract that keeps secrets from players, run as CI runs it, on a copy with faults put in."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent

FAULTS = {
    "web/play/orders/orders.py": "from newdawn.hosting.store.revisions import world_of",
    "web/api/player/advice.py": "from newdawn.engine.world import World",
    "web/api/new.py": "from newdawn.hosting.gm.secrets import secret_log",
    "web/new/__init__.py": "from newdawn.hosting.store import revisions",
    "hosting/new.py": "from newdawn.hosting.store.briefings import briefings_of",
    "hosting/player/gazette.py": "def later():\n    from ..turns.seeds import dice_of",
    "web/lobby/games.py": "from newdawn.hosting.setup.openings import opening_world",
    "web/play/dice.py": "from newdawn.games.models import SecretRolls",
    "web/play/map_page.py": "from newdawn.web.gm.edits.map_page import true_chart",
    "web/ui/views.py": "import newdawn.hosting",
}
ALLOWED = {
    "web/gm/new.py": "from newdawn.hosting.store.revisions import world_of",
    "web/play/new.py": "from newdawn.hosting.store.briefings import briefing_for",
}


def test_each_way_to_a_secret_is_refused_and_nothing_else_is(tmp_path):
    for package in ("newdawn", "tests"):
        skipped = shutil.ignore_patterns("__pycache__", "static", "templates", "test_*", "format1*")
        shutil.copytree(ROOT / package, tmp_path / package, ignore=skipped)
    shutil.copy(ROOT / ".importlinter", tmp_path)
    for name, code in (FAULTS | ALLOWED).items():
        path = tmp_path / "newdawn" / name
        path.parent.mkdir(exist_ok=True)
        with path.open("a") as module:
            module.write(f"{code}\n")

    command = [Path(sys.executable).with_name("lint-imports"), "--contract", "secrets"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert done.returncode == 1
    assert sorted(re.findall(r"^newdawn/(\S+):\d+", done.stdout, re.MULTILINE)) == sorted(FAULTS)
