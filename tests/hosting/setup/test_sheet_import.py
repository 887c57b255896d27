import pytest

from newdawn.core import storage
from newdawn.games.models import OpeningSheets
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.setup import sheet_import
from newdawn.hosting.setup.starting import start_game
from tests.hosted import gm, make_user
from tests.web.gm.console import lobby

pytestmark = pytest.mark.django_db

CITIZENS = {"Red": 1000, "Blue": 2000, "Green": 3000, "Gold": 4000}


def upload(game, *names):
    text = "Faction,Citizens\n" + "".join(f"{name},{CITIZENS[name]}\n" for name in names)
    game.refresh_from_db()
    assert sheet_import.take_sheets(game, {"factions.csv": text.encode()}, 1, by=gm(game)).world


def seated(*names):
    game, players = lobby(3), {name: make_user() for name in names}
    upload(game, "Red", "Blue", "Green")
    for name, player in players.items():
        game.seats.filter(name=name).update(user=player)
    return game, players


def started(game):
    return world_before(start_game(game, by=gm(game)).current_turn())


@pytest.mark.parametrize("order", [("Green", "Red", "Blue"), ("Gold", "Blue", "Green", "Red")])
def test_players_keep_their_factions_when_the_sheet_is_sorted_anew(order):
    game, players = seated("Red", "Blue", "Green")
    upload(game, *order)
    world = started(game)
    for name, player in players.items():
        seat = game.seats.get(user=player)
        nation = world.nations[seat.faction]
        assert (seat.name, nation.name, nation.citizens) == (name, name, CITIZENS[name])


def test_a_new_name_takes_the_seat_whose_name_is_gone():
    game, _ = seated()
    upload(game, "Green", "Gold", "Red")
    assert [seat.name for seat in game.seats.all()] == ["Red", "Gold", "Green"]


def test_a_player_is_not_handed_a_faction_that_had_another_seat():
    game, players = seated("Blue")
    with pytest.raises(RefusedError, match="holds the seat of Blue"):
        upload(game, "Red", "Green")
    assert game.seats.get(user=players["Blue"]).name == "Blue"


def test_sheets_that_were_stored_before_uploads_were_screened_still_start_their_game():
    game = lobby(3)
    sheets = {
        "Factions": [["Faction", "Citizens"], ["f2", "1000"], ["Blue", "2000"], ["Total", "3000"]],
        "Stocks": [["Faction", "Iron"], ["f2", "4"], ["f2", "5"], ["Blue", "6"]],
        "Hexes": [
            ["Hex", "Terrain", "Owner"],
            *([label, "Open", owner] for label, owner in {"A1": "f2", "C1": "Blue", "E1": "Total"}.items()),
        ],
        "Structures": [["Faction", "Design", "Hex", "Count"], ["Blue", "Farm", "C1", "20"]],
    }
    grids = [{"name": name, "rows": rows, "decimal": "."} for name, rows in sheets.items()]
    OpeningSheets.objects.create(game=game, month=1, grids=storage.pack(grids))

    nations = started(game).nations

    assert [each.name for each in nations.values()] == ["f2", "Blue", "Total"]
    assert (nations["f1"].economy.stocks, nations["f2"].economy.stocks) == ({"iron": 5}, {"iron": 6})
    assert len(nations["f2"].economy.structures) == 20
