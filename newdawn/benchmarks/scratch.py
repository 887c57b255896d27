"""A database of the same kind as the server's own, which is left untouched, and games to put in it."""

import os
import secrets
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path
from urllib.parse import urlsplit

from django.db import connection
from django.test import override_settings

from newdawn.accounts.models import User
from newdawn.core.orders import Order
from newdawn.engine.orders.registry import dump_orders
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.world import World
from newdawn.games.models import Game, Turn
from newdawn.hosting.models import OrderSheet
from newdawn.hosting.setup.starting import create_game
from newdawn.hosting.worker.resolution import resolve_turn


@contextmanager
def scratch_database() -> Iterator[None]:
    own_name = connection.settings_dict["NAME"]
    with tempfile.TemporaryDirectory() as folder:
        name = f"newdawn_bench_{secrets.token_hex(6)}"
        in_folder = connection.vendor == "sqlite"
        connection.settings_dict["TEST"]["NAME"] = str(Path(folder, name)) if in_folder else name
        # Django remarks on the cache table at any verbosity, which would spoil a JSON report.
        with redirect_stdout(StringIO()):
            connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            # A child process would open the server's own database.
            with override_settings(NEWDAWN_CHILD_PROCESSES=False):
                yield
        finally:
            if not in_folder:
                _hang_up_on_others()
            connection.creation.destroy_test_db(own_name, verbosity=0)


def _hang_up_on_others() -> None:
    """PostgreSQL will not drop a database that a server's thread still has open."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()"
        )


def scratch_url() -> str:
    """The DATABASE_URL by which another process reaches the scratch database."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


def new_users(count: int) -> list[User]:
    return User.objects.bulk_create(User(username=secrets.token_hex(8)) for _ in range(count))


def ordered_turn(world: World, orders: Mapping[str, Sequence[Order]]) -> Turn:
    """The open turn of a new game, in which every faction's player has sent these orders."""
    gm, *players = new_users(len(world.nations) + 1)
    game = create_game(Game(name="Benchmark"), world, standard_ruleset(), gm, players)
    turn = game.current_turn()
    OrderSheet.objects.bulk_create(
        OrderSheet(turn=turn, seat=seat, orders=dump_orders(orders[seat.faction]))
        for seat in game.seats.all()
    )
    return turn


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return round((time.perf_counter() - began) * 1000, 1)


def time_turn(turn: Turn) -> float:
    """Times all that a worker does for a turn, from claiming it to publishing it."""
    Turn.objects.filter(pk=turn.pk).update(state=Turn.State.RESOLVING)
    taken = milliseconds(lambda: resolve_turn(turn))
    turn.refresh_from_db()
    if turn.state != Turn.State.PUBLISHED:
        raise RuntimeError(f"The turn failed. {turn.failure}")
    return taken
