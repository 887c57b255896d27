"""Games in the database, and a worker that runs in the test's own thread."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Barrier

from django.db import connection
from django.test import Client

from newdawn.accounts.models import User
from newdawn.config.celery import app
from newdawn.core import lookup
from newdawn.core.cloning import clone
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.orders.parsing import read_text
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.games.access import Access
from newdawn.games.ids import new_id
from newdawn.games.models import Game, Token
from newdawn.hosting import tasks  # noqa: F401 (a worker would import them as it starts)
from newdawn.hosting.gm.secrets import secret_log
from newdawn.hosting.notify.notices import notices_for
from newdawn.hosting.player.orders import submit_orders
from newdawn.hosting.setup.starting import create_game
from newdawn.hosting.turns.lifecycle import run_turn
from newdawn.military.rules.batches import muster
from newdawn.research.rules.state import MetaCap, Project
from tests.builders import PLAIN, arena, unnamed

LONG_GUN = 'metacap "Long Gun" projectile: range 3, firepower 2, autoloader 1'
WAR_GAME = {"attacker": [{"design": "Tank", "units": 4}], "defender": [{"design": "Militia", "units": 9}]}
FRONT = "G6"


def make_user(role="user"):
    return User.objects.create_user(f"{role}-{new_id()}")


@cache
def _world(factions):
    return unnamed(new_world(standard_ruleset(), 1, faction_names(factions), PLAIN))


def make_world(factions=3):
    return clone(_world(factions))


def deploy(world, faction, units, design, label=FRONT):
    nation = world.nations[faction]
    key = lookup.get(nation.research.designs, design).id
    return muster(nation, key, label, units, world.month, standard_ruleset())


def make_war():
    """Red's Tanks (B1) and Blue's Militia meet at FRONT in the first month. Green looks on."""
    world = clone(arena(""))
    world.nations["f1"].revise("f2", war=True)
    world.nations["f2"].revise("f1", war=True)
    deploy(world, "f1", 4, "Tank").stance = "attack"
    deploy(world, "f2", 9, "Militia")
    deploy(world, "f1", 5, "Militia", "G3")
    update_map_knowledge(world, standard_ruleset())
    return world


def make_leap():
    """Red finishes Long Gun in the first month, with one secret roll for a flaw."""
    world = make_world()
    nation = world.nations["f1"]
    key = nation.next_id("M")
    nation.research.metacaps[key] = MetaCap(key, "Long Gun", "projectile", {"range": 4})
    nation.research.projects.append(Project(key, "Long Gun", work=1, novel=True, growth_rolls=1))
    return world


def flaw_roll(turn):
    """The stream and key of the leap's roll."""
    roll = next(each for each in secret_log(turn).rolls if each.purpose.startswith("Flaw roll"))
    return {"stream": roll.stream, "key": roll.key}


def news(game, faction="f1"):
    """All that the seat's player has been told, oldest first."""
    notices = notices_for(Access(game, is_gm=False, seat=seat(game, faction)))
    return [notice.text for notice in notices.reverse()]


def logged(game):
    return [entry.text for entry in game.audit.reverse()]


def make_game(humans=3, computers=(), world=None, **settings):
    players = [*(make_user("player") for _ in range(humans)), *computers]
    game = Game(**{"name": "Test game"} | settings)
    return create_game(game, world or make_world(len(players)), standard_ruleset(), make_user("gm"), players)


def gm(game):
    return game.gms.get()


def seat(game, faction="f1"):
    return game.seats.get(faction=faction)


def send(game, text, faction="f1"):
    return submit_orders(game.current_turn(), seat(game, faction), read_text(text))


def play(game, months=1):
    """Runs turns as the GM would, and returns the last one run."""
    for _ in range(months):
        turn = run_turn(game.current_turn())
        work()
    turn.refresh_from_db()
    return turn


def work():
    """Runs every task that has really been sent to the broker, and those that they send."""
    while sent := take_tasks():
        for name, args in sent:
            app.tasks[name](*args)


def take_tasks():
    # A test inside a transaction never commits, so what waits for the commit is called here.
    waiting, connection.run_on_commit = connection.run_on_commit, []
    for _, callback, _ in waiting:
        callback()
    return drop_tasks()


def drop_tasks():
    with app.connection() as broker, broker.SimpleQueue(app.amqp.default_queue, no_ack=True) as queue:
        messages = [queue.get_nowait() for _ in range(queue.qsize())]
    return [(message.headers["task"], message.payload[0]) for message in messages]


def race(*runners):
    """Starts them together, each on its own thread and connection. Returns what each returned or raised."""
    start = Barrier(len(runners))

    def run(runner):
        try:
            connection.ensure_connection()
            start.wait()
            return runner()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as pool:
        return list(pool.map(run, runners))


class Api:
    """A game's routes as one user, with a token narrowed as asked."""

    def __init__(self, game, user, token=None, **narrowing):
        self.root = f"/api/v1/games/{game.pk}/"
        token = token or Token.objects.issue(user, **narrowing)
        self.client = Client(headers={"Authorization": f"Bearer {token}"})

    def get(self, route="", **headers):
        return self.client.get(self.root + route, headers=headers)

    def put(self, route, body, **options):
        return self._send(self.client.put, route, body, **options)

    def post(self, route, body=b"", **options):
        return self._send(self.client.post, route, body, **options)

    def _send(self, method, route, body, content_type=None, **headers):
        content_type = content_type or ("text/plain" if isinstance(body, str) else "application/json")
        # Django's client leaves the header off an empty body, and real clients do not.
        return method(self.root + route, body, content_type, headers=headers | {"Content-Type": content_type})


def as_player(game, faction="f1"):
    return Api(game, seat(game, faction).user)


def as_gm(game):
    return Api(game, gm(game))


def a_flaw(faction="f1"):
    """The fields of an edit that adds or waives a flaw in a weapon that every faction starts with."""
    metacaps = make_world().nations[faction].research.metacaps.values()
    weapon = next(each for each in metacaps if each.type == "projectile")
    return {"faction": faction, "metacap": weapon.id, "flaw": "jamming"}


def hidden_flaws(world, faction="f1"):
    return [defect.flaw for defects in world.secrets.flaws.get(faction, {}).values() for defect in defects]
