"""Starting a game from the spreadsheets that it has been run in so far."""

from collections.abc import Mapping
from dataclasses import dataclass

from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.core.calendar import date_name
from newdawn.core.lookup import in_order
from newdawn.engine.world import World
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, OpeningSheets, Seat
from newdawn.hosting.audit import Kind, record
from newdawn.hosting.founding import change_choices, choices_of, opening_rules, require_lobby
from newdawn.hosting.spreadsheets.building import build_world
from newdawn.hosting.spreadsheets.grids import Grid, UnreadableError, read_file
from newdawn.hosting.spreadsheets.tables import Remark


@dataclass(frozen=True)
class Preview:
    world: World | None
    """None if any remark is an error."""
    remarks: list[Remark]


def take_sheets(game: Game, files: Mapping[str, bytes], month: int, *, by: User) -> Preview:
    """Sound sheets replace any that the game had, and name its seats. Others change nothing."""
    grids: list[Grid] = []
    remarks = []
    for name, data in files.items():
        try:
            grids += read_file(name, data)
        except UnreadableError as fault:
            remarks.append(Remark(name, "", str(fault)))
    if remarks:
        return Preview(None, remarks)
    preview = _built(game, grids, month)
    if preview.world:
        _keep(game, grids, preview.world, by)
    return preview


def kept_sheets(game: Game) -> Preview | None:
    kept = OpeningSheets.objects.filter(game=game).first()
    return _built(game, storage.unpack(kept.grids, list[Grid]), kept.month) if kept else None


def drop_sheets(game: Game, *, by: User) -> None:
    with locked_game(game.pk) as game:
        require_lobby(game)
        OpeningSheets.objects.filter(game=game).delete()
        record(game, by, Kind.SETUP, "Set the spreadsheets aside.")


def _built(game: Game, grids: list[Grid], month: int) -> Preview:
    choices = choices_of(game)
    return Preview(*build_world(grids, month, opening_rules(game), choices.seed, choices))


def _keep(game: Game, grids: list[Grid], world: World, by: User) -> None:
    majors = [rival for rival in in_order(world.factions) if rival.role == "major"]
    with locked_game(game.pk) as game:
        OpeningSheets.objects.filter(game=game).delete()
        game = change_choices(game, choices_of(game).model_copy(update={"factions": len(majors)}), by=by)
        seats = list(game.seats.all())
        for seat, rival in zip(seats, majors, strict=True):
            seat.name = rival.name
        Seat.objects.bulk_update(seats, ["name"])
        OpeningSheets.objects.create(game=game, month=world.month, grids=storage.pack(grids))
        record(game, by, Kind.SETUP, f"Took in spreadsheets, to start from {date_name(world.month)}.")
