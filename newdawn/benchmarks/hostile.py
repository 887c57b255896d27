"""One user who does the worst that the limits allow, and never waits when told to."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event, Thread

import httpx
from django.utils import timezone

from newdawn.accounts.models import User
from newdawn.benchmarks.scratch import new_users
from newdawn.engine.orders.parsing import MAX_ORDERS
from newdawn.engine.rulesets.loading import house_rules
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.games.models import Game, Token, Turn
from newdawn.hosting.setup.starting import create_game
from newdawn.military.rules.combat.wargame import MAX_CONTINGENTS, MAX_TRIALS
from newdawn.web.limits.queues import HEAVY, ORDINARY

ENDLESS_GAMES = 10
# In December each point of research buys a roll, and each roll makes a list as long as the weight.
_ENDLESS_RULES = """
[advancement]
focus_weight = 3000000
point_months_per_roll = 1
most_rolls = 1000
[technology.pure_mathematics]
cost = 1000000000
"""
_HEAVIEST_UNIT = {"template": "unit_xl", "parts": [{"type": "tracks"}, *[{"type": "projectile"}] * 7]}
_ARMY = [{"design": _HEAVIEST_UNIT, "units": 100_000, "retreat_at": 0}] * MAX_CONTINGENTS
_WAR_GAME = json.dumps({"attacker": _ARMY, "defender": _ARMY, "trials": MAX_TRIALS})
_MISSPELT = "\n".join(f'build 1 "Faktory {number}"' for number in range(MAX_ORDERS))


class HostileUser:
    def __init__(self) -> None:
        [user] = new_users(1)
        self.token = Token.objects.issue(user)
        self.open_turn, *self.endless_turns = (_endless_turn(user) for _ in range(ENDLESS_GAMES + 1))
        self.answers: Counter[str] = Counter()
        """How many calls of each kind got each status, by keys such as "check 200"."""

    @contextmanager
    def flooding(self, site: str) -> Iterator[None]:
        """Floods the server.

        Meanwhile its turns that never end are due, and all the calls that it may have are in hand.
        """
        Turn.objects.filter(pk__in=[turn.pk for turn in self.endless_turns]).update(deadline=timezone.now())
        client = httpx.Client(timeout=None, limits=httpx.Limits(), trust_env=False)
        game = f"{site}api/v1/games/{self.open_turn.game_id}/"
        turn = f"{game}turns/{self.open_turn.pk}/"
        text = {"Authorization": f"Bearer {self.token}", "Content-Type": "text/plain"}
        as_json = text | {"Content-Type": "application/json"}
        heavy, ordinary = HEAVY.users.in_hand // 2, ORDINARY.users.in_hand
        calls = [
            ("war game", heavy, partial(client.post, f"{game}wargame/", headers=as_json, content=_WAR_GAME)),
            ("check", heavy, partial(client.post, f"{turn}check/", headers=text, content=_MISSPELT)),
            ("save", ordinary, partial(client.put, f"{turn}orders/", headers=text, content=_MISSPELT)),
            # Only these go past the limit, as refused calls would use up the user's calls for the minute.
            ("signed out", ordinary + 2, partial(client.get, f"{site}accounts/login/")),
        ]
        stop = Event()
        for kind, at_once, call in calls:
            for _ in range(at_once):
                Thread(target=self._repeat, args=(kind, call, stop), daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    def _repeat(self, kind: str, call: Callable[[], httpx.Response], stop: Event) -> None:
        # The server is stopped with some of these calls still in hand.
        with suppress(httpx.TransportError):
            while not stop.is_set():
                self.answers[f"{kind} {call().status_code}"] += 1


def _endless_turn(user: User) -> Turn:
    rules = house_rules(_ENDLESS_RULES)
    world = new_world(rules, 1, faction_names(2))
    world.month = 12
    research = world.nations["f1"].research
    research.point_months, research.focus = 100_000, "pure_mathematics"
    return create_game(Game(name="Endless"), world, rules, user, [user, "idle"]).current_turn()
