"""Places: what they are called, how orders find them, and what a faction may know of them."""

import pytest

from newdawn.atlas.old_world import OldMap
from newdawn.atlas.places import find_hex, place_name
from newdawn.atlas.state import Hex, Place, Region, Reserve
from newdawn.core.cloning import clone
from newdawn.core.storage import to_json
from newdawn.engine.forecast.checking import check
from newdawn.engine.gm.edits import EditRefusedError, apply_edit, apply_edits
from newdawn.engine.gm.edits.general import Replace
from newdawn.engine.gm.edits.land import ChangeHex
from newdawn.engine.gm.edits.news import news_of
from newdawn.engine.orders.parsing import read_json, write_text
from newdawn.engine.scenario.checking import check_scenario
from newdawn.engine.scenario.saving import scenario_from
from tests.cases.referee import laid_out

# Red holds G3 and sees G5. Blue holds G10, which Red has never seen.
PLACES = {"G3": Place("Łódź", 700), "G5": Place("Kraków", 800), "G10": Place("Saint-Étienne", 170)}


def named(position="Red batch 10 Militia at G3", *, known=True):
    table = laid_out(position)
    table.world.places, table.world.known_geography = dict(PLACES), known
    table.world.regions = (Region("The South", ("G11", "G10")),)
    return table.resurvey()


def test_a_hex_is_called_by_its_name_and_keeps_its_label():
    assert place_name("G5", PLACES) == "Kraków (G5)"
    assert place_name("G4", PLACES) == "G4"
    assert place_name("G4", PLACES, near=True) == "G4 (near Kraków)"
    assert place_name("A7", PLACES, near=True) == "A7"


@pytest.mark.parametrize(
    ("called", "label"),
    [
        ("KRAKOW", "G5"),
        ("Krako\u0301w", "G5"),
        ("lodz", "G3"),
        ("saint etienne", "G10"),
        ("g7", "G7"),
        ("Kraków (G5)", "G5"),
        ("Kraków (G7)", "G7"),
        ("Warsaw", None),
        ("", None),
    ],
)
def test_a_name_is_found_however_it_is_typed_and_a_label_wins(called, label):
    assert find_hex(called, PLACES) == label


def test_names_that_differ_only_by_an_accent_must_be_typed_exactly():
    places = {"A1": Place("León"), "A2": Place("Léon")}
    assert [find_hex(each, places) for each in ("león", "LÉON", "Leon")] == ["A1", "A2", None]


def test_the_old_map_holds_every_hex_of_a_map_with_gaps():
    hexes = {"A1": Hex("open"), "A2": Hex("sea"), "A5": Hex("open", ("forest",)), "B3": Hex("sea")}
    old = OldMap.of(hexes)
    assert {label: ground.as_hex() for label, ground in old.items()} == hexes
    assert [old.get(label) for label in ("A3", "A6", "C1")] == [None] * 3
    assert old.get("A5").features == ("forest",)


def test_a_check_gives_back_labels_so_that_renaming_cannot_change_an_order():
    table = named()
    as_json = read_json('{"orders": [{"type": "move", "batch": "B1", "hex": "Kraków"}]}')
    for checked in (table.check("move B1 to krakow"), check(as_json, table.briefing(), table.rules)):
        assert (checked.ok, write_text(checked.orders)) == (True, "move B1 to G5\n")


def test_a_name_and_its_label_decide_the_same_thing():
    assert len(named().errors("rename Lodz to Dawn\nrename G3 to Dusk")) == 2


def test_a_typo_gets_a_suggestion():
    assert named().errors("move B1 to Krakov") == [
        'Your map has no place called "Krakov". Did you mean "Kraków"?'
    ]


def test_in_full_fog_a_check_does_not_confirm_an_unseen_name():
    table, without = named(known=False), named(known=False)
    del without.world.places["G10"]
    text = 'move B1 to "Saint-Étienne"\nprospect "Saint-Etiene"\nrename G4 to "Saint-Étienne"'
    assert len(table.errors(text)) == 2
    assert table.check(text).problems == without.check(text).problems
    assert to_json(table.briefing()) == to_json(without.briefing())
    assert (table.briefing().regions, table.briefing().old_map) == ((), OldMap())


def test_routes_are_planned_over_the_old_map():
    position = "Red batch 10 Militia at G3; hex L7 deep_water"
    assert named(position).errors("move B1 to L7") == ["Militia (B1) cannot enter deep water."]
    assert named(position, known=False).errors("move B1 to L7") == []


def test_nothing_that_changes_out_of_sight_comes_with_the_old_map():
    table, twin = named(), named()
    world = twin.world = clone(twin.world)
    world.hexes["L7"] = Hex("deep_water", (), "f2", {"iron": Reserve(5, 5)}, {"fallout": 9})
    world.places["L7"] = Place("New Lake")
    del world.places["G10"]
    world.regions = (Region("The Waste", ("L7",)),)
    table.play("move B1 to G4")
    twin.resurvey().play("move B1 to G4", f2="rename G11 to Hideout")
    assert twin.briefing("f2").places["G11"].name == "Hideout"
    assert table.briefing().places == PLACES
    assert table.briefing().old_map.get("L7").terrain == "open"
    assert to_json(table.briefing()) == to_json(twin.briefing())
    text = "move B1 to Hideout\nrename G3 to Hideout"
    assert table.check(text).problems == twin.check(text).problems


def test_the_old_map_shows_neither_the_ruins_of_camps_nor_the_highways_that_lead_to_capitals():
    table = named("hex L7 open forest highway ruins; hex G10 open highway ruins")
    old = table.briefing().old_map
    assert (old.get("L7").features, old.get("G10").features) == (("forest",), ("ruins",))


def test_a_new_region_is_known_as_far_as_it_has_been_seen():
    table = named()
    table.world.regions = (Region("The Road", ("G4", "G10")),)
    assert table.briefing().regions == (Region("The South", ("G11", "G10")), Region("The Road", ("G4",)))


def test_a_new_name_is_learnt_by_seeing_the_hex():
    table = named("alliance Red Blue").play(f2="rename G10 to Dawn")
    assert table.briefing().places["G10"] == Place("Dawn", 170)
    assert table.briefing("f3").places["G10"].name == "Saint-Étienne"


def test_two_factions_that_choose_one_name_learn_nothing_of_each_other():
    alone = named().play("rename G3 to Hope")
    both = named().play("rename G3 to Hope", f2="rename G10 to Hope")
    assert to_json(alone.briefing()) == to_json(both.briefing())
    assert [both.world.places[label].name for label in ("G3", "G10")] == ["Hope (G3)", "Hope (G10)"]
    assert check_scenario(scenario_from(both.world)) == []


def test_one_who_knows_two_places_of_one_name_tells_them_apart_by_label():
    table = named("alliance Red Blue").play("rename G3 to Hope", f2="rename G10 to Hope")
    assert table.briefing().hex_name("G10") == "Hope (G10)"
    assert table.errors("prospect Hope") == ['Your map has no place called "Hope". Did you mean "Hope (G3)"?']
    assert table.errors('prospect "Hope (G3)"') == []


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("rename G10 to Mine", "not your territory"),
        ("rename G3 to krakow", '"Kraków" is taken'),
        ("rename G3 to Kr\u0430ków", "looks too much like"),
        ("rename G3 to k12", "a hex's label"),
        ('rename G3 to "Hope (K12)"', "a hex's label"),
        ("rename G3 to Hope\nrename G4 to HOPE", '"Hope" is taken'),
        (f"rename G3 to {'x' * 51}", "at most 50"),
    ],
)
def test_a_name_is_refused(text, why):
    [message] = named().errors(text)
    assert why in message


def test_a_faction_names_at_most_ten_hexes_a_month():
    table = named("; ".join(f"hex {label} owner Red" for label in ("G5", "G6", "G7", "G8")))
    text = "\n".join(f'rename {label} to "Town of {label}"' for label in table.nation.territory)
    assert table.errors(text) == ["You can name at most 10 hexes a month."]


def test_a_battle_is_named_for_its_place():
    table = named("war Red Blue; Red batch 10 Militia at G5; Blue batch 10 Militia at G5").play()
    assert table.told("battle")[0].startswith("The battle of Kraków (G5) was")


def test_an_edit_takes_a_name_for_a_hex():
    table = named()
    edited = apply_edit(table.world, ChangeHex(hex="krakow", terrain="rough"), table.rules)
    assert edited.hexes["G5"].terrain == "rough"
    with pytest.raises(EditRefusedError, match='Did you mean "Kraków"'):
        apply_edit(table.world, ChangeHex(hex="Krakov", terrain="rough"), table.rules)


def test_only_the_holder_is_told_when_the_gm_renames_a_place():
    table = named()
    edited = apply_edits(table.world, [Replace(path="places/G3/name", value='"Dawn"')], table.rules)
    assert news_of(table.world, edited, table.rules) == {
        "f1": "The GM made a change. Łódź (G3) is now Dawn (G3)."
    }
