from collections.abc import Sequence

from django.db import transaction

from newdawn.accounts.models import User
from newdawn.autoplay.players import PLAYERS
from newdawn.core.lookup import in_order
from newdawn.engine.ruleset import Ruleset
from newdawn.engine.world import World
from newdawn.games.models import Game, Seat
from newdawn.hosting import revisions
from newdawn.hosting.turns import open_turn


def create_game(game: Game, world: World, rules: Ruleset, gm: User, players: Sequence[User | str]) -> Game:
    """Save a new game and open its first turn. Each nation in order gets a user or a computer strategy."""
    game.full_clean()
    if unknown := {player for player in players if isinstance(player, str)} - PLAYERS.keys():
        raise ValueError(f"No computer player is called {min(unknown)}. There are: {', '.join(PLAYERS)}.")
    seats = [
        Seat(game=game, faction=nation.id, name=nation.name, computer=player)
        if isinstance(player, str)
        else Seat(game=game, faction=nation.id, name=nation.name, user=player)
        for nation, player in zip(in_order(world.nations), players, strict=True)
    ]
    packed = revisions.pack(world, rules, reports={})
    with transaction.atomic():
        game.save()
        game.gms.add(gm)
        Seat.objects.bulk_create(seats)
        open_turn(game, world.month, revisions.save_first(game, packed, rules).pk)
    return game
