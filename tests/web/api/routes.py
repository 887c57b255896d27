"""Who each route is for. A GM's routes are in gm_routes.py."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from tests.hosted import WAR_GAME


class For(Enum):
    USER = auto()
    """Any token."""
    ACCOUNT = auto()
    """A token that is narrowed to no game."""
    ONLOOKER = auto()
    """Anyone in the game, even a spectator."""
    MEMBER = auto()
    """Any player or GM of the game."""
    SEAT = auto()
    """The seat's players, and a GM who picks it."""
    HOLDER = auto()
    """The seat's own player, and nobody on their behalf."""
    GM = auto()


class Route(NamedTuple):
    audience: For
    body: object = None
    status: int = 200
    """The answer to a caller whom it is for."""
    arrange: Callable | None = None
    """Given the game, it makes what the route needs, and returns any further arguments of the path."""
    asks: bool = False
    """It is a POST that saves nothing."""


GUN = {"type": "projectile", "caps": {"range": 3}}

ROUTES = {
    ("GET", "games"): Route(For.USER),
    ("GET", "game"): Route(For.MEMBER),
    ("GET", "notices"): Route(For.MEMBER),
    ("GET", "turns"): Route(For.MEMBER),
    ("GET", "turn"): Route(For.MEMBER),
    ("POST", "evaluate"): Route(For.SEAT, GUN, asks=True),
    ("POST", "wargame"): Route(For.SEAT, WAR_GAME, asks=True),
    ("GET", "briefing"): Route(For.SEAT),
    ("GET", "orders"): Route(For.SEAT),
    ("PUT", "orders"): Route(For.SEAT, {"orders": []}),
    ("POST", "check"): Route(For.SEAT, {"orders": []}, asks=True),
    ("PUT", "ready"): Route(For.SEAT, {"ready": True}),
    ("GET", "dice"): Route(For.SEAT),
}
