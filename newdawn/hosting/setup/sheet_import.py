"""Starting a game from the spreadsheets that it has been run in so far."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.core.lookup import in_order
from newdawn.engine.scenario.building import world_from
from newdawn.engine.world import World
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, OpeningSheets, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.setup.choices import choices_of, opening_rules
from newdawn.hosting.setup.new_game import change_choices, require_lobby, set_scenario_aside
from newdawn.hosting.setup.spreadsheets.building import sheets_scenario
from newdawn.hosting.setup.spreadsheets.files import read_file
from newdawn.hosting.setup.spreadsheets.grids import Grid, UnreadableError
from newdawn.hosting.setup.spreadsheets.tables import Remark
from newdawn.hosting.turns.audit_log import Kind, record


@dataclass(frozen=True)
class Preview:
    world: World | None
    """None if any remark is an error."""
    remarks: list[Remark]


def take_sheets(game: Game, files: Mapping[str, bytes], month: int, *, by: User) -> Preview:
    """Read and check uploaded spreadsheets, and return a preview of the world that they describe.

    If they have no errors, they replace any that the game had, and name its seats. Otherwise nothing changes.
    """
    grids: list[Grid] = []
    remarks = []
    for name, data in files.items():
        try:
            grids += read_file(name, data)
        except UnreadableError as fault:
            remarks.append(Remark(name, "", str(fault)))
    if remarks:
        return Preview(None, remarks)
    seats = [seat.name for seat in game.seats.all()]
    grids = [replace(grid, seats=seats) for grid in grids]
    preview = _built(game, grids, month, upload=True)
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


def _built(game: Game, grids: list[Grid], month: int, *, upload: bool = False) -> Preview:
    choices, rules = choices_of(game), opening_rules(game)
    scenario, remarks = sheets_scenario(grids, month, rules, choices.seed, choices, upload=upload)
    return Preview(world_from(scenario, rules, choices.seed) if scenario else None, remarks)


def _keep(game: Game, grids: list[Grid], world: World, by: User) -> None:
    majors = [rival for rival in in_order(world.factions) if rival.role == "major"]
    with locked_game(game.pk) as game:
        set_scenario_aside(game)
        _require_no_swap(game, [rival.name for rival in majors])
        OpeningSheets.objects.filter(game=game).delete()
        game = change_choices(game, choices_of(game).model_copy(update={"factions": len(majors)}), by=by)
        seats = list(game.seats.all())
        for seat, rival in zip(seats, majors, strict=True):
            seat.name = rival.name
        Seat.objects.bulk_update(seats, ["name"])
        OpeningSheets.objects.create(game=game, month=world.month, grids=storage.pack(grids))
        date = world.calendar.date_name(world.month)
        record(game, by, Kind.SETUP, f"Took in spreadsheets, to start from {date}.")


def _require_no_swap(game: Game, names: list[str]) -> None:
    """A seat may be renamed, but its player is not handed a faction that had another seat."""
    seats = list(game.seats.all())
    known = {seat.name.casefold() for seat in seats}
    for seat, name in zip(seats, names, strict=False):
        if seat.user_id and name.casefold() in known - {seat.name.casefold()}:
            raise RefusedError(f"{seat.user} holds the seat of {seat.name}, which would be lost.")
