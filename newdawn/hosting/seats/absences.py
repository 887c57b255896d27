"""Players who stop sending orders."""

from collections import Counter
from itertools import takewhile

from newdawn.games.models import Game, Seat, Turn
from newdawn.hosting.models import OrderSheet
from newdawn.hosting.notify.notices import tell_gms
from newdawn.hosting.seats.away import give_back
from newdawn.hosting.seats.seating import dismiss_deputy
from newdawn.hosting.turns.audit_log import Kind, proclaim

CARETAKER = "caretaker"
LOOKED_BACK = 100


def missed_in_a_row(game: Game) -> Counter[Seat]:
    """Count the turns that each seat has missed in a row. Those that a rollback undid do not count."""
    played = game.turns.filter(state=Turn.State.PUBLISHED).reverse()
    numbers = list(played.values_list("number", flat=True)[:LOOKED_BACK])
    sheets = OrderSheet.objects.filter(turn__in=played.filter(number__in=numbers))
    sent = set(sheets.values_list("seat", "turn__number"))

    def missed(seat: Seat) -> int:
        # The turn in which they took the seat may have had minutes left, and does not count.
        return len(list(takewhile(lambda n: n > seat.since and (seat.pk, n) not in sent, numbers)))

    return Counter({seat: missed(seat) for seat in game.seats.awaited()})


def note_absences(played: Turn) -> None:
    """Mark as away those who have missed too many turns, and as back those of them who have sent orders.

    Nobody loses a seat by it. The turn has just been published, and its game is locked.
    """
    game = played.game
    sent = played.sheets.filter(by_computer=False).values("seat")
    for seat in game.seats.filter(away=Seat.Away.CARETAKER, away_until=None, pk__in=sent):
        give_back(seat, by=None)
    if game.absence_limit is not None:
        for seat, missed in missed_in_a_row(game).items():
            if missed >= game.absence_limit:
                _mark_away(game, seat, f"{missed} turns in a row" if missed > 1 else "a turn")


def _mark_away(game: Game, seat: Seat, turns: str) -> None:
    if seat.away:
        dismiss_deputy(seat, by=None)
        return
    seat.away = Seat.Away.CARETAKER
    seat.save()
    text = f"{seat.user} is away, having missed {turns}. The caretaker plays {seat.name} until they are back."
    proclaim(game, None, Kind.SEATS, text)
    if game.absence == Game.Absence.TELL_GMS:
        tell_gms(
            game, f"The player of {seat.name} has missed {turns}. You can replace them on the Seats page."
        )
