"""pip keeps what is installed if it is offered the same version, so an upgrade needs a new number."""

import re
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest

from newdawn.config.cli import main

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "0.1.0"


@pytest.mark.parametrize("project", ["pyproject.toml", "client/pyproject.toml"])
def test_a_package_has_the_newest_version_in_the_changelog(project):
    newest, *older = re.findall(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    assert tomllib.loads((ROOT / project).read_text("utf-8"))["project"]["version"] == newest
    assert newest not in [*older, FIRST_RELEASE]


@pytest.mark.parametrize("argument", ["--version", "version"])
def test_the_command_gives_its_own_version(monkeypatch, capsys, argument):
    monkeypatch.setattr("sys.argv", ["newdawn", argument])
    main()
    assert capsys.readouterr().out == version("newdawn") + "\n"
