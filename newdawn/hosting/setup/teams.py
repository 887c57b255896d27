"""The teams of a game that is still in the lobby. Once it has started, an edit changes them."""

from collections.abc import Mapping

from newdawn.accounts.models import User
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat
from newdawn.hosting.setup.new_game import require_lobby
from newdawn.hosting.turns.audit_log import Kind, record


def set_teams(game: Game, teams: Mapping[str, str], *, by: User) -> None:
    """Put seats in teams, by faction. Names that differ only in letter case are one team, and "" is none."""
    with locked_game(game.pk) as game:
        require_lobby(game)
        seats, spellings = list(game.seats.all()), dict[str, str]()
        before = [seat.team for seat in seats]
        for seat in seats:
            name = teams.get(seat.faction, seat.team)
            seat.team = spellings.setdefault(name.casefold(), name)
        if [seat.team for seat in seats] != before:
            Seat.objects.bulk_update(seats, ["team"])
            record(game, by, Kind.SETUP, "Changed the teams.")
