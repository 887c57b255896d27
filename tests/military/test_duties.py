"""Bombardment, blockade and supply by sea, beyond the plain-text cases."""

import json

import pytest

from newdawn.core.storage import digest
from newdawn.engine.forecast.forecast import rehearse
from newdawn.engine.rulesets.loading import dump_ruleset, load_ruleset
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.stats import DesignStat, PartStat
from tests.builders import orders_from, rules_with
from tests.cases.referee import laid_out

# Water from Red's shore at G4 to Blue's at G9.
STRAIT = "war Red Blue;" + "".join(f"hex G{row} deep_water;" for row in range(5, 9))
# Red has a hex at G8, next to Blue's land, and has charted the sea between that and home.
BEACHHEAD = "war Red Blue; hex G8 owner Red;" + "".join(
    f"hex {label} deep_water;" for label in ("G5", "G6", "G7", "F5", "F6", "H5", "H6")
)


def bare_shore(position):
    """Blue has nothing at G9 but what the position puts there."""
    before = set(laid_out(STRAIT).world.nations["f2"].economy.structures)
    table = laid_out(f"{STRAIT} rule structures.repair = 0; {position}")
    structures = table.world.nations["f2"].economy.structures
    for key in [key for key in before if structures[key].hex == "G9"]:
        del structures[key]
    return table.resurvey()


def damage_at_g9(table):
    return [each.damage for each in table.world.nations["f2"].economy.structures.values() if each.hex == "G9"]


def test_damage_is_the_shots_that_hit_times_what_gets_through_the_armor():
    table = bare_shore("Blue structure Factory at G9; Red batch 2 Gunboat at G8")
    catalogue = Catalogue(table.nation.research, table.rules)
    ship, factory = (catalogue[table.design(name).id] for name in ("Gunboat", "Factory"))
    a_round = sum(
        each[PartStat.RATE_OF_FIRE] / 10 * (each[PartStat.DAMAGE] - factory[DesignStat.ARMOR])
        for each in ship.weapons
    )
    assert damage_at_g9(table.play("bombard G9 with B1")) == [int(2 * 3 * a_round * 0.2)]


def test_the_dearest_structure_is_stopped_first_and_none_is_destroyed():
    position = "Blue structure Sawmill at G9; Blue structure Factory at G9; Red batch {} Gunboat at G8"
    few, many = (bare_shore(position.format(ships)).play("bombard G9 with B1") for ships in (1, 40))
    assert [bool(each) for each in damage_at_g9(few)] == [False, True]
    assert many.told("bombardment_result") == [
        "The bombardment of G9 hit 2 structures, and put 2 out of action."
    ]
    assert len(damage_at_g9(many)) == 2


@pytest.mark.parametrize("duty", ["bombard", "blockade"])
def test_many_small_batches_do_no_more_than_one_in_any_order(duty):
    def result(sizes, step=1):
        ships = "".join(f"Red batch {size} Gunboat at G8;" for size in sizes)
        table = bare_shore(f"rule blockade.bulk_per_hex = 12; Blue structure Factory at G9; {ships}")
        table.play("\n".join([f"{duty} G9 with B{number + 1}" for number in range(len(sizes))][::step]))
        return damage_at_g9(table), table.world.nations["f2"].forces.blockade

    assert result([3]) == result([1, 1, 1]) == result([1, 2], step=-1) != ([0], None)


def test_a_blockade_costs_the_share_of_the_edge_that_it_closes():
    """Blue's edge is six hexes, of which only G9 is coast."""
    table = laid_out(f"{STRAIT} Red batch 9 Gunboat at G8").play("blockade G9 with B1")
    blockade = table.world.nations["f2"].forces.blockade
    assert (blockade.closed, blockade.coast, blockade.trade, blockade.ports_shut) == (1, 1, 80 // 6, True)
    forecast = rehearse(table.briefing("f2"), [], table.rules).reports["f2"]
    assert forecast.figures["trade"] == table.play().outcome.reports["f2"].figures["trade"]


def test_a_submarine_that_is_not_seen_changes_nothing_that_its_enemy_knows():
    def known(extra):
        table = laid_out(f"{STRAIT} Red batch 1 Transport at G8; Red batch 1 Gunboat at G8; {extra}")
        table.play("supply G9 with B1")
        assert [lane.state for lane in table.nation.forces.lanes] == ["open"]
        return digest(table.briefing()), table.check("blockade G9 with B2").problems

    assert known("") == known("Blue batch 1 Submarine at G6 stance evade")


@pytest.mark.parametrize(("escort", "state"), [("", "raided"), ("Red batch 1 Gunboat at G6", "open")])
def test_an_escort_keeps_a_lane_open_past_a_warship(escort, state):
    table = laid_out(f"{BEACHHEAD} Red batch 1 Transport at G6; Blue batch 1 Gunboat at H6; {escort}")
    assert [lane.state for lane in table.play("supply G8 with B1").nation.forces.lanes] == [state]


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        ("bombard G9 with B2", "Militia (B2) cannot bombard a hex"),
        ("supply G9 with B1", "That takes ships with Transport"),
        ("blockade G4 with B1", "G4 is not an enemy's"),
        ("blockade H9 with B1", "knows no way by water"),
        ("bombard G9 with B1\nhalt B1", "Another order also decides"),
    ],
)
def test_a_duty_that_cannot_be_done_is_refused(order, refusal):
    table = laid_out(f"{STRAIT} Red batch 1 Gunboat at G8; Red batch 1 Militia at G9 stance evade")
    assert refusal in table.errors(order)[0]


def test_rules_stored_without_the_tables_have_no_duties():
    tables = json.loads(dump_ruleset(rules_with("")))
    stored = {
        key: each for key, each in tables.items() if key not in ("bombardment", "blockade", "sea_lanes")
    }
    table = laid_out(f"{BEACHHEAD} Red batch 1 Militia at G8; Red batch 1 Gunboat at G7")
    assert table.nation.forces.cut_off == ["G8"]
    table.rules = load_ruleset(json.dumps(stored).encode())
    assert table.resurvey().nation.forces.cut_off == []
    for order in orders_from("bombard G9 with B2\nblockade G9 with B2\nsupply G8 with B2"):
        assert "rules have no order" in next(order.check(table.briefing(), table.rules)).message


@pytest.mark.parametrize("scavengers", ["Red", "Blue"])
def test_scavengers_neither_have_a_beachhead_nor_make_one(scavengers):
    table = laid_out(f"{BEACHHEAD} Red batch 1 Militia at G8; {scavengers} is scavengers")
    assert table.nation.forces.cut_off == []
