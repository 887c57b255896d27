"""Opening a game's lobby, and changing it until the game starts."""

from collections.abc import Mapping

from django.db import transaction

from newdawn.accounts.models import User
from newdawn.core.names import namesake
from newdawn.core.wording import counted
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, OpeningScenario, OpeningSheets, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.setup.choices import Choices, choices_of
from newdawn.hosting.turns.audit_log import Kind, record

MAX_GAMES = 50
MAX_SANDBOXES = 20


@transaction.atomic
def open_game(game: Game, gm: User, choices: Choices) -> Game:
    """Save a new game in the lobby, with a free seat for each faction."""
    _require_room(gm, sandbox=game.sandbox)
    game.setup, game.creator = choices.model_dump(mode="json"), gm
    game.full_clean()
    game.save()
    game.gms.add(gm)
    _lay_seats(game, choices.factions)
    record(game, gm, Kind.SETUP, f"Opened the game, with {counted(choices.factions, 'seat')}.")
    return game


def change_choices(game: Game, choices: Choices, *, by: User) -> Game:
    with locked_game(game.pk) as game:
        require_lobby(game)
        if choices.factions != choices_of(game).factions:
            require_no_sheets(game, "how many factions there are")
            if OpeningScenario.objects.filter(game=game).exists():
                raise RefusedError("This game's scenario decides how many factions there are.")
            _lay_seats(game, choices.factions)
        game.setup = choices.model_dump(mode="json")
        game.save(update_fields=["setup"])
        record(game, by, Kind.SETUP, "Changed the set-up.")
    return game


def relist(game: Game, *, name: str, description: str, admission: str, by: User) -> None:
    with locked_game(game.pk) as game:
        game.name, game.description, game.admission = name, description, admission
        game.full_clean()
        game.save()
        record(game, by, Kind.SETUP, f"Listed the game as {name}. {game.get_admission_display()}.")


def discard_game(game: Game) -> None:
    """Delete a game that is still in the lobby."""
    with locked_game(game.pk) as game:
        require_lobby(game)
        game.delete()


def _require_room(user: User, *, sandbox: bool) -> None:
    # The lock keeps two requests from both taking the last place.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    made = user.games_created.filter(sandbox=sandbox)
    if sandbox and made.count() >= MAX_SANDBOXES:
        raise RefusedError(f"You can keep at most {MAX_SANDBOXES} practice games. Delete one first.")
    if not sandbox and made.filter(unsealed=None).count() >= MAX_GAMES:
        raise RefusedError(
            f"You can run at most {MAX_GAMES} games. End and unseal one, or delete one that has not started."
        )


def require_lobby(game: Game) -> None:
    if game.started:
        raise RefusedError("The game has already started.")


def require_no_sheets(game: Game, what: str) -> None:
    if OpeningSheets.objects.filter(game=game).exists():
        raise RefusedError(f"This game starts from the GM's spreadsheets, which decide {what}.")


def set_scenario_aside(game: Game) -> None:
    """Drops the stored scenario.

    Of a locked game. Its seats are numbered from the first again, as a generated map needs.
    """
    if OpeningScenario.objects.filter(game=game).delete()[0]:
        _lay_seats(game, choices_of(game).factions)


def _lay_seats(game: Game, count: int) -> None:
    """Seats are numbered as the world will number its factions, so only the last ones can go."""
    names = {seat.faction: seat.name for seat in game.seats.all()}
    spare = (name for name in faction_names(count + len(names)) if not namesake(name, names.values()))
    keys = (f"f{number + 1}" for number in range(count))
    set_seats(game, {key: names.get(key) or next(spare) for key in keys})


def set_seats(game: Game, names: Mapping[str, str]) -> None:
    """Gives a locked game in the lobby just these seats, by faction. One that a player holds cannot go."""
    seats = {seat.faction: seat for seat in game.seats.all()}
    if taken := [seat for key, seat in seats.items() if key not in names and seat.user_id]:
        raise RefusedError(f"{taken[0].user} holds the seat of {taken[0].name}, which would be lost.")
    game.seats.exclude(faction__in=names).delete()
    renamed = [seat for key, seat in seats.items() if names.get(key, seat.name) != seat.name]
    for seat in renamed:
        seat.name = names[seat.faction]
    Seat.objects.bulk_update(renamed, ["name"])
    Seat.objects.bulk_create(
        Seat(game=game, faction=key, name=name) for key, name in names.items() if key not in seats
    )
