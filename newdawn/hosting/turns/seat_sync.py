"""Keeps a game's seats in step with the factions of its world. All of it runs under the game's lock."""

from collections.abc import Collection, Mapping

from django.db.models import Q

from newdawn.core.lookup import in_order
from newdawn.core.wording import series
from newdawn.factions.rules.state import Rival
from newdawn.games.models import Game, Narrative, Seat
from newdawn.hosting.notify.notices import announce


def follow_factions(game: Game, factions: Mapping[str, Rival]) -> None:
    """Update the seats to match the world's factions.

    Factions are born, renamed and fall in play, and an undo or a rollback can unmake one.
    """
    seats = {seat.faction: seat for seat in Seat.every.filter(game=game)}
    for rival in in_order(factions):
        seat = seats.pop(rival.id, None) or Seat(game=game, faction=rival.id, kind=Seat.Kind.GONE)
        if seat.kind == Seat.Kind.GONE:
            seat.kind = Seat.Kind.PLAYABLE if rival.role == "major" else Seat.Kind.EXTRA
        elif (seat.name, seat.fallen, seat.team) == (rival.name, rival.fallen, rival.team):
            continue
        seat.name, seat.fallen, seat.team = rival.name, rival.fallen, rival.team
        seat.save()
    for seat in seats.values():
        if seat.kind != Seat.Kind.GONE:
            _tell_removed(game, seat)
            # Its id may go to another faction, which must inherit neither its player nor its papers.
            empty(seat)
            seat.kind, seat.computer = Seat.Kind.GONE, ""
            seat.save()
            seat.sheets.filter(turn__in=game.turns.current()).delete()
            Narrative.objects.filter(seat=seat, turn__in=game.turns.current()).delete()
            for papers in (seat.memberships, seat.notices, seat.drafts, seat.profiles, seat.portraits):
                papers.all().delete()
            seat.pictures.all().delete()
            seat.saved_actions.all().delete()


def mark_winners(game: Game, winners: Collection[str]) -> None:
    game.seats.update(won=Q(faction__in=winners) if winners else False)


def _tell_removed(game: Game, seat: Seat) -> None:
    """Its players become spectators, or the game would leave their lobby and they could not read why."""
    if seat.user_id:
        players = series(map(str, seat.players))
        text = f"A GM has removed {seat.name} from the game. {players} can watch until given another seat."
        announce(game, text, title="A faction is gone")
        game.spectators.add(*(each for each in seat.players if each not in game.gms.all()))


def empty(seat: Seat) -> None:
    """Remove a seat's players, with their tokens, invitations and readiness. The caller saves the seat."""
    seat.tokens.filter(user__in=seat.players).delete()
    seat.invitations.all().delete()
    seat.co_players.clear()
    seat.sheets.filter(turn__in=seat.game.turns.current()).update(ready=False)
    seat.past_deputies.clear()
    seat.user, seat.bot = None, False
    seat.away, seat.away_until, seat.deputy, seat.deputy_reads_messages = "", None, None, False
