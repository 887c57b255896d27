"""Times one whole turn as a worker runs it: load, read orders, resolve, brief everyone, save, publish."""

import resource
import secrets
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection
from msgspec import Struct

from newdawn.accounts.models import User
from newdawn.autoplay.crowd import crowded_world, great_battle
from newdawn.core.dice import Dice
from newdawn.engine.month import resolve
from newdawn.engine.orders import dump_orders
from newdawn.engine.ruleset import standard_ruleset
from newdawn.games.models import Game, Turn
from newdawn.hosting.founding import create_game
from newdawn.hosting.models import OrderSheet
from newdawn.hosting.orders import saved_orders
from newdawn.hosting.resolution import resolve_turn
from newdawn.hosting.revisions import rules_of, world_of
from newdawn.military.rules.combat.battle import Battle


class Benchmark(Struct):
    factions: int
    batches: int
    database: str
    turn_ms: float
    peak_mb: float
    battles: int
    orders: int
    battle_ms: float
    """One battle of 200 batches, each of 1,000 units."""


def benchmark(factions: int, batches: int) -> Benchmark:
    with _scratch_database():
        turn = _crowded_turn(factions, batches)
        began = time.perf_counter()
        resolve_turn(turn)
        turn_ms = round((time.perf_counter() - began) * 1000, 1)
        peak_mb = _peak_mb()
        turn.refresh_from_db()
        if turn.state != Turn.State.PUBLISHED:
            raise RuntimeError(f"The turn failed. {turn.failure}")
        return Benchmark(
            factions, batches, connection.vendor, turn_ms, peak_mb, *_battles_and_orders(turn), _battle_ms()
        )


def _crowded_turn(factions: int, batches: int) -> Turn:
    rules = standard_ruleset()
    world, orders = crowded_world(rules, factions, batches)
    gm, *players = User.objects.bulk_create(User(username=f"user{number}") for number in range(factions + 1))
    game = create_game(Game(name="Benchmark"), world, rules, gm, players)
    game.turns.update(state=Turn.State.RESOLVING)
    turn = game.current_turn()
    OrderSheet.objects.bulk_create(
        OrderSheet(turn=turn, seat=seat, orders=dump_orders(orders.get(seat.faction, [])))
        for seat in game.seats.all()
    )
    return turn


def _battles_and_orders(turn: Turn) -> tuple[int, int]:
    """A month is pure, so playing it again with its own dice shows what the timed run did."""
    orders = {seat.faction: saved_orders(turn, seat) for seat in turn.game.seats.all()}
    dice = Dice({stream.name: bytes(stream.seed) for stream in turn.streams.all()})
    outcome = resolve(world_of(turn.start_id), orders, rules_of(turn.start_id), dice)
    return len(outcome.battles), sum(map(len, orders.values()))


def _battle_ms() -> float:
    rules = standard_ruleset()
    battle = Battle(*great_battle(rules, batches=200, units=1000), rules, Dice.throwaway("benchmark"))
    began = time.perf_counter()
    battle.fight()
    return round((time.perf_counter() - began) * 1000, 1)


def _peak_mb() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # macOS counts in bytes, and Linux in kilobytes.
    return round(peak / (2**20 if sys.platform == "darwin" else 2**10), 1)


@contextmanager
def _scratch_database() -> Iterator[None]:
    """Of the same kind as the server's own, which is left untouched."""
    own_name = connection.settings_dict["NAME"]
    with tempfile.TemporaryDirectory() as folder:
        name = f"newdawn_bench_{secrets.token_hex(6)}"
        in_folder = connection.vendor == "sqlite"
        connection.settings_dict["TEST"]["NAME"] = str(Path(folder, name)) if in_folder else name
        connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            yield
        finally:
            connection.creation.destroy_test_db(own_name, verbosity=0)
