from newdawn.games.models.game import Game, Seat
from newdawn.games.models.revision import Revision, SecretRolls, StoredRuleset
from newdawn.games.models.token import Token
from newdawn.games.models.turn import Stream, Turn

__all__ = ["Game", "Revision", "Seat", "SecretRolls", "StoredRuleset", "Stream", "Token", "Turn"]
