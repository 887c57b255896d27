"""A game with a history, and its pages as a player and a GM load them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from types import ModuleType

from django.test import Client
from django.urls import reverse

from newdawn.benchmarks.scratch import new_users, time_turn
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.engine.worldgen.setup import Setup
from newdawn.games.models import Game, Seat, Token
from newdawn.hosting.setup.starting import create_game
from newdawn.hosting.store.indexing import index_game
from newdawn.web.gm import urls as console
from newdawn.web.play import urls as site

Load = Callable[[], object]


@dataclass
class Campaign:
    game: Game
    seat: Seat
    token: str

    def pages(self) -> dict[str, Load]:
        """Returns, by name, each page that needs nothing more in its address than the game and the seat."""
        player, gm = browser(), browser()
        player.force_login(self.seat.players[0])
        gm.force_login(self.game.gms.get())
        doors = [(player, site, [self.game.pk, self.seat.faction]), (gm, console, [self.game.pk])]
        addresses = {
            name: (client, reverse(name, args=args))
            for client, urls, args in doors
            for name in _plain_routes(urls)
        }
        # The others take only a POST, or are for another stage of a game.
        return {
            name: partial(client.get, address)
            for name, (client, address) in addresses.items()
            if client.get(address).status_code == 200
        }


def _plain_routes(urls: ModuleType) -> list[str]:
    return [f"{urls.app_name}:{each.name}" for each in urls.urlpatterns if not each.pattern.converters]


def browser() -> Client:
    return Client(SERVER_NAME="localhost")


def campaign(strategies: Sequence[str], months: int, setup: Setup) -> Campaign:
    """The computer plays the months. Then a user takes the first seat."""
    rules, (gm, player) = standard_ruleset(), new_users(2)
    world = new_world(rules, 0, faction_names(len(strategies)), setup)
    game = create_game(Game(name="Benchmark"), world, rules, gm, strategies)
    for _ in range(months):
        time_turn(game.current_turn())
    index_game(game)
    game.seats.filter(faction="f1").update(user=player, computer="")
    seat = game.seats.get(user=player)
    return Campaign(game, seat, Token.objects.issue(player, seat=seat))
