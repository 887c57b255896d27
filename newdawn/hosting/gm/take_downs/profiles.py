"""What a GM can take down of a nation's colour, flag and factbook. The key of each is the faction's id."""

from newdawn.games.access import seats_in_play
from newdawn.games.models import Game
from newdawn.hosting.gm.take_downs.base import Target


def find_colour(game: Game, faction: str) -> Target | None:
    return _find(game, faction, "a nation's colour", colour="")


def find_flag(game: Game, faction: str) -> Target | None:
    return _find(game, faction, "a flag", flag=None, picture="")


def find_factbook(game: Game, faction: str) -> Target | None:
    return _find(game, faction, "a factbook", factbook="")


def _find(game: Game, faction: str, what: str, **blank: str | None) -> Target | None:
    """The part is erased in every month, so that a public page that runs late cannot show it."""
    seat = seats_in_play(game).filter(faction=faction).first()
    if seat is None or all(row == blank for row in seat.profiles.values(*blank)):
        return None
    return Target(seat, what, lambda: seat.profiles.update(**blank))
