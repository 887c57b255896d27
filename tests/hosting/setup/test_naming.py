"""An id always means its own thing, and no new name can be mistaken for an id or for a rival's."""

import pytest
from msgspec.structs import replace
from pydantic import TypeAdapter

from newdawn.engine.gm.edits import AnyEdit, EditRefusedError, apply_edits, undo
from newdawn.engine.gm.edits.fate import NewFaction
from newdawn.engine.month.civil_war import _rebel_name
from newdawn.engine.rulesets.loading import house_rules, standard_ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.games.models import Game
from newdawn.hosting.gm.edits import edit_world, standing_edits
from newdawn.hosting.gm.hand_rolls import seat_called
from newdawn.hosting.gm.review import narrate
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.gm.undoing import take_back
from newdawn.hosting.seats import seating
from newdawn.hosting.setup import new_game
from newdawn.hosting.setup.choices import Choices
from tests.builders import Table
from tests.hosted import Api, as_gm, as_player, gm, make_game, make_user, make_world, news, play, seat, send
from tests.site import Site, gm_site, player_site

BAD_NAMES = [
    ("f2", "mistaken for an id"),
    ("F40", "mistaken for an id"),
    ("\uff46\uff12", "mistaken for an id"),
    ("\u3164", "can be seen"),
    ("\u2800\u2800", "can be seen"),
    ("BLUE", "is taken"),
    ("Blu\u0435", "looks too much like"),
    ("Blue\u3164", "looks too much like"),
]


def renamed(world, faction, name):
    """As a game that was stored before names were checked."""
    world.nations[faction].name = name
    world.factions[faction] = replace(world.factions[faction], name=name)
    return world


def edited(world, *edits):
    return apply_edits(world, TypeAdapter(list[AnyEdit]).validate_python(edits), standard_ruleset())


@pytest.fixture(params=["f1", "f3"])
def impostor(request):
    """It is called f2. Listed before the real one or after it, it must not be taken for it."""
    return request.param


@pytest.fixture
def stored(db, impostor):
    return make_game(world=renamed(make_world(), impostor, "f2"))


def third(impostor):
    return "f3" if impostor == "f1" else "f1"


def test_a_gift_to_an_id_reaches_the_faction_with_that_id(stored, impostor):
    send(stored, "give f2 7 iron", third(impostor))
    play(stored)
    nations = world_before(stored.current_turn()).nations
    control = make_game()
    play(control)
    usual = world_before(control.current_turn()).nations
    gains = {key: nations[key].economy.stocks["iron"] - usual[key].economy.stocks["iron"] for key in nations}
    assert gains == {"f2": 7, impostor: 0, third(impostor): -7}


def test_the_gms_doors_take_an_id_for_its_own_faction(stored):
    edit = {"edit": {"type": "people", "faction": "f2", "support": 13}, "reason": "A test"}
    as_gm(stored).post(f"turns/{stored.current_turn().pk}/edits/", edit)
    nations = world_before(stored.current_turn()).nations
    assert [key for key, nation in nations.items() if nation.support == 13] == ["f2"]
    assert as_gm(stored).get("turns/current/briefing/?faction=F2").json()["nation"]["id"] == "f2"
    assert seat_called(stored, "f2").faction == "f2"
    assert seat(stored, "f2").user.username in gm_site(stored).open("seats/f2/").text()


def test_a_name_does_not_stand_in_for_another_seats_id(stored, impostor):
    assert as_player(stored, impostor).get("turns/current/briefing/?faction=f2").status_code == 404
    assert player_site(stored, impostor).open(f"/games/{stored.pk}/play/f2/").status == 404


def test_menus_and_buttons_still_reach_a_faction_that_is_called_by_anothers_id(stored, impostor):
    site = player_site(stored, third(impostor))
    menu = site.open("orders/give/give/").html.select("select[name=to] option")
    assert [each["value"] for each in menu if each.text == "f2"] == [impostor]

    send(stored, f"propose {third(impostor)} trade", impostor)
    play(stored)
    page = site.open("diplomacy/")
    assert page.html.select(f'a[href*="/give/offer/"][href*="faction={impostor}"]')
    assert f'propose "{impostor}" trade' in page.press("Accept").text()
    play(stored)
    assert world_before(stored.current_turn()).nations[third(impostor)].relation(impostor).trade


@pytest.mark.parametrize(("name", "cause"), BAD_NAMES)
def test_the_lobby_refuses_a_misleading_name_at_every_door(db, name, cause):
    game = new_game.open_game(Game(name="Lobby"), make_user("gm"), Choices(factions=2))
    game.seats.filter(faction="f2").update(name="Blue")
    before = seating.seat_player(seat(game), user := make_user(), by=gm(game)).name

    assert cause in Api(game, user).put("seat/founding/", {"name": name}).content.decode()
    for page in (Site(user, "").open(f"/games/{game.pk}/table/"), gm_site(game).open("seats/f1/")):
        button = page.html.select_one("form:has(input[name=name]) button").text.strip()
        assert cause in page.press(button, "form:has(input[name=name])", name=name).text()
    assert seat(game).name == before


@pytest.mark.parametrize(("name", "cause"), BAD_NAMES)
@pytest.mark.parametrize(
    "edit", [{"type": "people", "faction": "f1"}, {"type": "faction", "take_land": True}]
)
def test_a_gm_cannot_give_a_faction_a_misleading_name(edit, name, cause):
    with pytest.raises(EditRefusedError, match=cause):
        edited(Table().world, edit | {"name": name})


def test_two_factions_cannot_take_like_names_at_once():
    first, second = (
        {"type": "people", "faction": key, "name": name}
        for key, name in [("f1", "Hope"), ("f2", "H\u043epe")]
    )
    with pytest.raises(EditRefusedError, match="looks too much like"):
        edited(Table().world, first, second)


@pytest.mark.parametrize(
    "edit",
    [
        {"type": "roll_up_leader", "faction": "f1", "calling": "commander", "name": "\uff2c2"},
        {"type": "leader", "faction": "f1", "leader": "L1", "name": "f2"},
        {
            "type": "metacap",
            "faction": "f1",
            "name": "M90",
            "kind": "projectile",
            "caps": {"range": 1},
        },
        {"type": "replace", "path": "nations/f1/research/designs/D1/name", "value": '"D2"'},
        {"type": "replace", "path": "nations/f1/research/metacaps/M1/name", "value": '"m2"'},
    ],
)
def test_a_gm_cannot_give_anything_else_a_name_like_an_id(edit):
    with pytest.raises(EditRefusedError, match="mistaken for an id"):
        edited(make_world(), edit)


def test_a_stored_name_stops_no_edit_and_comes_back_with_an_undo():
    world = renamed(make_world(), "f3", "f2")
    assert edited(world, {"type": "people", "faction": "f3", "support": 9}).world.nations["f3"].support == 9
    mended = edited(world, {"type": "people", "faction": "f3", "name": "Marlow"})
    assert undo(mended.world, mended.changes, standard_ruleset()).world.nations["f3"].name == "f2"


@pytest.mark.parametrize(
    ("name", "cause"), [("\uff24\uff13", "mistaken for an id"), ("\u3164", "can be seen")]
)
def test_a_player_cannot_so_name_a_metacap(game, name, cause):
    answer = as_player(game).post("turns/current/check/", f'metacap "{name}" projectile: range 1').json()
    assert any(cause in each["message"] for each in answer["problems"])


def test_a_weapon_may_be_called_as_real_ones_are(game):
    assert send(game, "metacap T34 projectile: range 1").ok


def test_a_faction_does_not_inherit_the_narrative_of_an_undone_one_with_its_id(game):
    edit_world(game.current_turn(), NewFaction(name="Latecomers"), "A test", gm(game))
    narrate(game.current_turn(), seat(game, "f4"), "For their eyes only.", by=gm(game))
    take_back(game.current_turn(), standing_edits(game).get(), "A slip", gm(game))
    edit_world(game.current_turn(), NewFaction(name="Others"), "A test", gm(game))
    play(game)
    assert not [text for text in news(game, "f4") if "eyes" in text]


def test_the_games_own_names_avoid_ids_and_look_alikes():
    rules = house_rules('[scavengers]\nname = "f9"')
    assert new_world(rules, 1, ["Red"]).factions["f2"].name == "f9 2"
    assert new_world(standard_ruleset(), 1, ["Sc\u0430vengers"]).factions["f2"].name == "Scavengers 2"
    assert _rebel_name(renamed(make_world(), "f2", "Red R\u0435bels"), "Red") == "Red Rebels 2"
