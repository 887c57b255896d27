"""The `newdawn` command, which is also `manage.py`."""

import gc
import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def collect_seldom() -> None:
    """Make the garbage collector run less often.

    A month makes many objects and few cycles, and a large one takes 30% longer under Python's default.
    """
    gc.set_threshold(50_000, 20, 20)


def main() -> None:
    # Django would answer with its own version.
    if sys.argv[1:] in (["--version"], ["version"]):
        sys.stdout.write(version("newdawn") + "\n")
        return
    collect_seldom()
    # Another project's setting may linger in the shell; --settings still overrides this.
    os.environ["DJANGO_SETTINGS_MODULE"] = "newdawn.config.settings"
    try:
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {error}")
    finally:
        # Or Python searches every object for cycles as it exits, which adds nearly half a second.
        gc.freeze()
