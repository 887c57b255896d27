"""A user's deadlines, as a calendar feed."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone
from icalendar import Calendar, Event

from newdawn.accounts.models import User
from newdawn.core.calendar import date_name
from newdawn.games.access import games_of
from newdawn.games.models import Turn
from newdawn.hosting.deadlines import next_deadline

# Calendars fetch a feed as seldom as once a day, so it looks beyond the open turn.
TURNS_AHEAD = 5


def calendar_of(user: User, site: str) -> bytes:
    """`site` is the server's address, with no closing slash."""
    calendar = Calendar()
    calendar.add("prodid", "-//New Dawn//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "New Dawn")
    turns = Turn.objects.filter(game__in=games_of(user), game__paused=None, state=Turn.State.OPEN)
    for turn in turns.select_related("game"):
        for number, deadline in enumerate(_deadlines(turn), turn.number):
            event = Event()
            event.add("uid", f"{turn.game_id}-{number}@newdawn")
            event.add("dtstamp", timezone.now())
            event.add("dtstart", deadline)
            event.add("summary", f"{turn.game.name}: orders for {date_name(number)} close")
            event.add("status", "CONFIRMED" if number == turn.number else "TENTATIVE")
            event.add("url", f"{site}/games/{turn.game_id}/")
            calendar.add_component(event)
    return bytes(calendar.to_ical())


def _deadlines(turn: Turn) -> Iterator[datetime]:
    deadline = turn.deadline
    for _ in range(TURNS_AHEAD):
        if deadline is None:
            return
        yield deadline
        deadline = next_deadline(turn.game, deadline)
