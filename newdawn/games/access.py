"""Who may see what. Whatever is not a user's to see gives them a 404, so a refusal tells nothing."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from newdawn.accounts.models import User
from newdawn.core.names import looks_like_id
from newdawn.games.models import Game, Seat, Token, Turn

CURRENT = "current"


@dataclass(frozen=True)
class Access:
    """What one user is in one game: a GM, a player of a seat, both, or an onlooker."""

    game: Game
    is_gm: bool
    seat: Seat | None
    is_referee: bool = False
    gm_plays: Seat | None = None
    """The seat of a GM who also plays, even if their token is for another."""
    reads_messages: bool = True
    """False for a deputy whom the seat's player has not let into its private messages."""

    @property
    def is_onlooker(self) -> bool:
        """Whether this is a spectator or the referee, who may see only what every player knows."""
        return not (self.is_gm or self.seat)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Http404("There is nothing here.")

    def require_messages(self) -> None:
        if not self.reads_messages:
            raise Http404("This seat's player has kept its private messages from their deputy.")

    def seat_of(self, faction: str) -> Seat:
        """Find a seat by its faction's id or name. A GM may take any seat, and a player only their own."""
        own, called = [self.seat] if self.seat else [], faction.casefold()
        is_id = looks_like_id(called, "F")
        for seat in seats_in_play(self.game) if self.is_gm else own:
            if called == (seat.faction if is_id else seat.name.casefold()):
                return seat
        raise Http404("You have no such faction in this game.")

    def turn(self, turn_id: str = CURRENT) -> Turn:
        # PostgreSQL refuses NUL, and a form may send anything.
        turn_id = turn_id.replace("\0", " ")
        turns = Turn.objects.current() if turn_id == CURRENT else Turn.objects.filter(pk=turn_id)
        if turn := turns.filter(game=self.game).first():
            turn.game = self.game
            return turn
        raise Http404("This game has no turn with that id." if self.game.started else "It has not started.")


def seats_in_play(game: Game) -> QuerySet[Seat]:
    """Return the players' seats, and those of scavengers, rebels and minor factions."""
    return Seat.every.filter(game=game).exclude(kind=Seat.Kind.GONE)


def games_of(user: User, token: Token | None = None, *, onlookers: bool = False) -> QuerySet[Game]:
    mine = Q(pk__in=user.games_run.all()) | Q(pk__in=Seat.objects.played_by(user).values("game"))
    if onlookers:
        mine |= Q(pk__in=user.games_watched.all()) | Q(referee=user)
    games = Game.objects.filter(mine)
    return games.filter(pk=token.game_id) if token and token.game_id else games


def access_to(game_id: str, user: User, token: Token | None = None, *, onlookers: bool = False) -> Access:
    """Return what the user is in the game, or raise Http404.

    Spectators and the referee are let in only if the caller asks for `onlookers`.
    """
    if token and token.seat and token.game and (token.game_id, token.seat.user_id) == (game_id, user.pk):
        # A bot's usual case, which needs no query.
        return Access(token.game, is_gm=False, seat=token.seat)
    runs = Exists(Game.gms.through.objects.filter(game=OuterRef("pk"), user=user))
    game = Game.objects.filter(pk=game_id).annotate(is_gm=runs).first()
    if game and (token is None or token.game_id in (None, game.pk)):
        is_gm = game.is_gm
        seat = game.seats.played_by(user).first()
        gm_plays = seat if is_gm else None
        if token and token.seat_id:
            # A seat's token has none of a GM's powers, and dies when its user loses the seat.
            seat = token.seat if is_gm or (seat and seat.pk == token.seat_id) else None
            is_gm = onlookers = False
        if is_gm or seat:
            reads_messages = seat is None or is_gm or seat.shows_messages_to(user)
            return Access(game, is_gm, seat, gm_plays=gm_plays, reads_messages=reads_messages)
        if onlookers and (game.referee_id == user.pk or game.spectators.filter(pk=user.pk).exists()):
            return Access(game, is_gm=False, seat=None, is_referee=game.referee_id == user.pk)
    raise Http404("You are in no game with that id.")
