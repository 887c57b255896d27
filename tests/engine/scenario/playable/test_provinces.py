from collections import Counter

import pytest

from newdawn.atlas.hexes import around, distance
from newdawn.atlas.state import Reserve
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.rulesets.loading import RulesetError, house_rules
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.generated import generated_scenario, new_world
from newdawn.engine.scenario.playable.deposits import wild_land
from newdawn.engine.scenario.playable.steps import make_playable, move_start
from newdawn.engine.scenario.playable.working_copy import WorkingCopy
from newdawn.engine.scenario.shipped import shipped_scenario
from newdawn.engine.worldgen.new_nations import faction_names, join_late
from newdawn.engine.worldgen.setup import Setup
from tests.engine.scenario.playable.maps import RULES, bare, sizes, with_capitals
from tests.scenarios import rectangle

PROVINCES = RULES.map.provinces
MAPS = {
    "island": lambda: generated_scenario(RULES, 1, faction_names(6)),
    "island with minors": lambda: generated_scenario(RULES, 2, faction_names(6), Setup(minors=2)),
    "painted": lambda: make_playable(bare(rectangle(26, 18), 6), RULES, 1),
    "archipelago": lambda: shipped_scenario("archipelago", 1),
    "europe": lambda: shipped_scenario("europe", 1),
}


def rich_in(ground, capital):
    near = sizes(ground, ground.hexes.keys() & set(around(capital, 3)))
    return [each for each in PROVINCES if set(each.rich.items()) <= set(near)]


@pytest.mark.parametrize("name", MAPS)
def test_each_start_has_one_province_and_the_land_round_it_lacks_the_others_resources(name):
    made = MAPS[name]()
    working = WorkingCopy(made, RULES)
    provinces = {start.hex: rich_in(made, start.hex) for start in working.homes()}
    assert {len(each) for each in provinces.values()} == {1}
    shares = Counter(provinces[each.start][0].name for each in made.majors.values())
    assert len(shares) == len(PROVINCES)
    assert max(shares.values()) - min(shares.values()) <= 1
    known = world_from(made, RULES, 1).nations
    assert all(known[key].province == provinces[each.start][0].name for key, each in made.majors.items())
    found = set()
    for label in wild_land(working):
        nearest = min(distance(label, capital) for capital in provinces)
        local = {
            key
            for at, (each,) in provinces.items()
            if distance(label, at) == nearest
            for key in each.resources
        }
        there = RULES.map.provincial & {*made.hexes[label].reserves, *made.undiscovered.get(label, ())}
        assert there <= local
        found |= there
    assert len(found) > len(PROVINCES)


def test_on_the_round_island_a_factions_two_neighbours_have_the_other_two_provinces():
    made = MAPS["island"]()
    capitals = [each.start for each in made.majors.values()]
    for capital in capitals:
        three = sorted(capitals, key=lambda other: distance(capital, other))[:3]
        assert len({rich_in(made, each)[0].name for each in three}) == 3


def test_a_start_that_is_moved_leaves_no_rich_reserves_behind():
    made = move_start(make_playable(with_capitals(rectangle(27, 9), "D5", "N5"), RULES, 1), RULES, "f1", "X5")
    assert rich_in(made, "D5") == []
    assert len({each.name for capital in ("N5", "X5") for each in rich_in(made, capital)}) == 2


def test_what_the_gm_has_placed_stays():
    hexes = rectangle(20, 16)
    hexes["K14"].reserves = {key: Reserve(7, 7) for key in RULES.map.provincial}
    made = make_playable(with_capitals(hexes, "D4", "Q4"), RULES, 1)
    assert made.hexes["K14"].reserves.keys() == RULES.map.provincial


def test_a_late_joiner_has_a_province_too():
    world = new_world(RULES, 1, faction_names(6))
    late = join_late(world, "Late", RULES)
    assert late.province in [each.name for each in rich_in(world, late.capital)]


def test_with_no_provinces_no_start_is_rich():
    made = generated_scenario(house_rules("[map]\nprovinces = []"), 1, faction_names(3))
    assert not any(rich_in(made, start.hex) for start in made.starts)


def test_a_province_of_an_unknown_resource_is_refused():
    with pytest.raises(RulesetError, match="cobalt"):
        house_rules('[map]\nprovinces = [{ name = "Hills", rich = { iron = 9 }, also = ["cobalt"] }]')


def test_a_province_is_known_only_by_sight_or_trade_since_it_hints_at_who_starts_where():
    world = world_from(generated_scenario(RULES, 1, faction_names(6)), RULES, 1)
    nation = world.nations["f1"]
    nation.chart = {label: nation.chart[label] for label in nation.territory}
    assert list(brief(world, "f1", RULES, None).provinces) == ["f1"]
    nation.revise("f2", trade=True)
    capital = world.nations["f3"].capital
    nation.chart[capital] = world.nations["f3"].chart[capital]
    known = brief(world, "f1", RULES, None).provinces
    assert known == {key: world.nations[key].province for key in ("f1", "f2", "f3")}
