"""The log of every GM act. Each entry is written in the transaction of the act itself."""

from newdawn.accounts.models import User
from newdawn.games.models import AuditEntry, Game

Kind = AuditEntry.Kind


def record(game: Game, actor: User | None, kind: Kind, text: str) -> None:
    month = game.turns.current().values_list("number", flat=True).first()
    game.audit.create(month=month, actor=actor, kind=kind, text=text)


def proclaim(game: Game, actor: User | None, kind: Kind, text: str) -> None:
    """For an act that every player must be able to see."""
    record(game, actor, kind, text)
