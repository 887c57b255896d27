"""A ready-made game on the standard rules, with a login and a token for everyone in it."""

import secrets

from django.db import transaction
from msgspec import Struct

from newdawn.accounts.logins import create_login
from newdawn.engine.genesis import faction_names, new_world
from newdawn.engine.ruleset import standard_ruleset
from newdawn.games.models import Game, Token
from newdawn.hosting.founding import create_game

COMPUTER = "random"


class Login(Struct):
    username: str
    password: str
    token: str


class PlayerLogin(Login):
    faction: str
    name: str


class Demo(Struct):
    game: str
    gm: Login
    factions: list[PlayerLogin]

    def describe(self) -> str:
        logins: list[tuple[str, Login]] = [("The GM", self.gm)]
        logins += [(f"{player.name} ({player.faction})", player) for player in self.factions]
        return f"Game {self.game}\n" + "".join(
            f"\n{role}\n"
            f"  username  {login.username}\n"
            f"  password  {login.password}\n"
            f"  token     {login.token}\n"
            for role, login in logins
        )


def create_demo(game: Game, *, factions: int, humans: int, seed: int | None = None) -> Demo:
    """The computer takes the seats that are left. A map's seed is a secret, so by default it is drawn."""
    rules = standard_ruleset()
    world = new_world(rules, secrets.randbits(63) if seed is None else seed, faction_names(factions))
    with transaction.atomic():
        gm, gm_password = create_login(f"gm-{game.pk[:6]}")
        logins = [create_login(f"player{number + 1}-{game.pk[:6]}") for number in range(humans)]
        create_game(
            game, world, rules, gm, [*(user for user, _ in logins), *[COMPUTER] * (factions - humans)]
        )
        players = [
            PlayerLogin(
                user.username, password, Token.objects.issue(user, seat=seat), seat.faction, seat.name
            )
            for (user, password), seat in zip(logins, game.seats.exclude(user=None), strict=True)
        ]
        return Demo(game.pk, Login(gm.username, gm_password, Token.objects.issue(gm, game=game)), players)
