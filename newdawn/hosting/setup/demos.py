"""A ready-made game, with a login and a token for everyone in it."""

from django.db import transaction
from msgspec import Struct

from newdawn.accounts.logins import create_login
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, Difficulty
from newdawn.engine.scenario.document import Scenario
from newdawn.games.models import Game, Token
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.openings import prepare
from newdawn.hosting.setup.starting import start_at_once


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


def create_demo(
    game: Game,
    *,
    factions: int,
    humans: int,
    seed: int | None = None,
    scenario: Scenario | None = None,
    difficulty: Difficulty = DEFAULT_DIFFICULTY,
) -> Demo:
    """Create and start a demo game, with new accounts and tokens for its GM and players.

    The computer takes the seats that are left. A map's seed is a secret, so by default it is drawn.
    """
    choices = Choices(factions=factions) if seed is None else Choices(factions=factions, seed=seed)
    choices, opening = prepare(choices, scenario)
    with transaction.atomic():
        gm, gm_password = create_login(f"gm-{game.pk[:6]}")
        logins = [create_login(f"player{number + 1}-{game.pk[:6]}") for number in range(humans)]
        game = start_at_once(game, gm, choices, opening, [user for user, _ in logins], difficulty=difficulty)
        seats = {seat.user_id: seat for seat in game.seats.all()}
        players = [
            PlayerLogin(
                user.username, password, Token.objects.issue(user, seat=seat), seat.faction, seat.name
            )
            for user, password in logins
            for seat in [seats[user.pk]]
        ]
        return Demo(game.pk, Login(gm.username, gm_password, Token.objects.issue(gm, game=game)), players)
