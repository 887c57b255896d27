"""The log of every GM act. Each entry is written in the transaction of the act itself."""

from newdawn.accounts.models import User
from newdawn.games.models import AuditEntry, Game, Seat, Turn
from newdawn.hosting.notices import announce

Kind = AuditEntry.Kind


def record(game: Game, actor: User | None, kind: Kind, text: str) -> None:
    month = game.turns.current().values_list("number", flat=True).first()
    game.audit.create(month=month, actor=actor, kind=kind, text=text)


def proclaim(game: Game, actor: User | None, kind: Kind, text: str) -> None:
    """For an act that every player must be able to see."""
    record(game, actor, kind, text)
    announce(game, text, title=kind.label)


def note_orders(turn: Turn, seat: Seat, by: User | None) -> None:
    """A GM's hand in a seat's orders is logged, and a player's own is not."""
    if by and by not in seat.players:
        record(turn.game, by, Kind.ORDERS, f"Changed the orders of {seat.name}.")


def note_message(seat: Seat, by: User) -> None:
    """Its words are left out, since the log opens with the game and messages stay private."""
    if by not in seat.players:
        record(seat.game, by, Kind.NARRATIVE, f"Sent a message as {seat.name}.")
