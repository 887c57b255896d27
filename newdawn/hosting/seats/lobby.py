"""The games that a user is in, and those that they could join."""

from datetime import datetime

from django.db.models import Prefetch, QuerySet
from msgspec import Struct

from newdawn.accounts.models import User
from newdawn.games.access import games_of
from newdawn.games.models import Game, Turn
from newdawn.hosting.models import OrderSheet
from newdawn.hosting.seats.away import DeputyRequest, requests_to
from newdawn.hosting.seats.joining import listed_games

MAX_LISTED = 100


class OwnSeat(Struct):
    faction: str
    name: str
    ready: bool
    away: bool = False
    """You are its holder, and are marked as away."""


class Listing(Struct):
    """A game as the lobby shows it.

    `month` and `state` are null until the game starts. `seat` and `application` are the reader's own.
    """

    id: str
    name: str
    description: str
    admission: Game.Admission
    sandbox: bool
    gms: list[str]
    seats: int
    free_seats: int
    month: str | None
    state: Turn.State | None
    deadline: datetime | None
    paused: bool
    is_gm: bool
    seat: OwnSeat | None
    application: str | None
    started: datetime | None
    unsealed: bool
    winners: list[str] = []
    """The names of the factions that have won."""


class Lobby(Struct):
    mine: list[Listing]
    joinable: list[Listing]
    requests: list[DeputyRequest]


def lobby_of(user: User) -> Lobby:
    mine = games_of(user, onlookers=True)
    joinable = listed_games().exclude(pk__in=mine)[:MAX_LISTED]
    return Lobby(listings(mine, user), listings(joinable, user), requests_to(user))


def listings(games: QuerySet[Game], user: User) -> list[Listing]:
    """Describe games for the lobby, in the same few queries however many there are."""
    current = Turn.objects.current()
    sheets = OrderSheet.objects.filter(turn__in=current, ready=True, seat__game__in=games_of(user))
    ready = set(sheets.values_list("seat", flat=True))
    applications = dict(user.applications.values_list("game", "state"))
    fetched = games.prefetch_related("gms", "seats__co_players", Prefetch("turns", current))
    return [_listing(game, user, ready, applications.get(game.pk)) for game in fetched]


def _listing(game: Game, user: User, ready: set[int], application: str | None) -> Listing:
    seats, gms, turn = game.seats.all(), game.gms.all(), next(iter(game.turns.all()), None)
    own = next((seat for seat in seats if seat.user_id == user.pk or user in seat.co_players.all()), None)
    return Listing(
        id=game.pk,
        name=game.name,
        description=game.description,
        admission=Game.Admission(game.admission),
        sandbox=game.sandbox,
        gms=sorted(gm.username for gm in gms),
        seats=len(seats),
        free_seats=sum(not (seat.user_id or seat.computer) for seat in seats),
        month=turn.date if turn else None,
        state=Turn.State(turn.state) if turn else None,
        deadline=turn.deadline if turn else None,
        paused=game.paused is not None,
        is_gm=user in gms,
        seat=OwnSeat(own.faction, own.name, own.pk in ready, bool(own.away) and own.user_id == user.pk)
        if own
        else None,
        application=application,
        started=game.started,
        unsealed=game.unsealed is not None,
        winners=[seat.name for seat in seats if seat.won and turn and turn.state == Turn.State.FINISHED],
    )
