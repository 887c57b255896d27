import pytest

from newdawn.autoplay.war.assessment import war_of
from newdawn.autoplay.war.odds import UNIT, Troop, odds
from newdawn.core.dice import Dice
from newdawn.military.rules.combat.battle import Battle
from newdawn.military.rules.combat.fighter import Field, Fighter
from newdawn.military.rules.terrain import SURFACE, Landscape
from tests.autoplay.war.positions import position, situation
from tests.builders import Table

BATTLES = 20


def wins(table, design, units, enemy, enemies):
    won = 0
    for number in range(BATTLES):
        sides = [
            Fighter(side, side, "B1", table.specs(name), SURFACE, count, 60, 0, stance, 50, 14)
            for side, name, count, stance in (("a", design, units, "attack"), ("b", enemy, enemies, "defend"))
        ]
        field = Field("A1", Landscape((9, 7, 4)[number % 3], 0, 100, 0), {"a": {"b"}, "b": {"a"}})
        battle = Battle(sides, field, table.rules, Dice.throwaway(str(number)))
        battle.fight()
        won += battle.victors() == ["a"]
    return won


@pytest.mark.parametrize("design", ["Militia", "Rocket Team", "Artillery", "Tank"])
def test_the_estimate_agrees_with_real_battles(design):
    table = Table()
    per_thousand = odds(
        {Troop(table.specs(design)): 1000 * UNIT}, {Troop(table.specs("Tank")): 12 * UNIT}, table.rules
    )
    assert wins(table, design, 200 * 1000 // per_thousand, "Tank", 12) >= BATTLES * 3 // 4
    assert wins(table, design, 50 * 1000 // per_thousand, "Tank", 12) <= BATTLES // 4


def test_twice_the_units_give_twice_the_odds():
    table = Table()
    tanks = Troop(table.specs("Tank"))
    assert odds({tanks: 20 * UNIT}, {tanks: 10 * UNIT}, table.rules) == pytest.approx(200, abs=1)


def test_a_battle_that_goes_worse_than_expected_raises_its_opinion_of_the_enemy():
    def might_of_a_tank(design):
        table = position(
            'war Red Blue; Blue knows metacap "Slab" armor: armor 8'
            '; Blue knows design "Monster" unit M: Treads, Slab, Cannon'
            f"; Red batch 12 Tank at G5 retreat_at 100; Blue batch 12 {design} at G6 retreat_at 100"
        ).play("move B1 to G6")
        war = war_of(situation(table))
        return (
            sum(war.intelligence.seen("ground")["f2"].values())
            / table.world.nations["f2"].forces.batches["B1"].heads
        )

    assert might_of_a_tank("Monster") > 1.2 * might_of_a_tank("Tank")
