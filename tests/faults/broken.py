"""The `newdawn` command with one guard taken out, to show that a storm notices."""

import os
import sys
from contextlib import nullcontext
from importlib import import_module
from types import SimpleNamespace

import django

from newdawn.config.cli import main


def take_late_orders():
    import_module("newdawn.hosting.orders").require_state = lambda *states, **why: None


def use_no_transaction():
    import_module("newdawn.games.locking").transaction = SimpleNamespace(atomic=nullcontext)


GUARDS = {"deadline": take_late_orders, "transaction": use_no_transaction}

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "newdawn.config.settings"
    django.setup()
    GUARDS[sys.argv.pop(1)]()
    main()
