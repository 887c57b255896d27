"""The opening world, and joining it late."""

import pytest

from newdawn.atlas.hexes import around, distance, neighbours
from newdawn.core.cloning import clone
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.worldgen import collapse
from newdawn.engine.worldgen.new_nations import faction_names, join_late
from newdawn.engine.worldgen.setup import Setup
from tests.builders import Table, rules_with
from tests.invariants import inconsistencies

RULES = standard_ruleset()


def world_of(factions=6, toml="", seed=1, **setup):
    return new_world(rules_with(toml), seed, faction_names(factions), Setup(**setup))


def with_role(world, role):
    return [world.nations[key] for key, rival in world.factions.items() if rival.role == role]


def test_the_collapse_tables_percentages_are_derived():
    shares = collapse.per_mille(RULES)
    assert (shares["hunger"], shares["secondary_nuclear"], shares["influenza"]) == (343, 36, 26)
    assert RULES.collapse.survivors == 7000 * (1000 - 881) // 1000


def test_the_collapse_sets_survivors_ruins_fallout_and_disease():
    def figures(cause, dead):
        world = world_of(toml=f"collapse.causes.{cause}.dead = {dead}")
        places, nation = world.hexes.values(), world.nations["f1"]
        return {
            "citizens": nation.citizens,
            "ruins": sum("ruins" in place.features for place in places),
            "fallout": sum("fallout" in place.contamination for place in places),
            "disease": nation.conditions["C1"].modifiers[0].amount,
        }

    usual = figures("hunger", 2400)
    assert usual["disease"] == (2100 + 180) * 100 // 7000
    assert figures("hunger", 2400 - 833)["citizens"] == 2 * usual["citizens"]
    assert figures("disorder", 900)["ruins"] > usual["ruins"]
    assert figures("secondary_nuclear", 900)["fallout"] > usual["fallout"]
    assert figures("influenza", 880)["disease"] == usual["disease"] + 10


def by_land(world, start):
    reached, edge = {start}, [start]
    while edge:
        for near in set(neighbours(edge.pop())) & world.hexes.keys() - reached:
            if not RULES.terrain[world.hexes[near].terrain].water:
                reached.add(near)
                edge.append(near)
    return reached


@pytest.mark.parametrize("size", ["small", "standard", "large"])
@pytest.mark.parametrize(("factions", "minors"), [(1, 0), (2, 1), (3, 2), (6, 0), (6, 1), (10, 12), (11, 2)])
def test_every_start_is_alike_and_has_a_camp_of_its_own_equally_far(factions, minors, size):
    world = world_of(factions, minors=minors, map_size=size)
    majors, (scavengers,) = with_role(world, "major"), with_role(world, "scavengers")
    assert [each.id for each in majors] == [f"f{number + 1}" for number in range(factions)]
    assert len(with_role(world, "minor")) == minors
    assert {len(each.territory) for each in world.nations.values() if each is not scavengers} == {7}
    assert len(scavengers.territory) == len(scavengers.forces.batches) == factions
    assert all("ruins" in world.hexes[label].features for label in scavengers.territory)
    assert len({min(distance(each.capital, camp) for camp in scavengers.territory) for each in majors}) == 1
    assert by_land(world, majors[0].capital) >= {
        label for each in world.nations.values() for label in each.territory
    }
    assert list(inconsistencies(world, RULES)) == []


def test_the_setup_chooses_the_size_the_technology_and_who_else_is_there():
    small, standard, large = (len(world_of(map_size=size).hexes) for size in ("small", "standard", "large"))
    assert small < standard < large
    world = world_of(tech_level=4, scavengers=False)
    assert {level for each in world.nations.values() for level in each.research.levels.values()} == {4}
    assert len(world.factions) == 6


def test_a_player_may_take_the_name_of_the_scavengers():
    world = new_world(RULES, 1, ["scavengers"])
    assert [rival.name for rival in world.factions.values()] == ["scavengers", "Scavengers 2"]


def test_left_alone_scavengers_and_minor_factions_get_by():
    # Bands that grow must be merged to be fed, which takes orders.
    table = Table(f"[scavengers.growth]\nlargest_band = {RULES.scavengers.band}")
    table.world = world_of(2, minors=1, events=False)
    table.play(months=24)
    (minor,), (scavengers,) = with_role(table.world, "minor"), with_role(table.world, "scavengers")
    assert minor.traits == sorted(RULES.opening.minor_traits)
    assert min(minor.support, scavengers.support) > 30
    assert not table.told("unpaid", scavengers.id)
    assert [each.units for each in scavengers.forces.batches.values()] == [RULES.scavengers.band] * 2


@pytest.mark.parametrize("seed", range(3))
def test_a_latecomer_gets_the_usual_start_on_free_ground_and_then_its_purchase(seed):
    table = Table()
    table.world = world_of(seed=seed)
    table.world.month, before = 13, clone(table.world)
    # What would have lapsed in the year that was skipped.
    table.world.secrets.deceits = {}
    for nation in table.world.nations.values():
        nation.conditions, nation.court.people = {}, {}
    late, first = join_late(table.world, "Latecomers", RULES), before.nations["f1"]

    def ground(world, nation):
        return sorted(str((world.hexes[at].terrain, world.hexes[at].reserves)) for at in nation.territory)

    assert ground(table.world, late) == ground(before, first)
    assert (late.citizens, late.economy.stocks) == (first.citizens, first.economy.stocks)
    assert not any(before.hexes[label].owner for label in around(late.capital, 2))
    assert late.creation_points == RULES.creation.points + RULES.creation.points_per_year_missed
    assert late.relation("f1").truce_until == 13 + RULES.diplomacy.truce_months
    assert list(inconsistencies(table.world, RULES)) == []
    table.play(**{late.id: "found as trader"})
    assert table.world.nations[late.id].traits == sorted(RULES.presets["trader"].traits)


def test_a_latecomer_needs_room_and_a_name_of_its_own():
    world = Table().world
    with pytest.raises(ValueError, match='"Red" is taken'):
        join_late(world, "red", RULES)
    for place in world.hexes.values():
        place.owner = place.owner or "f1"
    before = clone(world)
    with pytest.raises(ValueError, match="no room"):
        join_late(world, "Latecomers", RULES)
    assert world == before


def test_on_a_full_map_the_gm_can_give_a_latecomer_land_that_its_owner_does_not_use():
    table = Table()
    for place in table.world.hexes.values():
        place.owner = place.owner or "f1"
    before = clone(table.resurvey().world)
    late = join_late(table.world, "Latecomers", RULES, take_land=True)
    changed = sorted(label for label, place in table.world.hexes.items() if place != before.hexes[label])
    assert changed == late.territory
    assert len(changed) == 7
    assert list(inconsistencies(table.play().world, RULES)) == []
