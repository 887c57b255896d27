"""A typed client for a New Dawn server, and a runner for bots."""

from newdawn_client.client import Client
from newdawn_client.errors import ApiError, NewDawnError, UnreachableError
from newdawn_client.game import Game
from newdawn_client.runner import Play, run
from newdawn_client.types import Briefing, Order

__all__ = [
    "ApiError",
    "Briefing",
    "Client",
    "Game",
    "NewDawnError",
    "Order",
    "Play",
    "UnreachableError",
    "run",
]
