"""Pictures of designs, rivals' plain names, and icons."""

from itertools import product
from typing import get_args
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from newdawn.engine.debrief.kinds import KINDS
from newdawn.engine.gazette.headlines import HeadlineKind
from newdawn.engine.rulesets.loading import house_rules, standard_ruleset
from newdawn.military.rules.appearance import Appearance, battle_name, counted_name, gait_of, size_of
from newdawn.military.rules.combat.record import Belligerent
from newdawn.web.ui import icons
from newdawn.web.ui.machines import Machine, elements, machine_of, of_appearance
from newdawn.web.ui.machines.assembly import GROUND, HEIGHT, WIDTH, assembled
from newdawn.web.ui.machines.machine import Mounting, Weapon
from newdawn.web.ui.machines.pieces import PIECES
from newdawn.web.ui.machines.shapes import bounds
from newdawn.web.ui.templatetags.pictures import icon
from tests.hosted import FRONT, make_world, play
from tests.site import player_site

RULES = standard_ruleset()
UNITS = [key for key, each in RULES.templates.items() if each.host == "unit"]
NEW_PROPULSION = """
[metacap_types.new]
name = "Maglev"
summary = "A GM's own."
kind = "propulsion"
tags = {tags}
[mobility.new]
{mobility}
"""


def own(name):
    return machine_of(name, RULES, make_world().nations["f1"])


def test_every_propulsion_and_size_has_a_picture_of_its_own():
    seen = [
        Appearance(template, propulsion, armed=True)
        for template, propulsion in product(UNITS, RULES.mobility)
        if template in (RULES.metacap_types[propulsion].templates or UNITS)
    ]
    assert {each.propulsion for each in seen} <= {*PIECES.hulls, "walk"}
    assert len({elements(of_appearance(each, RULES)) for each in seen}) == len(seen)
    assert len({counted_name(each, 2, RULES) for each in seen}) == len(seen)


@pytest.mark.parametrize("gait", [None, *RULES.mobility])
def test_a_machine_stays_in_its_box_whatever_it_carries(gait):
    for size, kind, host in product((0, 4), PIECES.barrels, ["unit"] if gait else ["unit", "structure"]):
        weapons = (Weapon(kind, 3),) * 4
        mountings = (Mounting(weapons, turret=True), *[Mounting(weapons[:1])] * 4)
        machine = Machine(host, size, gait, mountings, 3, ("industry", "cargo", "sensors"))
        left, right, bottom, top = bounds(assembled(machine))
        assert 0 <= left < right <= WIDTH
        assert GROUND - HEIGHT <= bottom < top <= GROUND
    assert ElementTree.fromstring(elements(machine)).tag == "g"


def test_a_design_is_drawn_by_what_its_parts_do():
    def arms(name):
        return [([one.kind for one in each.weapons], each.turret) for each in own(name).mountings]

    assert arms("Tank") == [(["cannon"], True), (["machine_gun"], False)]
    assert [arms(name)[0][0] for name in ("Artillery", "Anti-Air", "Rocket Team", "Submarine")] == [
        ["howitzer"],
        ["flak"],
        ["rockets"],
        ["torpedo"],
    ]
    assert own("Tank").armour > own("Scout Car").armour > own("Truck").armour == 0
    assert [own(name).kit for name in ("Farm", "Oil Well", "Iron Mine", "Airfield", "Truck")] == [
        ("agriculture",),
        ("oil",),
        ("mine",),
        ("runway",),
        ("cargo",),
    ]


def test_no_opening_structure_is_drawn_as_an_unknown_building():
    machines = [own(each.name) for each in RULES.opening.designs]
    assert all(each.armed or set(each.kit) & PIECES.buildings.keys() for each in machines if not each.gait)


@pytest.mark.parametrize(
    ("tags", "mobility", "gait"),
    [
        (["flight"], 'costs = { open = 3 }\nlayers = ["high"]\nrunway = true', "wings"),
        (["flight"], 'costs = { open = 3 }\nlayers = ["low"]', "rotors"),
        (["naval"], "costs = { deep_water = 9 }", "propeller"),
        (["ground", "fuelled"], "costs = { open = 9, shallow_water = 9 }", "hover"),
        (["ground", "fuelled"], "costs = { open = 5, broken = 90 }", "wheels"),
        (["ground"], "costs = { open = 9 }", "walk"),
    ],
)
def test_a_gms_own_propulsion_is_drawn_as_the_one_that_it_moves_like(tags, mobility, gait):
    rules = house_rules(NEW_PROPULSION.format(tags=tags, mobility=mobility))
    assert gait_of("new", rules) == gait
    assert counted_name(Appearance("unit_m", "new", armed=True), 3, rules) == "3 medium Maglev units"


def test_a_gms_own_template_is_as_big_as_the_nearest():
    largest = RULES.templates["unit_xl"]
    templates = RULES.templates | {"titan": largest.model_copy(update={"slots": largest.slots * 2})}
    assert size_of("titan", RULES.model_copy(update={"templates": templates})) == 4


@pytest.mark.parametrize(
    ("seen", "count", "name"),
    [
        (("unit_m", "tracks", True), 12, "12 tracked medium vehicles"),
        (("unit_t", "walk", True), 1, "1 infantry squad"),
        (("unit_s", "hover", False), 2, "2 unarmed light hovercraft"),
        (("structure_m", None, False), 6, "6 medium buildings"),
        (("structure_s", None, True), 1, "1 small fort"),
    ],
)
def test_a_rivals_forces_have_plain_names(seen, count, name):
    assert counted_name(Appearance(*seen), count, RULES) == name


def test_a_report_that_was_stored_with_no_appearances_still_names_and_draws_a_rival():
    line = Belligerent("a1", "f2", None, "Unit M, Tracks", "surface", 4, 0, 0, 0, "held")
    assert battle_name(line, RULES) == "tracked medium vehicles"
    assert machine_of(line, RULES).gait == "tracks"
    assert battle_name(replace(line, id="B1"), RULES) == "Unit M, Tracks"


def test_a_rival_is_never_drawn_as_the_readers_design_of_the_same_name():
    seen = Appearance("unit_m", "tracks", armed=True)
    line = Belligerent("a1", "f2", "B1", "Tank", "surface", 4, 0, 0, 0, "held", appearance=seen)
    drawn = machine_of(line, RULES, make_world().nations["f1"])
    assert drawn == Machine("unit", 2, "tracks", (Mounting((Weapon("unknown"),)),))


def test_no_page_of_a_war_calls_a_rival_by_its_template(war):
    play(war)
    site = player_site(war)
    for path in ("", "forces/", f"forces/battles/{FRONT}/", f"map/?hex={FRONT}", "orders/give/subvert/"):
        page = site.open(path)
        assert page.status == 200
        assert not any(each.name in page.text() for each in RULES.templates.values()), path


def test_every_good_and_every_kind_of_news_has_an_icon():
    assert set(RULES.goods) <= icons.GOODS
    assert icons.good_symbol("cobalt") == "crate"
    named = {kind: icons.icon_for(kind) for kind in (*KINDS, *get_args(HeadlineKind))}
    assert not [kind for kind, name in named.items() if name == "dot"]
    assert all(f'#{name}"' in icon(name) for name in named.values())
