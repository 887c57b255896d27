"""How a game stands: its pace, who is in it, and who is awaited."""

from datetime import datetime, timedelta

from msgspec import Struct

from newdawn.autoplay.advisers.difficulty import Difficulty
from newdawn.games.access import Access
from newdawn.games.models import Seat, Turn
from newdawn.hosting.seats.away import Absence, absence_of
from newdawn.hosting.seats.computer_seats import personality_of


class TurnSummary(Struct):
    """A turn's month, state and deadline. `failure` is null for anyone but a GM."""

    id: str
    number: int
    month: str
    state: Turn.State
    deadline: datetime | None
    failure: str | None


class SeatSummary(Struct):
    faction: str
    name: str
    player: str | None
    co_players: list[str]
    bot: bool
    computer: str | None
    ready: bool
    team: str | None = None
    away: Absence | None = None
    difficulty: Difficulty | None = None
    """How well the computer plays. It is null unless `computer` names a strategy."""
    personality: str | None = None
    """How that strategy behaves, in words."""


class GameOverview(Struct):
    """A game's pace, seats and current turn. `faction` and `is_gm` are the reader's own."""

    id: str
    name: str
    schedule: str | None
    interval: timedelta | None
    zone: str
    grace: timedelta | None
    paused: datetime | None
    review: bool
    runs_when_ready: bool
    sandbox: bool
    unsealed: bool
    gms: list[str]
    referee: str | None
    seats: list[SeatSummary]
    turn: TurnSummary
    faction: str | None
    is_gm: bool


def summarise(turn: Turn, access: Access) -> TurnSummary:
    failure = turn.failure if access.is_gm and turn.failure else None
    return TurnSummary(turn.pk, turn.number, turn.date, Turn.State(turn.state), turn.deadline, failure)


def overview(access: Access) -> GameOverview:
    game, turn = access.game, access.turn()
    ready = set(turn.sheets.filter(ready=True).values_list("seat", flat=True))
    return GameOverview(
        id=game.pk,
        name=game.name,
        schedule=game.schedule or None,
        interval=game.interval,
        zone=game.zone,
        grace=game.grace,
        paused=game.paused,
        review=game.review,
        runs_when_ready=game.runs_when_ready,
        sandbox=game.sandbox,
        unsealed=game.unsealed is not None,
        referee=game.referee.username if game.referee else None,
        gms=list(game.gms.order_by("username").values_list("username", flat=True)),
        seats=[
            SeatSummary(
                faction=seat.faction,
                name=seat.name,
                player=seat.user.username if seat.user else None,
                co_players=sorted(user.username for user in seat.co_players.all()),
                bot=seat.bot,
                computer=seat.computer or None,
                ready=seat.user is None or seat.away == Seat.Away.CARETAKER or seat.pk in ready,
                team=seat.team or None,
                away=absence_of(seat),
                difficulty=seat.level,
                personality=personality_of(seat.computer),
            )
            for seat in game.seats.select_related("user", "deputy").prefetch_related("co_players")
        ],
        turn=summarise(turn, access),
        faction=access.seat.faction if access.seat else None,
        is_gm=access.is_gm,
    )
