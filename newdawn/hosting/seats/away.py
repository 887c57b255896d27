"""A player who is away. They keep the seat, and the caretaker or a friend of theirs plays it meanwhile."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec import Struct
from pydantic import AwareDatetime, StrictBool

from newdawn.accounts.models import User
from newdawn.core.schema import Name, Schema
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat, Turn
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.models import Topic
from newdawn.hosting.notify import outbox
from newdawn.hosting.notify.moments import write_moment
from newdawn.hosting.notify.notices import announce
from newdawn.hosting.seats import seating
from newdawn.hosting.turns.audit_log import Kind, proclaim
from newdawn.hosting.turns.lifecycle import run_if_ready

LONGEST = timedelta(days=366)


class AwayPlan(Schema):
    until: AwareDatetime
    """When the seat is given back. It is at most 366 days away."""
    deputy: Name | None = None
    """The username of a friend to ask. The caretaker plays unless they agree, and until they do."""
    deputy_reads_messages: StrictBool = False
    """Let the friend read and write the faction's private messages, the earlier ones too."""


class Absence(Struct):
    """That a seat's player is away. With no `deputy`, the caretaker plays.

    `until` is null if the player was marked as away for missing turns.
    """

    until: datetime | None
    deputy: str | None


class DeputyRequest(Struct):
    """A player's request that you play their seat while they are away."""

    game: str
    game_name: str
    faction: str
    name: str
    player: str
    until: datetime | None


def absence_of(seat: Seat) -> Absence | None:
    """Return what everyone may know. Who has been asked is not told until they agree."""
    deputy = str(seat.deputy) if seat.away == Seat.Away.DEPUTY else None
    return Absence(seat.away_until, deputy) if seat.away else None


def go_away(seat: Seat, plan: AwayPlan, *, by: User) -> None:
    """Mark a seat's holder as away, or change their plan. A deputy who is named again plays on."""
    now = timezone.now()
    if not now < plan.until <= now + LONGEST:
        raise RefusedError(f"Choose a date in the next {LONGEST.days} days.")
    friend = (
        User.objects.filter(username__iexact=plan.deputy, is_active=True).first() if plan.deputy else None
    )
    if plan.deputy and friend is None:
        raise RefusedError(f"Nobody here is called {plan.deputy}. Your friend needs an account first.")
    with locked_game(seat.game_id) as game:
        seat, turn = _held(game, seat, by), game.turns.current().first()
        if turn is None or turn.state == Turn.State.FINISHED or game.sandbox:
            raise RefusedError("You can be away only from a game with others that is under way.")
        if friend != seat.deputy:
            if friend:
                seating.require_fit_deputy(seat, friend)
                _ask(seat, friend, turn)
            seating.dismiss_deputy(seat, by=by)
        is_news = seat.away_until != plan.until
        seat.away, seat.away_until = seat.away or Seat.Away.CARETAKER, plan.until
        seat.deputy, seat.deputy_reads_messages = friend, bool(friend) and plan.deputy_reads_messages
        seat.save()
        if is_news:
            text = f"{by} is away, and takes {seat.name} back on {write_moment(plan.until)}."
            proclaim(game, by, Kind.SEATS, text)
        run_if_ready(turn)


def come_back(seat: Seat, *, by: User) -> None:
    """Give a seat back to its holder early. It does nothing if they are not away."""
    with locked_game(seat.game_id) as game:
        give_back(_held(game, seat, by), by=by)


def give_back(seat: Seat, *, by: User | None) -> None:
    """End a seat's absence. The game must be locked."""
    if not seat.away:
        return
    seating.dismiss_deputy(seat, by=by)
    seat.away, seat.away_until = Seat.Away.NO, None
    seat.save()
    # Or the turn could run on the deputy's word before its player had looked.
    seat.sheets.filter(turn__state=Turn.State.OPEN).update(ready=False)
    proclaim(seat.game, by, Kind.SEATS, f"{seat.user} is back, and plays {seat.name} again.")


def end_absences_due() -> None:
    """Give back the seats whose date has come. A month that has closed is left to the caretaker first."""
    due = Seat.objects.filter(away_until__lte=timezone.now()).exclude(game__turns__state=Turn.State.RESOLVING)
    for key, game_id in due.values_list("pk", "game"):
        with locked_game(game_id):
            if seat := due.filter(pk=key).first():
                give_back(seat, by=None)


def requests_to(user: User) -> list[DeputyRequest]:
    return [
        DeputyRequest(seat.game_id, seat.game.name, seat.faction, seat.name, str(seat.user), seat.away_until)
        for seat in _asking(user).select_related("game", "user")
    ]


def answer_request(user: User, game_id: str, faction: str, *, agrees: bool) -> None:
    asked = _asking(user).filter(game=game_id, faction=faction)
    if asked.exists():
        with locked_game(game_id) as game:
            if (seat := asked.first()) and agrees:
                seating.seat_deputy(seat, user)
                return
            if seat:
                seating.dismiss_deputy(seat, by=user)
                announce(game, f"{user} has declined to play {seat.name}. The caretaker plays.", seats=[seat])
                return
    raise RefusedError("You are not being asked to play that seat. Its player may be back.")


def _asking(user: User) -> QuerySet[Seat]:
    return Seat.objects.filter(deputy=user, away=Seat.Away.CARETAKER)


def _ask(seat: Seat, friend: User, turn: Turn) -> None:
    """The occasion names the turn, so that asking again and again sends one letter."""
    text = f"{seat.user} asks you to play {seat.name} while they are away. Answer in the lobby."
    occasion = f"deputy/{seat.pk}/{turn.pk}"
    outbox.post(Q(user=friend), Topic.MESSAGE, occasion, seat.game, "a friend is away", text, "deputy/")


def _held(game: Game, seat: Seat, user: User) -> Seat:
    if (held := game.seats.filter(pk=seat.pk, user=user).first()) is None:
        raise RefusedError("Only the seat's holder can say that they are away, or back.")
    return held
