"""Who may see what. What is not yours is not found, so that a refusal tells nothing."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.http import Http404

from newdawn.accounts.models import User
from newdawn.games.models import Game, Seat, Token, Turn

CURRENT = "current"


@dataclass(frozen=True)
class Access:
    """What one user is in one game: a GM, the holder of a seat, or both."""

    game: Game
    is_gm: bool
    seat: Seat | None

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Http404("There is nothing here.")

    def seat_of(self, faction: str) -> Seat:
        """By the faction's id or name. A GM may take any seat, and a player only their own."""
        own = [self.seat] if self.seat else []
        for seat in self.game.seats.all() if self.is_gm else own:
            if faction.casefold() in (seat.faction, seat.name.casefold()):
                return seat
        raise Http404("You have no such faction in this game.")

    def turn(self, turn_id: str = CURRENT) -> Turn:
        if turn_id == CURRENT:
            return self.game.current_turn()
        if turn := self.game.turns.filter(pk=turn_id).first():
            return turn
        raise Http404("This game has no turn with that id.")


def games_of(user: User, token: Token | None = None) -> QuerySet[Game]:
    games = Game.objects.filter(Q(pk__in=user.games_run.all()) | Q(pk__in=user.seats.values("game")))
    return games.filter(pk=token.game_id) if token and token.game_id else games


def access_to(game_id: str, user: User, token: Token | None = None) -> Access:
    game = Game.objects.filter(pk=game_id).first()
    if game and (token is None or token.game_id in (None, game.pk)):
        is_gm = game.gms.filter(pk=user.pk).exists()
        seat = game.seats.filter(user=user).first()
        if token and token.seat_id:
            # A seat's token has none of a GM's powers, and dies when its user loses the seat.
            seat = token.seat if is_gm or (seat and seat.pk == token.seat_id) else None
            is_gm = False
        if is_gm or seat:
            return Access(game, is_gm, seat)
    raise Http404("You are in no game with that id.")
